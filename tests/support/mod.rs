//! What the tests of all programs share. `mock/main.rs` describes the scripts of the mock engine.

#![allow(unused_imports, reason = "each suite uses a part")]

mod runner;
mod system;

use std::time::{Duration, Instant};

pub use runner::{DRAWN, MATE, Match, Output};
pub use system::{exit_status, install, interrupt, interruptible, is_held};

/// The path of one of our programs. A compiler behind a shell script, as in some cross builds for Windows,
/// is given no variable with a hyphen. But the programs lie side by side, and Windows resolves `..` by text.
macro_rules! program {
    ($name:literal) => {{
        #[cfg(windows)]
        let path = concat!(env!("CARGO_BIN_EXE_dragonfish"), r"\..\", $name, ".exe");
        #[cfg(not(windows))]
        let path = env!(concat!("CARGO_BIN_EXE_", $name));
        path
    }};
}

pub const ENGINE: &str = program!("dragonfish");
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
