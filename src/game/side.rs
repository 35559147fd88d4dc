use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// One of the two players, named as chess tools name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first: Gold in Dragonchess.
    White,
    /// Moves second: Scarlet in Dragonchess.
    Black,
}

impl Side {
    /// Both sides, the first mover first.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// 1 for White and −1 for Black.
    #[inline]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// [`Side::BOTH`], for a loop that must not be unrolled. Two copies of an evaluation would
    /// overflow the instruction cache.
    #[inline(always)]
    pub(crate) fn both_in_one_loop() -> &'static [Self] {
        std::hint::black_box(&Self::BOTH[..])
    }

    /// As `BOTH.map(work)`, but with one copy of the code.
    #[inline(always)]
    pub(crate) fn in_turn<T>(mut work: impl FnMut(Self) -> T) -> [T; 2] {
        let mut results = [None, None];
        for &side in Self::both_in_one_loop() {
            results[side] = Some(work(side));
        }
        results.map(|result| result.expect("each side had its turn"))
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["White", "Black"][*self])
    }
}
