//! The module `dragonfish._native`, which converts between Python's values and the library's.

mod agents;
mod arrays;
mod board;
mod convert;
mod data;
mod engine;
mod features;
mod moves;
mod players;
mod positions;
mod sequential;
mod threads;
mod tree;
mod variants;
mod vector;

use pyo3::prelude::*;

/// The native half of dragonfish. Import its names from the package.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        agents::{agent, save_agent, weights},
        board::Board,
        data::{SelfPlay, journal_rows},
        engine::Engine,
        features::{features, terms},
        moves::{LegalMoves, Move},
        players::{play_match, serve},
        sequential::SequentialTest,
        tree::{PgnReader, Tree},
        variants::{encoding, variants},
        vector::VectorEnv,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
