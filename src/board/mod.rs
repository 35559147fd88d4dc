//! The board in the browser: a server on loopback, and the page that it carries.
//!
//! The page keeps the game and sends it whole with each request. The server passes questions about it
//! to [`crate::view`], and speaks UCI to the engines.

mod assets;
mod config;
mod error;
mod http;
mod roster;
mod search;
mod seats;
mod server;

use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;

pub use config::Config;
pub use error::StartError;
pub use server::Server;

/// A random number that fits a UCI spin option.
fn fresh_number() -> u32 {
    UnwrapErr(SysRng).random_range(0..=i32::MAX as u32)
}
