//! Why a request is refused.

use thiserror::Error;

use crate::record::pgn::read::PgnError;

/// Why a request was refused. The page shows the message.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("there is no such page")]
    NotFound,
    #[error("the request is malformed: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the FEN is refused: {0}")]
    Fen(String),
    #[error("ply {0}: {1}")]
    Move(usize, String),
    #[error("a game may have at most {0} plies")]
    TooLong(usize),
    #[error(transparent)]
    Pgn(#[from] PgnError),
    #[error("this is a game of {0}; start the board with --variant {0}")]
    OtherVariant(&'static str),
    #[error("it holds no game")]
    NoGames,
    #[error("a file may hold at most {0} games")]
    TooManyGames(usize),
    #[error("that file is no longer open")]
    Closed,
    #[error("'{0}' is not the name of a PGN tag")]
    TagName(String),
}
