//! Games in Portable Game Notation.

pub mod file;
pub mod read;
mod tokens;
pub mod write;
