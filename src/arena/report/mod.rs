//! What finished games add up to, during a match and afterwards.

mod standings;
mod totals;

pub use standings::{Standing, Standings};
pub use totals::{Duel, Entry, Totals};
