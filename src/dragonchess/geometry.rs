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
    Bitboard::from_bits(cells)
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
    Bitboard::from_bits(ray(cell, files, ranks) | ray(cell, -files, -ranks))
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

/// A line has one cell a file, so the files on which it is blocked tell how far a slider sees.
/// A blocker on file a or l hides nothing, which leaves ten bits to look up.
#[inline(always)]
fn slide_across_files(cell: Cell, line: Bitboard, occupied: Bitboard) -> Bitboard {
    /// By the slider's file and the vacant inner files: the first file seen times 16, plus the last.
    static SPAN_SEEN: [[u8; 1024]; 16] = {
        let mut spans = [[0; 1024]; 16];
        let mut index = 0;
        while index < 12 * 1024 {
            let (first, last) = span_seen(index as u32 / 1024, !(index as u32 % 1024) << 1, 11);
            spans[index / 1024][index % 1024] = (first * 16 + last) as u8;
            index += 1;
        }
        spans
    };
    static SPANS: [Bitboard; 256] = {
        let mut spans = [Bitboard::EMPTY; 256];
        let mut index = 0;
        while index < 256 {
            spans[index] =
                Bitboard::from_bits(u128::MAX << (index / 16 * 8) & u128::MAX >> (120 - index % 16 * 8));
            index += 1;
        }
        spans
    };
    let vacant = (occupied & line).vacant_files() as usize / 2 % 1024;
    SPANS[usize::from(SPAN_SEEN[usize::from(cell.file()) % 16][vacant])] & line
}

#[inline(always)]
fn slide_along_file(cell: Cell, occupied: Bitboard) -> Bitboard {
    /// By the slider's rank and the occupied inner ranks.
    static RANKS_SEEN: [[u8; 64]; 8] = {
        let mut seen = [[0; 64]; 8];
        let mut index = 0;
        while index < 8 * 64 {
            let (first, last) = span_seen(index as u32 / 64, (index as u32 % 64) << 1, 7);
            seen[index / 64][index % 64] = u8::MAX << first & u8::MAX >> (7 - last);
            index += 1;
        }
        seen
    };
    let blockers = usize::from(occupied.ranks_on_file_of(cell)) / 2 % 64;
    around(cell).file.on_ranks(RANKS_SEEN[usize::from(cell.rank())][blockers])
}

/// The first and last place that a slider sees on a row from 0 to `end`.
const fn span_seen(slider: u32, blockers: u32, end: u32) -> (u32, u32) {
    let (below, above) = (blockers & ((1 << slider) - 1), blockers & (!1 << slider));
    ((below | 1).ilog2(), (above | 1 << end).trailing_zeros())
}

/// The cells strictly between two that share a line; otherwise none.
#[inline(always)]
pub fn between(one: Cell, other: Cell) -> Bitboard {
    let (near, far) = (around(one), around(other));
    let line = near.file & far.file
        | near.rank & far.rank
        | near.rising_diagonal & far.rising_diagonal
        | near.falling_diagonal & far.falling_diagonal;
    line & Bitboard::from_bits((Bitboard::from(one).bits() - 1) ^ (Bitboard::from(other).bits() - 1))
}
