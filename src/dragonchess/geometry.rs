//! Leaps and lines on one level, tabled at compile time.

use super::Cell;
use super::bitboard::Bitboard;

const CELLS: usize = (Cell::FILES * Cell::RANKS) as usize;

/// The cells that lie in each pattern around one cell.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub orthogonal: Bitboard,
    pub diagonal: Bitboard,
    pub two_orthogonal: Bitboard,
    pub two_diagonal: Bitboard,
    pub knight: Bitboard,
    /// The (3, 2) leap.
    pub zebra: Bitboard,
    pub file: Bitboard,
    pub rank: Bitboard,
    pub rising_diagonal: Bitboard,
    pub falling_diagonal: Bitboard,
    /// The cell itself, with its bytes swapped.
    mirrored: Bitboard,
}

/// The patterns around `cell`; none of them holds the cell itself.
#[inline(always)]
pub fn around(cell: Cell) -> &'static Surroundings {
    static TABLE: [Surroundings; Cell::SLOTS] = {
        let mut table = [Surroundings::of(Cell::from_index(0)); Cell::SLOTS];
        let mut index = 0;
        while index < CELLS {
            table[index] = Surroundings::of(Cell::from_index(index));
            index += 1;
        }
        table
    };
    &TABLE[cell.index()]
}

impl Surroundings {
    const fn of(cell: Cell) -> Self {
        Self {
            orthogonal: leaps(cell, 1, 0),
            diagonal: leaps(cell, 1, 1),
            two_orthogonal: leaps(cell, 2, 0),
            two_diagonal: leaps(cell, 2, 2),
            knight: leaps(cell, 2, 1),
            zebra: leaps(cell, 3, 2),
            file: line(cell, 0, 1),
            rank: line(cell, 1, 0),
            rising_diagonal: line(cell, 1, 1),
            falling_diagonal: line(cell, 1, -1),
            mirrored: Bitboard(single(Some(cell)).swap_bytes()),
        }
    }

    /// The eight cells of a king's step.
    #[inline(always)]
    pub fn neighbours(&self) -> Bitboard {
        self.orthogonal | self.diagonal
    }
}

const fn single(cell: Option<Cell>) -> u128 {
    match cell {
        Some(cell) => 1 << cell.index(),
        None => 0,
    }
}

/// A leap in all its rotations and reflections.
const fn leaps(cell: Cell, mut files: i8, mut ranks: i8) -> Bitboard {
    let mut cells = 0;
    let mut turns = 0;
    while turns < 4 {
        cells |= single(cell.offset(files, ranks)) | single(cell.offset(ranks, files));
        (files, ranks) = (-ranks, files);
        turns += 1;
    }
    Bitboard(cells)
}

const fn ray(mut cell: Cell, files: i8, ranks: i8) -> u128 {
    let mut cells = 0;
    while let Some(next) = cell.offset(files, ranks) {
        cells |= single(Some(next));
        cell = next;
    }
    cells
}

const fn line(cell: Cell, files: i8, ranks: i8) -> Bitboard {
    Bitboard(ray(cell, files, ranks) | ray(cell, -files, -ranks))
}

/// The cells that a rook sees, up to and including the first blocker each way.
#[inline(always)]
pub fn rook_slides(cell: Cell, occupied: Bitboard) -> Bitboard {
    slide_along_file(cell, occupied) | slide_across_files(cell, around(cell).rank, occupied)
}

/// The cells that a bishop sees, up to and including the first blocker each way.
#[inline(always)]
pub fn bishop_slides(cell: Cell, occupied: Bitboard) -> Bitboard {
    slide_across_files(cell, around(cell).rising_diagonal, occupied)
        | slide_across_files(cell, around(cell).falling_diagonal, occupied)
}

/// Hyperbola quintessence: a subtraction borrows from the nearest blocker above the slider, and the
/// same on the mirrored board finds the nearest below.
#[inline(always)]
fn slide_across_files(cell: Cell, line: Bitboard, occupied: Bitboard) -> Bitboard {
    let blockers = (occupied & line).0;
    let upwards = blockers.wrapping_sub(Bitboard::from(cell).0);
    let downwards = blockers.swap_bytes().wrapping_sub(around(cell).mirrored.0).swap_bytes();
    Bitboard(upwards ^ downwards) & line
}

/// A file is one byte, and only its six inner cells can hide anything, so it is looked up.
#[inline(always)]
fn slide_along_file(cell: Cell, occupied: Bitboard) -> Bitboard {
    static SEEN: [[u8; 64]; 8] = {
        let mut seen = [[0; 64]; 8];
        let mut index = 0;
        while index < 8 * 64 {
            let (slider, inner) = (1u8 << (index / 64), index % 64);
            let blockers = (inner as u8) << 1 & !slider;
            let downwards = blockers.reverse_bits().wrapping_sub(slider.reverse_bits()).reverse_bits();
            seen[index / 64][inner] = blockers.wrapping_sub(slider) ^ downwards;
            index += 1;
        }
        seen
    };
    let file = (occupied & around(cell).file).0;
    let byte = (file as u64 | (file >> 64) as u64) >> (cell.file() % 8 * 8);
    Bitboard::on_every_file(SEEN[usize::from(cell.rank())][(byte >> 1) as usize % 64]) & around(cell).file
}

/// The cells strictly between two that share a line; otherwise none.
#[inline(always)]
pub fn between(one: Cell, other: Cell) -> Bitboard {
    let (near, far) = (around(one), around(other));
    let line = near.file & far.file
        | near.rank & far.rank
        | near.rising_diagonal & far.rising_diagonal
        | near.falling_diagonal & far.falling_diagonal;
    line & Bitboard(Bitboard::from(one).0.wrapping_sub(1) ^ Bitboard::from(other).0.wrapping_sub(1))
}
