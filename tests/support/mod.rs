//! What the tests of all programs share. `mock/main.rs` describes the scripts of the mock engine.

#![allow(unused_imports, reason = "each suite uses a part")]

mod runner;
mod system;

use std::time::{Duration, Instant};

pub use runner::{DRAWN, MATE, Match, Output};
pub use system::{exit_status, install, interrupt, interruptible, is_held};

pub const RUNNER: &str = env!("CARGO_BIN_EXE_dragonfish-match");
pub const ENGINE: &str = env!("CARGO_BIN_EXE_dragonfish");
pub const MOCK: &str = env!("CARGO_BIN_EXE_mock-engine");

/// Waits for something that must happen, however busy the machine is.
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(40);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
