//! The KingSafety term.

use super::activity::Activity;
use super::material::Tally;
use super::tables::{distance_from_center, nearness_to};
use crate::dragonchess::bitboard::Bitboard;
use crate::dragonchess::geometry::around;
use crate::dragonchess::{Kind, Level, Position};
use crate::game::Side;

/// The penalty is the square of the menace, over this.
const MENACE_DIVISOR: i32 = 6;
const MOST_MENACE: i32 = 60;
const SHELTERING_WARRIOR: i32 = 10;
/// By the number of safe squares that the King can go to.
const FLIGHT: [i32; 5] = [-24, -10, -3, 0, 2];
/// A King away from the ground has one move, and can be shut in by one piece.
const OFF_GROUND: i32 = -50;

const HUNTED_TO_EDGE: i32 = 24;
const HUNTED_BY_OFFICERS: i32 = 2;
/// It must outweigh the piece-square table, which keeps the hunting King at home.
const HUNTED_BY_KING: i32 = 36;
/// For each cell of the ground that a hunted King can still walk to.
const HUNTED_ROOM: i32 = 4;
/// What these add up to in a typical position in which a hunt begins.
const HUNT_BEGUN: i32 = 300;

/// How safe the King of `side` is from the pieces of `enemy`.
#[inline(always)]
pub fn safety(position: &Position, side: Side, enemy: &Activity, tally: &Tally) -> i32 {
    if tally.census.is_hunted(side) {
        return hunted_safety(position, side, enemy);
    }
    let king = position.king(side);
    let here = Bitboard::from(king.cell());
    let safe = !(position.of_side(side) | enemy.attacks);
    let (flights, stance) = if king.level() == Level::Ground {
        let steps = around(king.cell()).neighbours() & safe[Level::Ground];
        let front = (here | here.beside()).advanced(side, 1);
        let warriors = position.of_kind(Kind::Warrior)[Level::Ground] & position.of_side(side)[Level::Ground];
        (
            steps.count() + (here & safe[Level::Sky]).count() + (here & safe[Level::Underworld]).count(),
            SHELTERING_WARRIOR * ((front | front.advanced(side, 1)) & warriors).count(),
        )
    } else {
        ((here & safe[Level::Ground]).count(), OFF_GROUND)
    };
    let pressure = enemy.menace.min(MOST_MENACE).pow(2) / MENACE_DIVISOR + enemy.approach;
    stance + FLIGHT[(flights as usize).min(FLIGHT.len() - 1)] - pressure
}

/// How far the hunt for the King of `side` has come, in the centipawns of [`safety`]. It is about zero
/// while the King is free and the hunters are far away.
pub fn hunt(position: &Position, side: Side) -> i32 {
    -hunted_safety(position, side, &Activity::survey(position, !side)) - HUNT_BEGUN
}

/// Mate is too far off for the search to see, so this leads the winner towards it. The King's level
/// plays no part: leaving the ground only puts the hunt off by a move.
#[inline(always)]
fn hunted_safety(position: &Position, side: Side, enemy: &Activity) -> i32 {
    let king = position.king(side).cell();
    let safe = !(position.occupied() | enemy.attacks)[Level::Ground] & Bitboard::on_every_file(u8::MAX)
        | king.into();
    let (mut room, mut before) = (Bitboard::from(king), Bitboard::EMPTY);
    while room != before {
        before = room;
        let row = room | room.beside();
        room = (row | row.advanced(side, 1) | row.advanced(!side, 1)) & safe;
    }
    let hunter = nearness_to(king)[position.king(!side).cell().index()];
    HUNTED_ROOM * (room.count() - 96)
        - HUNTED_TO_EDGE * distance_from_center(king)
        - HUNTED_BY_KING * i32::from(hunter)
        - HUNTED_BY_OFFICERS * enemy.approach
}
