//! Sets of cells and of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not};

use bytemuck::{cast, cast_ref, must_cast};
use wide::{u8x16, u64x2};

use super::{Cell, Level, Square};
use crate::game::Side;

/// A set of cells, with one byte a file. It lives in a vector register: as a `u128` it would take
/// two of the few general ones, and the evaluation would spend half its time spilling them.
///
/// A complement also holds the 32 bits beyond the board, and serves only as a mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Bitboard(u64x2);

// SAFETY: it is a transparent wrapper of plain data.
unsafe impl bytemuck::Zeroable for Bitboard {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Bitboard {}

impl Bitboard {
    pub const EMPTY: Self = Self::from_bits(0);
    /// Ranks 1 and 8.
    pub const END_RANKS: Self = Self::on_every_file(0b1000_0001);

    /// The cells whose indices are the set bits.
    #[inline(always)]
    pub const fn from_bits(bits: u128) -> Self {
        Self(must_cast([bits as u64, (bits >> 64) as u64]))
    }

    /// The same ranks, given as a byte, on all twelve files.
    #[inline(always)]
    pub const fn on_every_file(ranks: u8) -> Self {
        Self::from_bits(u128::from_le_bytes([ranks; 16]) >> 32)
    }

    #[inline(always)]
    pub fn bits(self) -> u128 {
        let [low, high] = self.0.to_array();
        u128::from(high) << 64 | u128::from(low)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.files().simd_eq(u8x16::splat(0)).all()
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        (self & cell.into()).any()
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.bits().count_ones() as i32
    }

    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    /// This set if `condition` holds, and otherwise the empty one.
    #[inline(always)]
    pub const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// The ranks of the set on the file of `cell`, one bit each.
    #[inline(always)]
    pub fn ranks_on_file_of(self, cell: Cell) -> u8 {
        self.files().to_array()[usize::from(cell.file()) % 16]
    }

    /// The part of the set on the given ranks.
    #[inline(always)]
    pub fn on_ranks(self, ranks: u8) -> Self {
        Self(cast(self.files() & u8x16::splat(ranks)))
    }

    /// The files without a cell of the set, one bit each.
    #[inline(always)]
    pub fn vacant_files(self) -> u32 {
        self.files().simd_eq(u8x16::splat(0)).to_bitmask()
    }

    /// Every cell moved `ranks` ranks away from where `side` starts.
    #[inline(always)]
    pub fn advanced(self, side: Side, ranks: u32) -> Self {
        match side {
            Side::White => Self(self.0 << ranks).on_ranks(u8::MAX << ranks),
            Side::Black => Self(self.0 >> ranks).on_ranks(u8::MAX >> ranks),
        }
    }

    /// Every cell moved one file towards a.
    #[inline(always)]
    pub fn left(self) -> Self {
        let [_, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o] = self.files().to_array();
        Self(cast([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, 0]))
    }

    /// Every cell moved one file towards l.
    #[inline(always)]
    pub fn right(self) -> Self {
        let [b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, _] = self.files().to_array();
        Self(cast([0, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p])) & Self::on_every_file(u8::MAX)
    }

    /// The cells on either side of these.
    #[inline(always)]
    pub fn beside(self) -> Self {
        self.left() | self.right()
    }

    #[inline(always)]
    fn files(self) -> u8x16 {
        cast(self.0)
    }
}

/// The cells of a [`Bitboard`], in rising order.
pub struct Cells(u128);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let cell = Cell::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(cell)
    }
}

impl IntoIterator for Bitboard {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells(self.bits())
    }
}

impl From<Cell> for Bitboard {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        static SINGLES: [Bitboard; Cell::SLOTS] = {
            let mut singles = [Bitboard::EMPTY; Cell::SLOTS];
            let mut index = 0;
            while index < Cell::SLOTS {
                singles[index] = Bitboard::from_bits(1 << index);
                index += 1;
            }
            singles
        };
        SINGLES[cell.index()]
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A set of squares: one [`Bitboard`] a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack([Bitboard; 3]);

impl Stack {
    pub const EMPTY: Self = Self([Bitboard::EMPTY; 3]);

    /// The same cells on every level.
    #[inline(always)]
    pub const fn columns(cells: Bitboard) -> Self {
        Self([cells; 3])
    }

    /// The cells that are in the set on any level.
    #[inline(always)]
    pub fn flattened(self) -> Bitboard {
        self.0[0] | self.0[1] | self.0[2]
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.flattened().any()
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.0[0].count() + self.0[1].count() + self.0[2].count()
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        // A square's index is the place of its bit among the three boards, laid end to end.
        let bytes: &[u8; 48] = cast_ref(&self.0);
        bytes.get(square.index() / 8).is_some_and(|byte| byte >> (square.index() % 8) & 1 != 0)
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        self[square.level()].0 ^= Bitboard::from(square.cell()).0;
    }

    /// A word that nearly any change to the set changes.
    #[inline(always)]
    pub fn folded(self) -> u64 {
        let [below, ground, above] = self.0.map(|cells| cells.0);
        let [low, high] = (below + (ground << 3_u32) + ground + (above << 1_u32) + above).to_array();
        low ^ high.rotate_left(21)
    }

    /// The squares, for a caller that cannot afford three copies of its code.
    #[inline(always)]
    pub fn squares(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let level = Level::ALL.into_iter().find(|&level| self[level].any())?;
            let square = Square::new(level, self[level].into_iter().next()?);
            self.toggle(square);
            Some(square)
        })
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Square)) {
        for level in Level::ALL {
            for cell in self[level] {
                visit(Square::new(level, cell));
            }
        }
    }
}

impl From<Square> for Stack {
    /// Masks rather than indexes, so that the result can stay in registers.
    #[inline(always)]
    fn from(square: Square) -> Self {
        const NONE: Bitboard = Bitboard::EMPTY;
        const ALL: Bitboard = Bitboard::from_bits(u128::MAX);
        static LEVELS: [Stack; 4] =
            [Stack([ALL, NONE, NONE]), Stack([NONE, ALL, NONE]), Stack([NONE, NONE, ALL]), Stack::EMPTY];
        Self::columns(square.cell().into()) & LEVELS[square.index() / Cell::SLOTS]
    }
}

impl Index<Level> for Stack {
    type Output = Bitboard;

    #[inline(always)]
    fn index(&self, level: Level) -> &Bitboard {
        &self.0[level as usize]
    }
}

impl IndexMut<Level> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, level: Level) -> &mut Bitboard {
        &mut self.0[level as usize]
    }
}

impl Not for Stack {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2]])
    }
}

macro_rules! set_operator {
    ($Trait:ident, $method:ident, $AssignTrait:ident, $assign_method:ident) => {
        impl $Trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $AssignTrait for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }

        impl $Trait for Stack {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self(other): Self) -> Self {
                Self([self.0[0].$method(other[0]), self.0[1].$method(other[1]), self.0[2].$method(other[2])])
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
