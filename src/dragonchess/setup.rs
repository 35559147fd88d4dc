//! An arrangement of pieces that has not been checked, and the checks that make it a position.

use super::bitboard::{Bitboard, Stack};
use super::movement::inhabits;
use super::piece::colour;
use super::{Kind, Piece, Position, Square};
use crate::game::{Game, Side};

/// The most pieces that a side can have: as many as it starts with.
pub const MAX_PIECES: usize = 42;

/// What a FEN says, legal or not. It parses from a FEN and displays as one.
///
/// ```
/// use dragonfish::dragonchess::{Kind, Position, Setup, SetupError};
/// use dragonfish::game::Game;
///
/// let mut setup = Setup::from(&Position::start());
/// setup.pieces.retain(|(piece, _)| piece.kind != Kind::Dragon);
/// assert!(Position::try_from(setup.clone()).is_ok());
///
/// setup.pieces.retain(|(piece, _)| piece.kind != Kind::King);
/// assert!(matches!(Position::try_from(setup), Err(SetupError::KingCount { count: 0, .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The pieces, in any order.
    pub pieces: Vec<(Piece, Square)>,
    /// Whose turn it is.
    pub side_to_move: Side,
    /// Plies since the last capture or Warrior move.
    pub ply_clock: u32,
    /// The number of the current move.
    pub move_number: u32,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SetupError {
    #[error("{} has {count} Kings, not one", colour(*side))]
    KingCount { side: Side, count: usize },
    #[error("{} has {count} pieces, more than {MAX_PIECES}", colour(*side))]
    TooManyPieces { side: Side, count: usize },
    #[error("two pieces stand on {square}")]
    SharedSquare { square: Square },
    #[error("the {kind} on {square} can never reach that level")]
    WrongLevel { kind: Kind, square: Square },
    #[error("the Warrior on {square} stands on the first or last rank")]
    WarriorOnEndRank { square: Square },
    #[error("{} is in check but not to move", colour(*side))]
    WaitingSideInCheck { side: Side },
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        let mut taken = Stack::EMPTY;
        for &(Piece { kind, .. }, square) in &setup.pieces {
            if taken.contains(square) {
                return Err(SetupError::SharedSquare { square });
            }
            taken = taken | square.into();
            if !inhabits(kind, square.level()) {
                return Err(SetupError::WrongLevel { kind, square });
            }
            if kind == Kind::Warrior && Bitboard::END_RANKS.contains(square.cell()) {
                return Err(SetupError::WarriorOnEndRank { square });
            }
        }
        for side in Side::BOTH {
            let own = || setup.pieces.iter().filter(|(piece, _)| piece.side == side);
            let count = own().filter(|(piece, _)| piece.kind == Kind::King).count();
            if count != 1 {
                return Err(SetupError::KingCount { side, count });
            }
            let count = own().count();
            if count > MAX_PIECES {
                return Err(SetupError::TooManyPieces { side, count });
            }
        }
        let position = Self::arrange(&setup);
        let side = !setup.side_to_move;
        if position.checkers(side).any() {
            Err(SetupError::WaitingSideInCheck { side })
        } else {
            Ok(position)
        }
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        Self {
            pieces: position.pieces().collect(),
            side_to_move: position.side_to_move(),
            ply_clock: position.ply_clock(),
            move_number: position.move_number(),
        }
    }
}
