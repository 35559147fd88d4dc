//! Asks any UCI engine about many positions, on all cores: to annotate games, to try a test suite, or
//! to make a book.
//!
//! Each task begins with `ucinewgame` and results are taken in order, so under a limit of nodes or
//! depth the outcome does not depend on the number of cores.

mod analyst;
pub mod annotate;
pub mod book;
mod panel;
pub mod suite;

use std::io;

use thiserror::Error;

pub use panel::Panel;

use crate::arena::openings::BookError;
use crate::arena::referee::Aborted;
use crate::game::Score;
use crate::host::process::ProcessError;
use crate::record::pgn::read::PgnError;

/// Why a job was not finished.
#[derive(Debug, Error)]
pub enum AnalysisError {
    /// It was interrupted, or the engine could not be set up.
    #[error(transparent)]
    Aborted(#[from] Aborted),
    /// The engine failed in the position with this FEN.
    #[error("the engine {fault}, in the position {fen}")]
    Engine {
        /// The position.
        fen: String,
        /// What it did.
        fault: EngineFault,
    },
    /// A game cannot be read.
    #[error(transparent)]
    Pgn(#[from] PgnError),
    /// A game is of another variant than the one that the engine was set to.
    #[error("line {line}: the variant is `{found}`, not `{expected}`; give each variant a file of its own")]
    OtherVariant {
        /// Where the game begins.
        line: usize,
        /// Its variant.
        found: &'static str,
        /// The engine's.
        expected: &'static str,
    },
    /// The line of a suite with this number is faulty, for the reason given.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// The input holds none of what is named.
    #[error("it holds no {0}")]
    Empty(&'static str),
    /// The book to choose from is faulty.
    #[error(transparent)]
    Book(#[from] BookError),
    /// No line of so many plies leads from the start to a quiet, undecided position.
    #[error("no quiet opening of {0} plies was found from this start; try fewer with -openings plies=N")]
    NoOpening(usize),
    /// None of the openings that were tried scores within the range.
    #[error("no opening scores within the range; White's median score in the {tried} tried is {median}")]
    OutOfRange {
        /// How many were tried.
        tried: usize,
        /// White's median score.
        median: Score,
    },
    /// Printing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// How an engine failed.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum EngineFault {
    #[error("gave no move ({0})")]
    Silent(ProcessError),
    #[error("answered '{}', which is no legal move of this variant", .0.escape_debug())]
    Illegal(String),
    #[error("gave no score")]
    Unscored,
}
