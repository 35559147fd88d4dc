use thiserror::Error;

use super::MAX_LINE_BYTES;

/// A line that is no command: why, and what it was meant to be.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{cause}")]
pub struct Refusal {
    /// What the sender was trying to do.
    pub subject: Subject,
    /// What is wrong with the line.
    pub cause: SyntaxError,
}

/// The kinds of command whose refusal has consequences beyond the error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A `position`: the engine must not go on with the old one.
    Position,
    /// A `go` other than `go perft`: the sender waits for a `bestmove`.
    Search,
    /// A `query`: the sender waits for a `response`.
    Query,
    /// Anything else.
    Other,
}

/// What is wrong with a line.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SyntaxError {
    /// The line is longer than [`MAX_LINE_BYTES`]. Holds its beginning.
    #[error("the line is longer than {MAX_LINE_BYTES} bytes: '{0}...'")]
    TooLong(String),
    /// The line is not UTF-8. Holds it with those bytes escaped.
    #[error("the line is not UTF-8: '{0}'")]
    Encoding(String),
    /// No word of the line is a command.
    #[error("unknown command '{0}'; try 'help'")]
    UnknownCommand(String),
    /// The line would hold this command, were it in lower case.
    #[error("unknown command '{found}'; write '{command}' in lower case")]
    Capitals {
        /// The line.
        found: String,
        /// The command's word.
        command: String,
    },
    /// The line ends too soon.
    #[error("expected {wanted} after '{after}'")]
    Missing {
        /// What should follow.
        wanted: &'static str,
        /// The word that it should follow.
        after: String,
    },
    /// A word does not fit its place.
    #[error("expected {wanted} after '{after}', found '{found}'")]
    Unexpected {
        /// What should follow.
        wanted: &'static str,
        /// The word that it should follow.
        after: String,
        /// The word that stands there.
        found: String,
    },
}
