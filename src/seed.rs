//! Independent random streams from a run's one seed, and the parts into which such a run divides.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// What a stream is for. Stored matches rely on these numbers.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The moves of one generated opening.
    Opening = 1,
    /// The order of a book.
    BookOrder = 2,
    /// The `Seed` options of one game.
    Engines = 3,
    /// The order among equals in one Swiss round.
    Pairing = 4,
    /// The opening of one game of self-play.
    SelfPlay = 5,
    /// The two settings of one pair of games that tunes the search.
    Probe = 6,
}

/// The stream for the `index`-th use of a purpose. It depends on nothing that happened before, so
/// a resumed match and a shard draw what an unbroken match would.
pub fn stream(seed: u64, purpose: Purpose, index: u64) -> ChaCha8Rng {
    ChaCha8Rng::from_seed(bytemuck::must_cast([seed, purpose as u64, index, 0].map(u64::to_le_bytes)))
}

/// One of several parts of a schedule. The games on one opening stay together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part, from 0.
    pub index: u64,
    /// How many parts there are.
    pub count: u64,
}

impl Shard {
    /// The whole schedule.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}
