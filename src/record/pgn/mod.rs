//! Games in Portable Game Notation.

pub mod read;
mod tokens;
#[cfg(feature = "report")]
pub mod write;
