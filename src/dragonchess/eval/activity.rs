//! One pass over a side's pieces, whose attacks all the positional terms share.

use super::tables::nearness_to;
use crate::dragonchess::bitboard::Stack;
use crate::dragonchess::geometry::around;
use crate::dragonchess::{Kind, Level, Position, Square};
use crate::game::Side;

const OFFICER_ATTACKED_BY_PAWN: i32 = 35;
const OFFICER_HANGING: i32 = 25;
const PAWN_HANGING: i32 = 10;
const SQUARE_CONTROLLED: i32 = 1;
/// An officer with fewer moves than this is confined.
const ROOM_NEEDED: i32 = 3;
const MOVE_LACKING: i32 = 6;

/// What the positional terms make of one kind of officer.
struct Traits {
    /// Centipawns for each move that it has beyond the usual number.
    per_move: i32,
    usual_moves: i32,
    /// Danger to the enemy King for each cell beside it that is attacked.
    menace: i32,
    /// Centipawns for each step towards the enemy King.
    approach: i32,
    /// The penalty for being frozen.
    frozen: i32,
}

#[inline(always)]
const fn traits(kind: Kind) -> Traits {
    let (per_move, usual_moves, menace, approach, frozen) = match kind {
        Kind::Griffon => (4, 7, 3, 2, 80),
        Kind::Dragon => (3, 12, 5, 2, 0),
        Kind::Oliphant => (4, 7, 2, 1, 110),
        Kind::Unicorn => (5, 5, 3, 2, 60),
        Kind::Hero => (3, 9, 3, 2, 90),
        Kind::Thief => (4, 6, 2, 1, 80),
        Kind::Cleric => (3, 6, 3, 3, 110),
        Kind::Mage => (2, 14, 3, 2, 220),
        Kind::Paladin => (3, 14, 3, 4, 220),
        Kind::Basilisk => (1, 3, 1, 2, 0),
        Kind::Elemental => (2, 8, 2, 2, 60),
        Kind::King => (0, 0, 0, 0, 150),
        Kind::Sylph | Kind::Warrior | Kind::Dwarf => (0, 0, 0, 0, 0),
    };
    Traits { per_move, usual_moves, menace, approach, frozen }
}

/// What one side's pieces can do.
pub struct Activity {
    side: Side,
    /// Every square attacked.
    pub attacks: Stack,
    /// The squares attacked by a piece on the same level.
    level_attacks: Stack,
    /// The squares attacked by a pawn on the same level.
    pawn_attacks: Stack,
    pub mobility: i32,
    pub confinement: i32,
    /// The weighted attacks around the enemy King, as seen from above.
    pub menace: i32,
    /// The weighted nearness of the officers to the enemy King, as seen from above.
    pub approach: i32,
}

impl Activity {
    #[inline(always)]
    pub fn survey(position: &Position, side: Side) -> Self {
        let forces = position.forces(side);
        let enemy_king = position.king(!side).cell();
        let (king_zone, nearness) =
            (around(enemy_king).neighbours() | enemy_king.into(), nearness_to(enemy_king));
        let by_pawns = position.pawn_attacks(side);
        let (mut attacks, mut level_attacks) = (by_pawns.all(), by_pawns.level);
        let (mut mobility, mut confinement, mut menace, mut approach) = (0, 0, 0, 0);

        position.for_each_reach::<Stack>(
            side,
            #[inline(always)]
            |piece| {
                attacks = attacks | piece.attacks;
                level_attacks[piece.level] |= piece.attacks[piece.level];
                if piece.kind != Kind::King {
                    let (traits, moves) = (traits(piece.kind), piece.destinations.count());
                    mobility += traits.per_move * (moves - traits.usual_moves);
                    confinement += MOVE_LACKING * (ROOM_NEEDED - moves).max(0);
                    menace += traits.menace * (piece.attacks.flattened() & king_zone).count();
                    approach += traits.approach * i32::from(nearness[piece.cell.index()]);
                }
            },
        );
        for cell in forces.pieces[Level::Ground] & !forces.active()[Level::Ground] {
            let kind = position.kind_on(Square::new(Level::Ground, cell));
            confinement += kind.map_or(0, |kind| traits(kind).frozen);
        }
        let pawn_attacks = by_pawns.level;
        Self { side, attacks, level_attacks, pawn_attacks, mobility, confinement, menace, approach }
    }

    /// Rewards attacks, within a level, on undefended pieces and by pawns on officers.
    #[inline(always)]
    pub fn threats(&self, position: &Position, enemy: &Self) -> i32 {
        let prey = position.of_side(!self.side) & !*position.of_kind(Kind::King);
        let (hanging, pawns) = (prey & self.level_attacks & !enemy.level_attacks, position.pawns());
        OFFICER_ATTACKED_BY_PAWN * (prey & !pawns & self.pawn_attacks).count()
            + OFFICER_HANGING * (hanging & !pawns).count()
            + PAWN_HANGING * (hanging & pawns).count()
    }

    /// Rewards the empty squares that a piece on the same level attacks.
    #[inline(always)]
    pub fn space(&self, position: &Position) -> i32 {
        SQUARE_CONTROLLED * (self.level_attacks & !position.occupied()).count()
    }
}
