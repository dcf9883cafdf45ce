//! Newer instructions for hot loops, chosen at run time so that one build runs everywhere.

/// Runs `work`, compiled for AVX2 and the bit-counting instructions if this processor has them.
///
/// Only code that is inlined into `work` benefits, so mark it and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            #[allow(unsafe_code)]
            // SAFETY: the line above found every feature that `enabled` is compiled for.
            return unsafe { enabled(work) };
        }
    }
    work()
}

/// Asks for the memory of `value` to be fetched, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: a prefetch reads nothing that the program can see, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
