//! What the tests of all programs share. `mock/main.rs` describes the scripts of the mock engine.

#![allow(unused_imports, reason = "each suite uses a part")]

mod runner;
mod system;

use std::env::consts::EXE_SUFFIX;
use std::time::{Duration, Instant};

pub use runner::{DRAWN, MATE, Match, Output};
pub use system::{exit_status, install, interrupt, interruptible, is_held};

/// The path of a program beside the engine. Cargo's own variable for it has a hyphen, and so never reaches a
/// compiler behind a shell script, as in some cross builds.
macro_rules! program {
    ($name:literal) => {{
        const FOLDER: &str = ENGINE.split_at(ENGINE.len() - "dragonfish".len() - EXE_SUFFIX.len()).0;
        const PATH: [u8; FOLDER.len() + $name.len() + EXE_SUFFIX.len()] = join([FOLDER, $name, EXE_SUFFIX]);
        match str::from_utf8(&PATH) {
            Ok(path) => path,
            Err(_) => unreachable!(),
        }
    }};
}

const fn join<const LENGTH: usize>([first, second, third]: [&str; 3]) -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    let (start, rest) = bytes.split_at_mut(first.len());
    let (middle, end) = rest.split_at_mut(second.len());
    start.copy_from_slice(first.as_bytes());
    middle.copy_from_slice(second.as_bytes());
    end.copy_from_slice(third.as_bytes());
    bytes
}

pub const ENGINE: &str = env!("CARGO_BIN_EXE_dragonfish");
pub const RUNNER: &str = program!("dragonfish-match");
pub const BOARD: &str = program!("dragonfish-board");
pub const MOCK: &str = program!("mock-engine");

/// Waits for something that must happen, however busy the machine is.
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(40);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
