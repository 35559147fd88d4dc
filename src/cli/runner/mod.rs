//! The command lines of `dragonfish-match`.
//!
//! Its long flags with one dash and runs of `key=value` are those of cutechess-cli and
//! fastchess, and fit no parsing library.

mod analysis;
mod commands;
mod dialect;
mod engine;
mod engines_json;
pub mod matches;
pub mod report;
pub mod training;
pub mod tune;
mod values;
mod words;

pub use commands::main;
pub use dialect::Dialect;
pub use words::UsageError;

/// The most games at a time.
const MAX_CONCURRENCY: usize = 1024;
