//! A score with one value for the middlegame and one for the ending.

use std::ops::{Add, AddAssign, Mul, Sub};

/// Centipawns with all the pieces on the board, and with none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taper(pub i32, pub i32);

impl Taper {
    /// The phase of a full board.
    pub const OPENING: i32 = 24;

    /// The same in every phase.
    #[inline(always)]
    pub const fn flat(value: i32) -> Self {
        Self(value, value)
    }

    /// The value at `phase`, times [`Taper::OPENING`].
    #[inline(always)]
    pub fn blend(self, phase: i32) -> i32 {
        self.0 * phase + self.1 * (Self::OPENING - phase)
    }
}

impl Add for Taper {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Taper {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Taper {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Taper {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}
