//! `dragonfish-match selfplay` and `train`: from no data to a network.
//!
//! | Module | Job |
//! |---|---|
//! | `data` | the file of games |
//! | `self_play` | filling it |
//! | `samples` | from games to labelled positions |
//! | `model`, `optimiser` | the gradient, and following it |
//! | `train` | a whole training |

mod data;
mod model;
mod optimiser;
mod samples;
pub(crate) mod self_play;
pub(crate) mod train;

use std::io;
use std::path::PathBuf;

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
    #[error("{}: game {} has an illegal move", .0.display(), .1)]
    IllegalGame(PathBuf, u32),
    #[error("there are too few games to learn from: at least {0} are needed")]
    TooFewGames(usize),
    #[error("{} exists and is not a network; name another file with -out", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}
