//! A set of squares as the hottest loops hold it: in three small registers, or with AVX-512 in one.

use std::ops::{BitAnd, BitOr, Not};

use super::bitboard::{Bitboard, Stack};
use super::{Cell, Level, Square};

/// What those loops need of a set. Code that is generic over it is run by [`with_widest`].
pub trait Squares:
    Copy + From<Stack> + Into<Stack> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// A running count of cells.
    type Tally: Copy + Default;

    /// Whether a set takes only one register, so that a loop can keep many sets in registers.
    const IS_ONE_REGISTER: bool;

    /// Gives a place to sets that many loops add to. Where they cannot all have registers, they
    /// had better stay in memory: the compiler would shuffle them in and out between the loops.
    #[inline(always)]
    fn lodge<T>(sets: &mut T) -> &mut T {
        if Self::IS_ONE_REGISTER { sets } else { std::hint::black_box(sets) }
    }

    fn holds(&self, square: Square) -> bool;
    fn is_empty(self) -> bool;
    fn size(self) -> usize;
    /// The size of each, which may be quicker than one after the other.
    fn sizes(sets: [Self; 2]) -> [usize; 2];
    /// A byte for each square, whose bits tell which of the sets hold it.
    fn interleave<const COUNT: usize>(sets: [Self; COUNT]) -> [u8; Square::SLOTS];
    fn add_to(tally: &mut Self::Tally, cells: Bitboard);
    fn total(tally: Self::Tally) -> usize;
}

impl Squares for Stack {
    type Tally = usize;
    const IS_ONE_REGISTER: bool = false;

    #[inline(always)]
    fn holds(&self, square: Square) -> bool {
        self.contains(square)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        !self.any()
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.count() as usize
    }

    #[inline(always)]
    fn sizes([first, second]: [Self; 2]) -> [usize; 2] {
        [first.size(), second.size()]
    }

    #[inline(always)]
    fn interleave<const COUNT: usize>(sets: [Self; COUNT]) -> [u8; Square::SLOTS] {
        /// Each bit of the index in a byte of its own.
        static SPREAD: [u64; 256] = {
            let (mut spread, mut index) = ([0; 256], 0);
            while index < 256 * 8 {
                spread[index / 8] |= ((index as u64 / 8) >> (index % 8) & 1) << (index % 8 * 8);
                index += 1;
            }
            spread
        };
        let mut bytes = [0; Square::SLOTS];
        for level in Level::ALL {
            for file in 0..usize::from(Cell::FILES) {
                let mut ranks = 0;
                for (bit, set) in sets.iter().enumerate() {
                    ranks |= SPREAD[usize::from(bytemuck::cast_ref::<_, [u8; 16]>(&set[level])[file])] << bit;
                }
                bytes[level as usize * Cell::SLOTS + 8 * file..][..8].copy_from_slice(&ranks.to_le_bytes());
            }
        }
        bytes
    }

    #[inline(always)]
    fn add_to(tally: &mut usize, cells: Bitboard) {
        *tally += cells.count() as usize;
    }

    #[inline(always)]
    fn total(tally: usize) -> usize {
        tally
    }
}

/// Evaluates an expression as [`accelerated`](crate::cpu::accelerated) does, with `$S` naming the
/// best [`Squares`] for the processor, and `$L` the best [`Lanes`](crate::cpu::lanes::Lanes).
macro_rules! with_widest {
    ($S:ident => $work:expr) => {
        with_widest!($S, _Lanes => $work)
    };
    ($S:ident, $L:ident => $work:expr) => {
        $crate::cpu::by_tier(
            #[inline(always)]
            |tier| match tier {
                #[cfg(target_arch = "x86_64")]
                $crate::cpu::Tier::Avx512 => {
                    type $S = $crate::dragonchess::squares::avx512::Register;
                    type $L = $crate::cpu::lanes::x86::Avx512;
                    $work
                }
                #[cfg(target_arch = "x86_64")]
                $crate::cpu::Tier::Avx2 => {
                    type $S = $crate::dragonchess::bitboard::Stack;
                    type $L = $crate::cpu::lanes::x86::Avx2;
                    $work
                }
                $crate::cpu::Tier::Portable => {
                    type $S = $crate::dragonchess::bitboard::Stack;
                    type $L = $crate::cpu::lanes::Portable;
                    $work
                }
            },
        )
    };
}

