//! Gary Gygax's three-level Dragonchess, and chess with exotic pieces: the rules, an engine, a match
//! runner, a tuner and a board.

#[cfg(feature = "arena")]
pub mod analysis;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "board")]
pub mod board;
pub mod catalogue;
pub mod chaos;
#[cfg(feature = "uci")]
pub mod cli;
mod cpu;
pub mod dragonchess;
pub mod engine;
pub mod game;
#[cfg(feature = "host")]
pub mod host;
#[cfg(feature = "learning")]
pub mod learning;
#[cfg(feature = "uci")]
pub mod protocol;
pub mod record;
#[cfg(feature = "report")]
pub mod report;
pub mod search;
pub mod seed;
pub mod stats;
#[cfg(feature = "training")]
pub mod training;
#[cfg(feature = "tuning")]
pub mod tuning;
#[cfg(feature = "view")]
pub mod view;
