//! The squares on which each kind of piece captures. The tables are small, and built by the compiler.

use super::square::{Bitboard, FILE_A, beside, forward};
use super::{Kind, Square};
use crate::game::Side;

/// For each square, the others whose offset in files and ranks meets a condition.
macro_rules! pattern {
    (|$files:ident, $ranks:ident| $condition:expr) => {{
        let (mut table, mut pair) = ([0; 64], 0_i32);
        while pair < 64 * 64 {
            let (origin, target) = (pair / 64, pair % 64);
            let ($files, $ranks) = (target % 8 - origin % 8, target / 8 - origin / 8);
            if origin != target && $condition {
                table[origin as usize] |= 1 << target;
            }
            pair += 1;
        }
        table
    }};
}

static KNIGHT: [Bitboard; 64] = pattern!(|files, ranks| (files * ranks).abs() == 2);
static HEAD: [Bitboard; 64] = pattern!(|files, ranks| files.abs() + ranks.abs() == 1);
static RISING: [Bitboard; 64] = pattern!(|files, ranks| files == ranks);
static FALLING: [Bitboard; 64] = pattern!(|files, ranks| files == -ranks);
static BOXES: [[Bitboard; 64]; 3] = [
    pattern!(|files, ranks| files.abs() <= 1 && ranks.abs() <= 1),
    pattern!(|files, ranks| files.abs() <= 2 && ranks.abs() <= 2),
    pattern!(|files, ranks| files.abs() <= 3 && ranks.abs() <= 3),
];

/// A slider's reach along a line, by its place there and by the line's six inner squares.
struct Slides {
    /// Repeated on every rank, to be cut down to a rank or a diagonal.
    across: [[Bitboard; 64]; 8],
    /// On file a.
    along: [[Bitboard; 64]; 8],
}

static SLIDES: Slides = {
    let (mut slides, mut entry) = (Slides { across: [[0; 64]; 8], along: [[0; 64]; 8] }, 0);
    while entry < 8 * 64 {
        let (place, blockers) = (entry / 64, (entry % 64 * 2) as Bitboard);
        let reach = slide(place, blockers);
        slides.across[place][across_index(blockers)] = reach * FILE_A;
        slides.along[place][along_index(upright(blockers))] = upright(reach);
        entry += 1;
    }
    slides
};

/// The reach of a slider on rank 1.
const fn slide(place: usize, blockers: Bitboard) -> Bitboard {
    let (mut left, mut right) = (place.saturating_sub(1), place + (place < 7) as usize);
    while left > 0 && blockers >> left & 1 == 0 {
        left -= 1;
    }
    while right < 7 && blockers >> right & 1 == 0 {
        right += 1;
    }
    ((2 << right) - (1 << left)) & !(1 << place)
}

/// Turns squares of rank 1 into those of file a.
const fn upright(row: Bitboard) -> Bitboard {
    if row == 0 { 0 } else { row & 1 | upright(row >> 1) << 8 }
}

/// Gathers files b to g of a line that has one square on each.
#[inline(always)]
const fn across_index(blockers: Bitboard) -> usize {
    (blockers.wrapping_mul(FILE_A << 1) >> 58) as usize
}

/// Gathers ranks 2 to 7 of file a, by a product with the diagonal from c2 to h7.
#[inline(always)]
const fn along_index(blockers: Bitboard) -> usize {
    (blockers.wrapping_mul(0x0080_4020_1008_0400) >> 58) as usize
}

#[inline(always)]
fn across(origin: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    SLIDES.across[origin.file()][across_index(occupied & line)] & line
}

#[inline(always)]
pub fn diagonal(origin: Square, occupied: Bitboard) -> Bitboard {
    across(origin, RISING[origin.index()], occupied) | across(origin, FALLING[origin.index()], occupied)
}

#[inline(always)]
pub fn straight(origin: Square, occupied: Bitboard) -> Bitboard {
    let file = SLIDES.along[origin.rank()][along_index(occupied >> origin.file() & FILE_A)];
    across(origin, 0xFF << (8 * origin.rank()), occupied) | file << origin.file()
}

/// The other squares within one, two or three King's steps.
#[inline(always)]
pub fn within(steps: usize, centre: Square) -> Bitboard {
    BOXES[steps - 1][centre.index()]
}

#[inline(always)]
pub fn of_pawns(side: Side, pawns: Bitboard) -> Bitboard {
    beside(forward(side, pawns))
}

/// Where a piece could capture. But for a pawn, that is also from where its like could capture it.
#[inline(always)]
pub fn of(side: Side, kind: Kind, origin: Square, occupied: Bitboard) -> Bitboard {
    match kind {
        Kind::Pawn => of_pawns(side, origin.bit()),
        Kind::Head => HEAD[origin.index()],
        Kind::Bomber | Kind::King => within(1, origin),
        Kind::Knight => KNIGHT[origin.index()],
        Kind::Bishop | Kind::Necromancer => diagonal(origin, occupied),
        Kind::Hydra => straight(origin, occupied) & within(2, origin),
        Kind::Rook => straight(origin, occupied),
        Kind::Queen => diagonal(origin, occupied) | straight(origin, occupied),
        Kind::Assassin => within(3, origin),
        Kind::Phylactery => 0,
    }
}
