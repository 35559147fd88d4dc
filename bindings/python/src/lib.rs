//! The module `dragonfish._native`, which converts between Python's values and the library's.

mod arrays;
mod board;
mod convert;
mod data;
mod engine;
mod moves;
mod players;
mod threads;
mod tree;
mod vector;

use pyo3::prelude::*;

/// The native half of dragonfish. Import its names from the package.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        board::{Board, encoding, features, terms, variants},
        data::{SelfPlay, SequentialTest, journal_rows},
        engine::{Engine, agent, weights},
        moves::{LegalMoves, Move},
        players::{play_match, serve},
        tree::{PgnReader, Tree},
        vector::VectorEnv,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
