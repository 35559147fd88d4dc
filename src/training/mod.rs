//! Making the engine stronger: self-play, the trainer of networks, and the tuner of the search.
//!
//! | Module | Job |
//! |---|---|
//! | [`data`], [`play`], [`self_play`] | games, and their files |
//! | `corpus`, `samples` | from those to labelled positions |
//! | `start`, `model`, `optimiser` | the first weights, the gradient, and following it |
//! | `policy` | the order of moves |
//! | [`train`] | a whole training |
//! | [`generations`], `progress` | self-play and training in turn |
//! | [`spsa`] | the search's parameters |

mod corpus;
pub mod data;
pub mod generations;
mod model;
mod optimiser;
pub mod play;
mod policy;
mod progress;
mod samples;
pub mod self_play;
pub mod spsa;
mod start;
pub mod train;

use std::io;

use thiserror::Error;

pub use data::DataError;

/// Why self-play or training did not reach its end. The games finished until then are saved.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum TrainingError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("{}: {}", .0.display(), .1)]
    File(std::path::PathBuf, Box<dyn std::error::Error + Send + Sync>),
    #[error("cannot draw a seed: {0}")]
    Seed(io::Error),
    #[error("there are too few games to learn from: at least {0} are needed")]
    TooFewGames(u32),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Write(#[from] crate::host::output::OutputError),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}
