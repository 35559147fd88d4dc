//! Games as data: the tree of moves, a finished game of a match, PGN, EPD and the journal.

pub mod epd;
mod game;
#[cfg(feature = "report")]
pub mod journal;
mod notation;
mod notes;
pub mod pgn;
pub mod review;
mod tags;
#[cfg(feature = "text")]
pub mod text;
mod tree;

pub use game::{Ending, GameRecord, GameResult, MoveLog, NoteError, Thought, Verdict};
pub use notation::{MoveFault, find_move};
pub use notes::{Mark, Notes};
pub use tags::{TagNameError, Tags};
pub use tree::{GameTree, Node, NodeId, Step};
