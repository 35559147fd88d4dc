//! Why the server cannot start, and why it refuses a request.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use crate::host::agent::AgentError;
use crate::host::client::ClientError;
use crate::view;

/// Why the server could not start.
#[derive(Debug, Error)]
pub enum StartError {
    /// The port is taken or forbidden.
    #[error("cannot listen on port {0}: {1}")]
    Port(u16, io::Error),
    /// An engine failed its handshake.
    #[error("engine {}: {}", .0.display(), .1)]
    Engine(PathBuf, ClientError),
    /// An agent could not be loaded.
    #[error("agent {0}: {1}")]
    Agent(String, AgentError),
    /// The system refused something else.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a request was refused. The page shows the message.
#[derive(Debug, Error)]
pub enum Refusal {
    #[error("only the board's own page may use this server")]
    Foreign,
    #[error("there is no such page")]
    NotFound,
    #[error("the limit is {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the request was cut short: {0}")]
    Io(#[from] io::Error),
    #[error("the request is malformed: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a body needs a Content-Length")]
    Length,
    #[error(transparent)]
    View(#[from] view::Refusal),
    #[error("the board was started with no {0} called '{1}'")]
    Unknown(&'static str, String),
    #[error("the engine has no number or switch called '{0}'")]
    Option(String),
    #[error("{0} searches are running already")]
    Busy(usize),
}

impl Refusal {
    /// The HTTP status.
    pub fn status(&self) -> u16 {
        match self {
            Self::Foreign => 403,
            Self::NotFound => 404,
            Self::Length => 411,
            Self::View(refusal) => refusal.status(),
            Self::TooLarge(_) => 413,
            Self::Busy(_) => 429,
            _ => 400,
        }
    }
}
