//! The board in the browser: a server on loopback, and the page that it carries.
//!
//! The page keeps the game and sends it whole with each request. The server supplies the rules, reads
//! and writes PGN, and speaks UCI to the engines. It knows a game through [`Presentation`] alone.

mod assets;
mod chaos;
mod config;
mod dragonchess;
mod error;
mod export;
mod http;
mod library;
mod position;
pub mod presentation;
mod roster;
mod search;
mod seats;
mod server;

use rand::rngs::OsRng;
use rand::{Rng, TryRngCore};

pub use config::Config;
pub use error::StartError;
pub use presentation::Presentation;
pub use server::Server;

/// A random number that fits a UCI spin option.
fn fresh_number() -> u32 {
    OsRng.unwrap_err().random_range(0..=i32::MAX as u32)
}
