//! Games as data: a finished game, PGN and the journal.

mod game;
#[cfg(feature = "report")]
pub mod journal;
pub mod pgn;

pub use game::{Ending, GameRecord, GameResult, MoveLog, NoteError, Thought, Verdict};
