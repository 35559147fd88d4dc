//! Why PGN is refused, and the limits beyond which it is.

use thiserror::Error;

use crate::record::MoveFault;

/// The tag that settles the numbering, by naming level 1.
pub const LEVEL_TAG: &str = "Level1";
/// The most moves in one game, with those of its variations.
pub const MAX_MOVES: usize = 200_000;
/// The most tags of one game.
pub const MAX_TAGS: usize = 1000;

/// Why PGN was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {fault}")]
pub struct PgnError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a piece of PGN.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Fault {
    /// A `[` begins something other than a tag.
    #[error("a tag must have the form [Name \"value\"]")]
    Tag,
    /// A `{` lacks its `}`.
    #[error("a comment is opened with {{ and not closed")]
    OpenComment,
    /// A `(` lacks its `)`, or the reverse.
    #[error("the parentheses of a variation do not match")]
    Variation,
    /// A variation follows no move that it could replace.
    #[error("a variation must follow the move that it replaces")]
    Stray,
    /// The `Variant` tag names another game.
    #[error("the variant is `{found}`, not `{expected}`")]
    Variant {
        /// The tag's value.
        found: String,
        /// The game being read.
        expected: &'static str,
    },
    /// The rules refuse the `FEN` tag, for the reason given.
    #[error("the FEN tag is refused: {0}")]
    Fen(String),
    /// The rules refuse the move on this ply, for the reason given.
    #[error("ply {0}: {1}")]
    Move(usize, MoveFault),
    /// The game is legal under both numberings of the levels, with different moves.
    #[error(
        "the moves can be read with the sky as level 1 or as level 3; \
         add the tag [{LEVEL_TAG} \"sky\"] or [{LEVEL_TAG} \"underworld\"]"
    )]
    Numbering,
    /// The tag that names level 1 has another value.
    #[error("the tag {LEVEL_TAG} takes `sky` or `underworld`")]
    LevelTag,
    /// The game has this fault under Jackman's numbering, and an earlier one under ours.
    #[error("{0} (the game was read with the sky as level 1)")]
    Downward(Box<Fault>),
    /// A side passes on this ply, where that cannot be followed.
    #[error("ply {0}: a null move cannot be played here")]
    Pass(usize),
    /// The game is beyond [`MAX_MOVES`] or [`MAX_TAGS`].
    #[error("a game may have at most {MAX_MOVES} moves and {MAX_TAGS} tags")]
    TooLarge,
}

impl Fault {
    pub(super) fn at(self, line: usize) -> PgnError {
        PgnError { line, fault: self }
    }
}
