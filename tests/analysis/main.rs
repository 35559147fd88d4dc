//! `analyse`, `suite` and `book`, through the runner's binary.

mod analyse;
mod book;
mod suite;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "each suite uses a part")]
mod support;

use support::{MOCK, Match};

/// A command whose engine is a mock with this script.
fn with_mock(command: &str, script: &str) -> Match {
    Match::new(command).word("-each").word(format!("cmd={MOCK}")).word(format!("arg={script}"))
}
