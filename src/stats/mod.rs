//! The arithmetic of matches: Elo with its interval, the sequential test, and tournament ratings.
//!
//! Nothing here knows a game or does any I/O, and every result is a finite number.

mod cholesky;
mod counts;
mod elo;
mod likelihood;
mod ratings;
mod sprt;

pub use counts::{GameCounts, PairCounts, Points, Sample};
pub use elo::{Estimate, Interval, expected_score};
pub use ratings::{Meeting, RoundElo, maximum_likelihood};
pub use sprt::{Hypothesis, Sprt, SprtError, SprtModel};
