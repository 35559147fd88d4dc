//! Why the engine refused something.

use std::error::Error;
use std::path::PathBuf;

use crate::search::{TableError, ThreadsError};

/// Why an option keeps its value.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum OptionError {
    #[error("unknown option '{0}'")]
    Unknown(String),
    #[error("expected 'value' after '{name}', found '{found}'")]
    NoKeyword { name: &'static str, found: String },
    #[error("option {name} needs a value: {wanted}")]
    Missing { name: &'static str, wanted: String },
    #[error("option {name} takes {wanted}, not '{found}'")]
    Invalid { name: &'static str, wanted: String, found: String },
    #[error("option Hash: {0}")]
    Table(#[from] TableError),
    #[error("option Threads: {0}")]
    Threads(#[from] ThreadsError),
    #[error("option {option}: cannot use '{}': {cause}", path.display())]
    File { option: &'static str, path: PathBuf, cause: Box<dyn Error + Send + Sync> },
}

/// Why a position was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum PositionError {
    #[error("bad FEN: {0}")]
    Fen(String),
    #[error("move {place} of the position: {cause}")]
    Move { place: usize, cause: String },
    #[error("{cause}; for {variant}, set UCI_Variant or start with --variant {variant}")]
    OtherGame { cause: Box<Self>, variant: &'static str },
    #[error("the position is of another game than {0}")]
    Rules(&'static str),
}

/// A search was to choose among moves of which one is not legal.
#[derive(Clone, Debug, thiserror::Error)]
#[error("searchmoves: {0}")]
pub struct SearchMoveError(pub(super) String);
