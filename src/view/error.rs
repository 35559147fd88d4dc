//! Why a request is refused.

use thiserror::Error;

use crate::catalogue::UnknownVariant;
use crate::engine::OptionError;
use crate::protocol::agent::LineError;
use crate::record::TagNameError;
use crate::record::pgn::read::PgnError;

/// Why a request was refused. The page shows the message.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("the request is malformed: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    #[error("the FEN is refused: {0}")]
    Fen(String),
    #[error("ply {0}: {1}")]
    Move(usize, String),
    /// The rules refuse a position or move that a person has entered.
    #[error("{0}")]
    Illegal(String),
    #[error("a game may have at most {0} plies")]
    TooLong(usize),
    #[error(transparent)]
    Pgn(#[from] PgnError),
    #[error("it holds no game")]
    NoGames,
    #[error("a file may hold at most {0} games")]
    TooManyGames(usize),
    #[error("that file is no longer open")]
    Closed,
    #[error(transparent)]
    TagName(#[from] TagNameError),
    #[error(transparent)]
    Agent(#[from] LineError),
    #[error(transparent)]
    Option(#[from] OptionError),
}

impl Refusal {
    /// The status, as in HTTP.
    pub fn status(&self) -> u16 {
        match self {
            Self::NotFound(_) => 404,
            Self::Closed => 410,
            _ => 400,
        }
    }
}
