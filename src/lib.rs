//! Gary Gygax's three-level Dragonchess, and chess with exotic pieces: the rules, an engine, a match
//! runner, a tuner and a board.

pub mod arena;
pub mod board;
pub mod catalogue;
pub mod chaos;
pub mod cli;
mod cpu;
pub mod dragonchess;
pub mod engine;
pub mod game;
pub mod host;
pub mod protocol;
pub mod record;
pub mod report;
pub mod search;
pub mod seed;
pub mod stats;
pub mod training;
pub mod tuning;
