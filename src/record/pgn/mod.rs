//! Games in Portable Game Notation.

pub mod read;
mod tokens;
pub mod write;
