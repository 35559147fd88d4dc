//! The arithmetic of a network's layers, in the vector registers of each tier.

use std::array;

use bytemuck::cast;
use wide::{i16x8, i32x4};

/// Sixteen-bit numbers that fill a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Line(pub [i16; Self::LENGTH]);

impl Line {
    pub const LENGTH: usize = 32;
    pub const ZERO: Self = Self([0; Self::LENGTH]);
}

// SAFETY: it is plain data without padding.
unsafe impl bytemuck::Zeroable for Line {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Line {}

/// A [`Line`] in registers. Compilers vectorise loops over short arrays too unreliably to do without it.
pub trait Lanes: Copy {
    fn load(line: &Line) -> Self;
    fn store(self) -> Line;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The sum of the products of all the numbers in `one` with those in `other`. It wraps at 32 bits.
    fn dot(one: &[Self], other: &[Self]) -> i32;
}

/// Implements [`Lanes`] for an array of registers, given what to do with one or two of them.
macro_rules! lanes {
    (
        $Type:ident($Register:ty; $count:literal), |$one:ident, $other:ident| { $($method:ident => $each:expr,)* },
        |$sums:ident: $Sums:ty| { add_products => $add_products:expr, total => $total:expr, }
    ) => {
        #[derive(Clone, Copy)]
        pub struct $Type([$Register; $count]);

        impl Lanes for $Type {
            #[inline(always)]
            fn load(line: &Line) -> Self {
                Self(cast(*line))
            }

            #[inline(always)]
            fn store(self) -> Line {
                cast(self.0)
            }

            $(#[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(
                    #[inline(always)]
                    |index| {
                        let ($one, $other) = (self.0[index], other.0[index]);
                        $each
                    },
                ))
            })*

            #[inline(always)]
            fn dot(one: &[Self], other: &[Self]) -> i32 {
                let mut $sums: $Sums = bytemuck::Zeroable::zeroed();
                for (one, other) in one.iter().zip(other) {
                    for index in 0..$count {
                        let ($one, $other) = (one.0[index], other.0[index]);
                        $sums = $add_products;
                    }
                }
                $total
            }
        }
    };
}

// SSE2, NEON or WebAssembly's SIMD, as the target has it.
lanes!(
    Portable(i16x8; 4),
    |one, other| {
        wrapping_add => one + other,
        wrapping_sub => one - other,
        wrapping_mul => one * other,
        saturating_add => one.saturating_add(other),
        max => one.max(other),
        min => one.min(other),
    },
    |sums: i32x4| {
        add_products => sums + one.dot(other),
        total => sums.reduce_add(),
    }
);

/// These types need the instructions of their tier, so only `with_widest!` may name them, which has
/// checked for those.
#[cfg(target_arch = "x86_64")]
#[expect(clippy::undocumented_unsafe_blocks, reason = "all are safe for that one reason")]
pub mod x86 {
    use std::arch::x86_64::*;

    use super::*;

    lanes!(
        Avx2(__m256i; 2),
        |one, other| {
            wrapping_add => unsafe { _mm256_add_epi16(one, other) },
            wrapping_sub => unsafe { _mm256_sub_epi16(one, other) },
            wrapping_mul => unsafe { _mm256_mullo_epi16(one, other) },
            saturating_add => unsafe { _mm256_adds_epi16(one, other) },
            max => unsafe { _mm256_max_epi16(one, other) },
            min => unsafe { _mm256_min_epi16(one, other) },
        },
        |sums: __m256i| {
            add_products => unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(one, other)) },
            total => cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add),
        }
    );

    lanes!(
        Avx512(__m512i; 1),
        |one, other| {
            wrapping_add => unsafe { _mm512_add_epi16(one, other) },
            wrapping_sub => unsafe { _mm512_sub_epi16(one, other) },
            wrapping_mul => unsafe { _mm512_mullo_epi16(one, other) },
            saturating_add => unsafe { _mm512_adds_epi16(one, other) },
            max => unsafe { _mm512_max_epi16(one, other) },
            min => unsafe { _mm512_min_epi16(one, other) },
        },
        |sums: __m512i| {
            add_products => unsafe { _mm512_dpwssd_epi32(sums, one, other) },
            total => unsafe { _mm512_reduce_add_epi32(sums) },
        }
    );
}
