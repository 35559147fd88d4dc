//! Every command line.

#[cfg(feature = "board")]
pub mod board;
#[cfg(all(feature = "tuning", feature = "training"))]
pub mod runner;
