//! Chooses between portable code and newer x86-64 instructions while the program runs.

/// Runs `work`, compiled for POPCNT, BMI2 and AVX2 if this processor has them.
///
/// Only code that is inlined into `work` gains, so mark the closure and its hot callees
/// `#[inline(always)]`. Both versions come from the same source and give the same results.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if *x86::AVAILABLE {
        // SAFETY: every feature that `run` enables was detected on this processor.
        return unsafe { x86::run(work) };
    }
    portable(work)
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Asks the processor to load `value` into its cache.
#[inline]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect on the program's state, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    pub static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        let available = std::env::var_os("DRAGONFISH_PORTABLE").is_none_or(|value| value != "1")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        log::info!("using {} code", if available { "POPCNT, BMI2 and AVX2" } else { "portable" });
        available
    });

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