#[cfg(target_arch = "x86_64")]
#[expect(clippy::undocumented_unsafe_blocks, reason = "all are safe for the reason that `Register` gives")]
pub mod avx512 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;

    /// The three levels, and a fourth quarter that is empty except in a complement.
    ///
    /// Its methods need AVX-512, so only `with_widest!` may name it, which has checked for that.
    #[derive(Clone, Copy)]
    pub struct Register(__m512i);

    impl From<Stack> for Register {
        #[inline(always)]
        fn from(stack: Stack) -> Self {
            let level = |level: Level| unsafe { transmute::<Bitboard, __m128i>(stack[level]) };
            unsafe {
                let lowest = _mm512_zextsi128_si512(level(Level::Underworld));
                let two = _mm512_inserti32x4::<1>(lowest, level(Level::Ground));
                Self(_mm512_inserti32x4::<2>(two, level(Level::Sky)))
            }
        }
    }

    impl From<Register> for Stack {
        #[inline(always)]
        fn from(Register(bits): Register) -> Self {
            unsafe {
                let [first, second] = [_mm512_castsi512_si128(bits), _mm512_extracti32x4_epi32::<1>(bits)];
                transmute::<[__m128i; 3], Self>([first, second, _mm512_extracti32x4_epi32::<2>(bits)])
            }
        }
    }

    impl BitAnd for Register {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, other: Self) -> Self {
            Self(unsafe { _mm512_and_si512(self.0, other.0) })
        }
    }

    impl BitOr for Register {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, other: Self) -> Self {
            Self(unsafe { _mm512_or_si512(self.0, other.0) })
        }
    }

    impl Not for Register {
        type Output = Self;

        #[inline(always)]
        fn not(self) -> Self {
            Self(unsafe { _mm512_xor_si512(self.0, _mm512_set1_epi64(-1)) })
        }
    }

    impl Register {
        /// The size of each eighth, in a byte.
        #[inline(always)]
        fn counts(self) -> __m128i {
            unsafe { _mm512_cvtepi64_epi8(_mm512_popcnt_epi64(self.0)) }
        }
    }

    impl Squares for Register {
        type Tally = wide::u64x2;
        const IS_ONE_REGISTER: bool = true;

        #[inline(always)]
        fn holds(&self, square: Square) -> bool {
            let words: &[u64; 8] = unsafe { transmute(self) };
            words[square.index() / 64] >> (square.index() % 64) & 1 != 0
        }

        #[inline(always)]
        fn is_empty(self) -> bool {
            unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
        }

        #[inline(always)]
        fn size(self) -> usize {
            unsafe { _mm_cvtsi128_si64(_mm_sad_epu8(self.counts(), _mm_setzero_si128())) as usize }
        }

        #[inline(always)]
        fn sizes([first, second]: [Self; 2]) -> [usize; 2] {
            unsafe {
                let sums =
                    _mm_sad_epu8(_mm_unpacklo_epi64(first.counts(), second.counts()), _mm_setzero_si128());
                [_mm_cvtsi128_si64(sums) as usize, _mm_extract_epi64::<1>(sums) as usize]
            }
        }

        #[inline(always)]
        fn interleave<const COUNT: usize>(sets: [Self; COUNT]) -> [u8; Square::SLOTS] {
            unsafe {
                let mut bytes = [_mm512_setzero_si512(); 8];
                for (bit, set) in sets.into_iter().enumerate() {
                    for (bytes, word) in bytes[..6].iter_mut().zip(transmute::<Self, [u64; 8]>(set)) {
                        *bytes = _mm512_mask_add_epi8(*bytes, word, *bytes, _mm512_set1_epi8(1 << bit));
                    }
                }
                transmute(bytes)
            }
        }

        #[inline(always)]
        fn add_to(tally: &mut wide::u64x2, cells: Bitboard) {
            *tally += unsafe {
                transmute::<__m128i, wide::u64x2>(_mm_popcnt_epi64(transmute::<Bitboard, __m128i>(cells)))
            };
        }

        #[inline(always)]
        fn total(tally: wide::u64x2) -> usize {
            tally.to_array().iter().sum::<u64>() as usize
        }
    }
}
