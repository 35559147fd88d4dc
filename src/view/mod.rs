//! What a page asks about a game: one [`Handler`] from a request to its answer, with no HTTP, processes
//! or files. It knows a game through [`Presentation`] alone.

mod chaos;
mod dragonchess;
mod error;
mod export;
mod handler;
mod library;
pub(crate) mod position;
pub mod presentation;

pub use error::Refusal;
pub use handler::Handler;
pub use presentation::Presentation;
