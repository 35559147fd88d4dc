//! Games in Portable Game Notation.

mod error;
mod grow;
mod numbering;
#[cfg(feature = "report")]
mod played;
pub mod read;
mod tokens;
pub mod write;
