/// The `index`-th output of the SplitMix64 generator. No library's generator runs at compile time.
#[inline(always)]
pub const fn split_mix(index: u64) -> u64 {
    let mut bits = index.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// Fifteen bits that depend on all of these.
#[inline(always)]
pub const fn short_hash(bits: u64) -> u16 {
    ((bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 49) as u16
}
