//! Sets of cells and of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not};

use super::{Cell, Level, Square};
use crate::game::Side;

/// A set of cells. Each file is one byte, so swapping the bytes reverses a rank or a diagonal.
///
/// A complement also holds the 32 bits beyond the board, and serves only as a mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u128);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self((1 << 96) - 1);
    /// Ranks 1 and 8.
    pub const END_RANKS: Self = Self::on_every_file(0b1000_0001);

    /// The same ranks, given as a byte, on all twelve files.
    #[inline(always)]
    pub const fn on_every_file(ranks: u8) -> Self {
        let eight_files = ranks as u64 * 0x0101_0101_0101_0101;
        Self((eight_files as u32 as u128) << 64 | eight_files as u128)
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        (self & cell.into()).any()
    }

    #[inline(always)]
    pub const fn count(self) -> i32 {
        self.0.count_ones() as i32
    }

    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// This set if `condition` holds, and otherwise the empty one.
    #[inline(always)]
    pub const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Every cell moved `ranks` ranks away from where `side` starts.
    #[inline(always)]
    pub fn advanced(self, side: Side, ranks: u32) -> Self {
        // No bit leaves its byte, so the halves shift apart, which is cheaper than as one number.
        let (low, high) = (self.0 as u64, (self.0 >> 64) as u64);
        let (low, high, kept) = match side {
            Side::White => (low << ranks, high << ranks, u8::MAX << ranks),
            Side::Black => (low >> ranks, high >> ranks, u8::MAX >> ranks),
        };
        Self(u128::from(high) << 64 | u128::from(low)) & Self::on_every_file(kept)
    }

    /// Every cell moved one file towards a.
    #[inline(always)]
    pub const fn left(self) -> Self {
        Self(self.0 >> 8)
    }

    /// Every cell moved one file towards l.
    #[inline(always)]
    pub const fn right(self) -> Self {
        Self(self.0 << 8 & Self::FULL.0)
    }

    /// The cells on either side of these.
    #[inline(always)]
    pub fn beside(self) -> Self {
        self.left() | self.right()
    }

    /// Removes and returns the lowest cell of a set that is not empty.
    #[inline(always)]
    pub fn pop(&mut self) -> Cell {
        let cell = Cell::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        cell
    }
}

/// The cells of a [`Bitboard`], in rising order.
pub struct Cells(Bitboard);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.0.any() { Some(self.0.pop()) } else { None }
    }
}

impl IntoIterator for Bitboard {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

impl From<Cell> for Bitboard {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        // A load is faster than a 128-bit shift.
        static SINGLES: [Bitboard; Cell::SLOTS] = {
            let mut singles = [Bitboard::EMPTY; Cell::SLOTS];
            let mut index = 0;
            while index < Cell::SLOTS {
                singles[index] = Bitboard(1 << index);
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
        self[square.level()].contains(square.cell())
    }

    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        self[square.level()] |= square.cell().into();
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self[square.level()] &= !Bitboard::from(square.cell());
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        self[square.level()].0 ^= Bitboard::from(square.cell()).0;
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
