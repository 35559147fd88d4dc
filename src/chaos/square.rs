//! The 64 squares, and sets of them.

use std::fmt;

use crate::game::Side;

/// A set of squares, with a1 as the lowest bit and h1 as the eighth.
pub type Bitboard = u64;

pub const DARK_SQUARES: Bitboard = 0xAA55_AA55_AA55_AA55;
pub const FILE_A: Bitboard = 0x0101_0101_0101_0101;
pub const FILE_H: Bitboard = FILE_A << 7;
pub const END_RANKS: Bitboard = rank(Side::White, 0) | rank(Side::Black, 0);

/// A square. `Display` writes it as `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// The square of a file and a rank, both from 0 to 7.
    #[inline(always)]
    pub(super) const fn new(file: usize, rank: usize) -> Self {
        Self::from_index(rank * 8 + file)
    }

    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8 % 64)
    }

    /// The lowest square of a set.
    #[inline(always)]
    pub(super) fn first(set: Bitboard) -> Option<Self> {
        (set != 0).then(|| Self::from_index(set.trailing_zeros() as usize))
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = text.as_bytes() else { return None };
        Some(Self::new((file - b'a').into(), (rank - b'1').into()))
    }

    /// Its number, from 0 for a1 and 1 for b1 to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }

    #[inline(always)]
    pub(super) const fn file(self) -> usize {
        self.index() % 8
    }

    #[inline(always)]
    pub(super) const fn rank(self) -> usize {
        self.index() / 8
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> Bitboard {
        1 << self.index()
    }

    /// The square as `side` sees it, with its own back rank first.
    #[inline(always)]
    pub(super) const fn seen_by(self, side: Side) -> Self {
        Self(self.0 ^ (56 * side as u8))
    }

    /// The number of a King's steps to `other`.
    #[inline(always)]
    pub(super) fn distance(self, other: Self) -> i32 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank())) as i32
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.file() as u8), self.rank() + 1)
    }
}

/// The squares of a set, from a1 to h8.
#[inline(always)]
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let square = Square::first(set)?;
            set &= set - 1;
            Some(square)
        },
    )
}

#[inline(always)]
pub const fn count(set: Bitboard) -> i32 {
    set.count_ones() as i32
}

/// The rank that lies `index` ranks before the back rank of `side`.
#[inline(always)]
pub const fn rank(side: Side, index: usize) -> Bitboard {
    0xFF << Square::new(0, index).seen_by(side).index()
}

/// A set moved one rank away from `side`.
#[inline(always)]
pub const fn forward(side: Side, set: Bitboard) -> Bitboard {
    match side {
        Side::White => set << 8,
        Side::Black => set >> 8,
    }
}

/// The squares to the left and right of a set.
#[inline(always)]
pub const fn beside(set: Bitboard) -> Bitboard {
    (set & !FILE_A) >> 1 | (set & !FILE_H) << 1
}

/// All the squares that lie before a set on its files, as `side` sees it.
#[inline(always)]
pub fn ahead(side: Side, set: Bitboard) -> Bitboard {
    [8, 16, 32].into_iter().fold(forward(side, set), |filled, shift| match side {
        Side::White => filled | filled << shift,
        Side::Black => filled | filled >> shift,
    })
}
