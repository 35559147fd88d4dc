//! What the programs ask of the operating system: child processes, interrupts, files and the console.

pub mod agent;
pub mod append;
pub mod client;
pub mod console;
pub mod interrupt;
mod last_words;
mod launch;
pub mod meter;
pub mod output;
pub mod process;
mod process_error;
pub mod processors;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
pub mod text;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::{env, io};

use rand::TryRng;
use rand::rngs::SysRng;

/// The `dragonfish` in the directory of this program, even if that was started through a link.
pub fn own_engine() -> io::Result<PathBuf> {
    Ok(env::current_exe()?.canonicalize()?.with_file_name(format!("dragonfish{EXE_SUFFIX}")))
}

/// A seed for a run that was given none: short enough to retype, and exact in every reader of JSON.
pub fn fresh_seed() -> io::Result<u64> {
    Ok(SysRng.try_next_u64().map_err(io::Error::other)? >> 24)
}
