//! Gary Gygax's three-level Dragonchess: the rules, an engine and a match runner.

#[cfg(unix)]
pub mod arena;
#[cfg(unix)]
pub mod board;
mod cpu;
pub mod dragonchess;
pub mod engine;
pub mod game;
pub mod protocol;
pub mod search;
pub mod stats;
#[cfg(unix)]
pub mod tuning;
