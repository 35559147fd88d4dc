//! Chooses between portable code and newer x86-64 instructions while the program runs.

pub mod lanes;

/// A set of instructions that hot code is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// Those of the target: SSE2, NEON or WebAssembly's SIMD.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Runs `work`, compiled for the widest vectors that this processor has: AVX-512, AVX2, or the portable ones.
///
/// Only code that is inlined into `work` gains, so mark the closure and its hot callees
/// `#[inline(always)]`. All versions come from the same source and give the same results.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    by_tier(
        #[inline(always)]
        |_| work(),
    )
}

/// As [`accelerated`], but each version of `work` is told its tier, as a constant.
#[inline(always)]
pub(crate) fn by_tier<R>(work: impl FnOnce(Tier) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    match x86::tier() {
        // SAFETY: every feature that the function enables was detected on this processor.
        Tier::Avx512 => return unsafe { x86::avx512(work) },
        // SAFETY: likewise.
        Tier::Avx2 => return unsafe { x86::avx2(work) },
        Tier::Portable => {}
    }
    portable(work)
}

#[inline(never)]
fn portable<R>(work: impl FnOnce(Tier) -> R) -> R {
    work(Tier::Portable)
}

/// Asks the processor to load `value` into its cache.
#[inline]
pub(crate) fn prefetch<T>(value: &T) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: a prefetch has no effect on the program's state, and every x86-64 has SSE.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
        }
        _ => _ = value,
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    use super::Tier;

    #[inline(always)]
    pub fn tier() -> Tier {
        static TIER: LazyLock<Tier> = LazyLock::new(|| {
            let tier = detected().min(allowed());
            log::info!("using {tier:?} code");
            tier
        });
        *TIER
    }

    fn allowed() -> Tier {
        match std::env::var("DRAGONFISH_PORTABLE").as_deref() {
            Ok("1") => Tier::Portable,
            Ok("avx2") => Tier::Avx2,
            _ => Tier::Avx512,
        }
    }

    macro_rules! tiers {
        ($($Tier:ident, $run:ident: [$($feature:tt)*];)*) => {
            fn detected() -> Tier {
                $(if $(is_x86_feature_detected!($feature))&&* {
                    return Tier::$Tier;
                })*
                Tier::Portable
            }

            $($(#[target_feature(enable = $feature)])*
            pub fn $run<R>(work: impl FnOnce(Tier) -> R) -> R {
                work(Tier::$Tier)
            })*
        };
    }

    tiers! {
        Avx512, avx512: ["popcnt" "lzcnt" "bmi1" "bmi2" "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vbmi"
            "avx512vbmi2" "avx512vnni" "avx512bitalg" "avx512vpopcntdq"];
        Avx2, avx2: ["popcnt" "lzcnt" "bmi1" "bmi2" "avx2"];
    }
}
