//! How the dialogue with a child process fails, on every system.

use std::io;
use std::process::ExitStatus;

use thiserror::Error;

use super::last_words::LastWords;

/// Why a line could not be sent or received.
#[derive(Debug, Error)]
pub enum ProcessError {
    /// The deadline passed.
    #[error("it did not answer in time")]
    Timeout,
    /// The process closed a pipe, and has been ended.
    #[error("it ended ({0}){1}")]
    Ended(ExitStatus, LastWords),
    /// The [`Interrupt`](super::interrupt::Interrupt) was triggered.
    #[error("interrupted")]
    Interrupted,
    /// The system refused an operation on a pipe.
    #[error("{0}")]
    Io(#[from] io::Error),
}
