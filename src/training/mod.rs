//! `dragonfish-match selfplay` and `train`: from no data to a network.
//!
//! | Module | Job |
//! |---|---|
//! | `data` | the file of games |
//! | `self_play` | filling it |
//! | `samples` | from games to labelled positions |
//! | `model`, `optimiser` | the gradient, and following it |
//! | `train` | a whole training |

pub mod data;
mod model;
mod optimiser;
mod samples;
pub mod self_play;
pub(crate) mod train;

use std::io;

use thiserror::Error;

pub use data::DataError;

/// Why self-play or training did not reach its end. The games finished until then are saved.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum TrainingError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("cannot draw a seed: {0}")]
    Seed(io::Error),
    #[error("there are too few games to learn from: at least {0} are needed")]
    TooFewGames(usize),
    #[error(transparent)]
    Write(#[from] crate::host::output::OutputError),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}
