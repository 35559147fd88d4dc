//! What the exotic pieces gain from their surroundings, and the bosses' personalities.

use super::army::Army;
use crate::chaos::board::Board;
use crate::chaos::square::{FILE_A, ahead, count, rank, squares};
use crate::chaos::{Kind, attacks, variants};
use crate::game::{Side, Variant};

/// For each square in an Assassin's reach, beyond those that it has at the middle of an edge.
const ASSASSIN_REACH: i32 = 2;
/// For each enemy within two steps of a Necromancer.
const NECROMANCER_PREY: i32 = 6;
/// For a Bomber, by rank.
const BOMBER_ADVANCE: [i32; 8] = [-15, -10, 0, 10, 25, 35, 40, 30];
/// For each piece beside a Bomber: a friend, and an enemy.
const BOMBER_NEIGHBOUR: [i32; 2] = [-12, 12];
/// For a Bomber beside its own King, where its capture would end the game.
const BOMBER_AT_KING: i32 = -150;

/// The same in every phase.
#[inline(always)]
pub fn context(board: &Board, &Army { side, king, .. }: &Army) -> i32 {
    let (friends, enemies) = (board.of_side(side), board.of_side(!side));
    let mut score = 0;
    for assassin in squares(board.pieces(side, Kind::Assassin)) {
        score += ASSASSIN_REACH * (count(attacks::within(3, assassin)) - 27);
    }
    for necromancer in squares(board.pieces(side, Kind::Necromancer)) {
        score += NECROMANCER_PREY * count(attacks::within(2, necromancer) & enemies);
    }
    for bomber in squares(board.pieces(side, Kind::Bomber)) {
        let blast = attacks::within(1, bomber);
        score += BOMBER_ADVANCE[bomber.seen_by(side).rank()]
            + BOMBER_NEIGHBOUR[0] * count(blast & friends)
            + BOMBER_NEIGHBOUR[1] * count(blast & enemies)
            + BOMBER_AT_KING * i32::from(blast & king.bit() != 0 && !board.is_immune(side));
    }
    score
}

const THREATENED_PHYLACTERY: i32 = -500;
const ADVANCED_PAWN: i32 = 15;
/// For each pawn of the wall, and again for each two that stand side by side.
const WALL_STONE: i32 = 10;

/// A taste that Black has beyond winning.
#[derive(Clone, Copy, Debug)]
pub enum Boss {
    Lich,
    Swarm,
    Fortress,
}

impl Boss {
    pub fn of(variant: Variant) -> Option<Self> {
        let bosses = [
            (variants::LICH, Self::Lich),
            (variants::SWARM, Self::Swarm),
            (variants::FORTRESS, Self::Fortress),
        ];
        bosses.into_iter().find_map(|(home, boss)| (home == variant).then_some(boss))
    }

    /// The score for Black.
    #[inline(always)]
    pub fn personality(self, board: &Board, white: &Army) -> i32 {
        let pawns = board.pieces(Side::Black, Kind::Pawn);
        match self {
            Self::Lich => {
                THREATENED_PHYLACTERY * count(board.pieces(Side::Black, Kind::Phylactery) & white.covered)
            }
            Self::Swarm => ADVANCED_PAWN * count(pawns & ahead(Side::Black, rank(Side::Black, 3))),
            Self::Fortress => {
                let wall = pawns & (rank(Side::Black, 1) | rank(Side::Black, 2));
                WALL_STONE * (count(wall) + count(wall & (wall & !FILE_A) >> 1))
            }
        }
    }
}
