//! The random numbers whose exclusive or is a position's key.

use super::{Kind, Piece, Square};
use crate::game::split_mix;

/// Present in the key while Scarlet is to move. A search's table is indexed by the high bits, so a pass
/// leads to an entry that is in the cache already.
pub const TURN: u64 = split_mix(u64::MAX) >> 48;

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
