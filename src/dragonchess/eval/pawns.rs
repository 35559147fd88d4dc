//! The Passed term.

use crate::dragonchess::bitboard::Bitboard;
use crate::dragonchess::{Kind, Level, Position};
use crate::game::Side;

/// By rank, for a Warrior, which can promote.
const PASSED_WARRIOR: [i32; 8] = [0, 6, 8, 16, 32, 60, 100, 0];
/// By rank, for a Sylph or a Dwarf, which cannot.
const PASSED_OTHER: [i32; 8] = [0, 1, 2, 4, 7, 10, 12, 0];

/// Rewards the passed pawns.
#[inline(always)]
pub fn passed(position: &Position, side: Side) -> i32 {
    let mut score = 0;
    each_level!(LEVEL, {
        for cell in passed_pawns(position, side, LEVEL) {
            let promotes = LEVEL == Level::Ground && position.of_kind(Kind::Warrior)[LEVEL].contains(cell);
            score += if promotes { &PASSED_WARRIOR } else { &PASSED_OTHER }[usize::from(cell.rank_for(side))];
        }
    });
    score
}

/// The pawns that no enemy pawn on their level can meet, from the same or a next file.
#[inline(always)]
pub fn passed_pawns(position: &Position, side: Side, level: Level) -> Bitboard {
    let pawns_of = |side| position.pawns()[level] & position.of_side(side)[level];
    pawns_of(side) & !opposed(pawns_of(!side), !side)
}

/// The cells ahead of `pawns`, on their files and the next ones.
#[inline(always)]
fn opposed(pawns: Bitboard, side: Side) -> Bitboard {
    let mut ahead = pawns.advanced(side, 1);
    ahead |= ahead.advanced(side, 1);
    ahead |= ahead.advanced(side, 2);
    ahead |= ahead.advanced(side, 4);
    ahead | ahead.beside()
}
