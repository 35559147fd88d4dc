//! Moves as people write them, which may leave out so much that several fit.

use thiserror::Error;

use crate::game::{Game, Numbering};

/// Why a text names no single move.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum MoveFault {
    /// The rules refuse it, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// Several moves fit. They are given in full, in the numbering of the text.
    #[error("'{text}' fits {}; write the one that is meant", .moves.join(" and "))]
    Ambiguous {
        /// What was written.
        text: String,
        /// What it could mean.
        moves: Vec<String>,
    },
}

/// The one legal move that `text` names, in full or in short, with the levels numbered as we do.
///
/// ```
/// use dragonfish::dragonchess::Position;
/// use dragonfish::game::Game;
/// use dragonfish::record::find_move;
///
/// for text in ["2g22g3", "W2g2-2g3", "W2g3", "W 2g3", "Wg3M"] {
///     assert_eq!(find_move(&Position::start(), text)?.to_string(), "2g22g3");
/// }
/// # Ok::<(), dragonfish::record::MoveFault>(())
/// ```
pub fn find_move<G: Game>(position: &G, text: &str) -> Result<G::Move, MoveFault> {
    Notation::Published(Numbering::Upward).find(position, text)
}

/// A way to read the moves of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// Only what we write ourselves.
    Own,
    Published(Numbering),
}

impl Notation {
    pub fn find<G: Game>(self, position: &G, text: &str) -> Result<G::Move, MoveFault> {
        let refuse = |error: G::MoveError| MoveFault::Refused(error.to_string());
        let Self::Published(numbering) = self else { return position.parse_move(text).map_err(refuse) };
        match position.fitting_moves(text, numbering).map_err(refuse)?[..] {
            [only] => Ok(only),
            ref several => {
                let mut moves: Vec<_> =
                    several.iter().map(|&legal| position.readable_in(legal, numbering)).collect();
                moves.sort();
                Err(MoveFault::Ambiguous { text: text.to_owned(), moves })
            }
        }
    }
}
