//! Gary Gygax's three-level Dragonchess, and chess with exotic pieces: the rules, an engine, a match
//! runner, a tuner and a board.

#[cfg(unix)]
pub mod arena;
#[cfg(unix)]
pub mod board;
pub mod catalogue;
pub mod chaos;
mod cpu;
pub mod dragonchess;
pub mod engine;
pub mod game;
pub mod protocol;
pub mod search;
pub mod stats;
#[cfg(unix)]
pub mod tuning;
