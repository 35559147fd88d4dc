//! Chess with exotic pieces and bosses, as `docs/chaos.md` describes it.
//!
//! All its variants have the same rules, and so the same [`Position`]. They differ in where the game
//! starts, and in the personality that [`Evaluation`] gives Black.
//!
//! ```
//! use dragonfish::chaos::Position;
//! use dragonfish::game::Game;
//!
//! // The Necromancer takes a Knight, which rises as a pawn behind it.
//! let mut position = Position::from_fen("4k3/8/5n2/8/8/2M5/8/4K3 w - - 0 1")?;
//! position.make(position.parse_move("Mxf6")?);
//! assert_eq!(position.fen(), "4k3/8/5M2/8/8/2P5/8/4K3 b - - 0 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacks;
mod board;
mod eval;
mod fen;
mod movegen;
mod moves;
mod notation;
mod piece;
mod position;
mod square;
mod tactics;
mod variants;

pub use eval::Evaluation;
pub use fen::FenError;
pub use moves::Move;
pub use notation::MoveError;
pub use piece::{Kind, Piece};
pub use position::Position;
pub use square::Square;
