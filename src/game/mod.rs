//! What the rest of the crate knows about a game.
//!
//! The protocol and the runner see a game through [`Game`] alone. The search also asks for the
//! hints of [`Tactics`] and the judgement of an [`Evaluator`].

mod evaluator;
mod keys;
mod numbering;
mod outcome;
mod perft;
mod scale;
mod score;
mod side;
mod tactics;
mod timeline;
mod variant;

use std::error::Error;
use std::fmt::{Debug, Display};

pub use evaluator::{Basis, Evaluator, Parameter, Switch};
pub(crate) use keys::{short_hash, split_mix};
pub use numbering::Numbering;
pub use outcome::{DrawReason, Outcome};
pub(crate) use perft::divide;
pub use perft::perft;
pub use scale::{Chances, Scale};
pub use score::{Bound, Score};
pub use side::Side;
pub use tactics::{Hint, PackedMove, RESEMBLANCES, Tactics};
pub use timeline::Timeline;
pub use variant::Variant;

/// Plies without a capture or pawn move after which a game is drawn.
pub const PLY_CLOCK_LIMIT: u32 = 100;

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// Every legal move.
    All,
    /// The moves that change the material: captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// A legal position of a two-player game. `Display` draws it for a terminal.
pub trait Game: Clone + Display + Send + Sync + 'static {
    /// The ways to play it, the usual one first.
    const VARIANTS: &'static [Variant];
    /// Whether an engine still moves in a drawn game, as in chess, where the GUI calls draws.
    const GUI_CALLS_DRAWS: bool;

    /// A legal move. `Display` writes it as the protocol does.
    type Move: Copy + Eq + Debug + Display + Send + Sync;
    /// What [`Game::unmake`] needs to take a move back.
    type Undo;
    /// Why a FEN was refused.
    type FenError: Error + Send + Sync + 'static;
    /// Why a move was refused. The message quotes the move.
    type MoveError: Error + Send + Sync + 'static;

    /// Reads and validates a FEN.
    fn from_fen(fen: &str) -> Result<Self, Self::FenError>;
    /// Writes the position as a FEN of six fields.
    fn fen(&self) -> String;
    /// Finds the legal move that `text` names, in the protocol's or the readable notation.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Self::MoveError>;
    /// The legal moves that `text` could name in any notation that people use: at least one.
    fn fitting_moves(&self, text: &str, _: Numbering) -> Result<Vec<Self::Move>, Self::MoveError> {
        Ok(vec![self.parse_move(&text.replace(char::is_whitespace, ""))?])
    }
    /// Writes a legal move for people and PGN, with its mark for check or mate.
    fn readable(&self, legal: Self::Move) -> String;
    /// The same, for a reader who numbers the levels in this way.
    fn readable_in(&self, legal: Self::Move, _: Numbering) -> String {
        self.readable(legal)
    }

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;
    /// A hash of the pieces and the side to move.
    fn key(&self) -> u64;
    /// Plies since the last capture or pawn move.
    fn ply_clock(&self) -> u32;
    /// The number of the current move, which rises after Black's turn.
    fn move_number(&self) -> u32;
    /// Whether the side to move is in check.
    fn in_check(&self) -> bool;
    /// Whether the rules call a draw for lack of material.
    fn lacks_material(&self) -> bool;
    /// Whether a side has more than its King, without which it cannot win on time.
    fn can_mate(&self, side: Side) -> bool;

    /// Appends the selected legal moves, always in the same order.
    fn generate(&self, selection: Selection, moves: &mut Vec<Self::Move>);
    /// The number of legal moves, found without listing them.
    fn count_moves(&self) -> usize;
    /// Plays a move that is legal in this position.
    fn make(&mut self, legal: Self::Move) -> Self::Undo;
    /// Takes back the latest move.
    fn unmake(&mut self, undo: Self::Undo);
    /// The position after a null move, which gives the turn away; `None` in check.
    fn after_pass(&self) -> Option<Self>;

    /// The position in which the usual variant begins.
    fn start() -> Self {
        Self::VARIANTS[0].start_position()
    }

    /// Every legal move.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.generate(Selection::All, &mut moves);
        moves
    }
}
