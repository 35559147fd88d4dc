//! The random numbers whose exclusive or is a position's key.

use super::{Kind, Piece, Square};

/// Present in the key while Scarlet is to move.
pub const TURN: u64 = split_mix(u64::MAX);

#[inline(always)]
pub fn key(piece: Piece, square: Square) -> u64 {
    const LENGTH: usize = 2 * Kind::COUNT * Square::SLOTS;
    static KEYS: [u64; LENGTH] = {
        let mut keys = [0; LENGTH];
        let mut index = 0;
        while index < LENGTH {
            keys[index] = split_mix(index as u64 + 1);
            index += 1;
        }
        keys
    };
    KEYS[(piece.side as usize * Kind::COUNT + piece.kind as usize) * Square::SLOTS + square.index()]
}

/// The `index`-th output of the SplitMix64 generator. No library's generator runs at compile time.
const fn split_mix(index: u64) -> u64 {
    let mut bits = index.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
