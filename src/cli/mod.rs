//! Every command line.

#[cfg(feature = "board")]
pub mod board;
pub mod engine;
#[cfg(all(feature = "tuning", feature = "training"))]
pub mod runner;
