//! The rules of Dragonchess, and its evaluations.
//!
//! [`Position`] is always legal and implements [`Game`](crate::game::Game). Gold is
//! [`Side::White`](crate::game::Side) and Scarlet is `Side::Black`.
//!
//! ```
//! use dragonfish::dragonchess::{Kind, Position};
//! use dragonfish::game::Game;
//!
//! let mut position = Position::start();
//! assert_eq!(position.legal_moves().len(), 90);
//!
//! for text in ["3g13a7", "3g83a2"] {
//!     position.make(position.parse_move(text)?);
//! }
//! // The Dragon takes the Oliphant below it and stays where it is.
//! let strike = position.parse_move("3a72a8")?;
//! assert_eq!(position.readable(strike), "R3a7x2a8");
//! assert_eq!(strike.victim(), Some(Kind::Oliphant));
//! assert!(strike.is_from_afar());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod movement;
#[macro_use]
mod squares;

mod attacks;
mod bench;
mod bitboard;
mod eval;
mod fen;
mod geometry;
mod hybrid;
mod movegen;
mod moves;
pub mod network;
mod notation;
mod piece;
mod position;
mod published;
mod reach;
mod setup;
mod square;
mod tactics;
mod zobrist;

pub use eval::{Classical, transferred_value};
pub use fen::{FenError, START_FEN};
pub use hybrid::Hybrid;
pub use moves::{Change, Move};
pub use notation::MoveError;
pub use piece::{Kind, Piece};
pub use position::{Position, Undo};
pub use setup::{MAX_PIECES, Setup, SetupError};
pub use square::{Cell, Level, Square, SquareError};
