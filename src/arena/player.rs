//! Who plays: a program, its settings and its limits.

use std::time::Duration;

use super::clock::TimeControl;
use crate::host::process::Launch;
use crate::protocol::{Setting, values_of};

/// One contestant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The name in results.
    pub name: String,
    /// How its engine is started.
    pub launch: Launch,
    /// What the engine is told after the handshake, in order.
    pub settings: Vec<Setting>,
    /// How long it may think.
    pub limits: Limits,
    /// Whether it thinks on the opponent's time.
    pub ponder: bool,
    /// Whether each game gets a fresh process.
    pub restart: bool,
}

impl Player {
    /// A player with no settings.
    pub fn new(name: impl Into<String>, launch: Launch, limits: Limits) -> Self {
        Self { name: name.into(), launch, settings: Vec::new(), limits, ponder: false, restart: false }
    }

    /// The value that the settings leave an option with.
    pub fn value_of(&self, option: &str) -> Option<&str> {
        values_of(&self.settings, option).last()
    }

    /// Whether one of the settings is for this option.
    pub fn sets(&self, option: &str) -> bool {
        self.value_of(option).is_some()
    }
}

/// What ends a player's searches, and how long the runner waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Its clock.
    pub control: TimeControl,
    /// By how much a move may overstep the clock.
    pub margin: Duration,
    /// The most nodes a move.
    pub nodes: Option<u64>,
    /// The greatest depth a move.
    pub depth: Option<u32>,
    /// The longest wait for any answer that no clock limits, in place of the defaults.
    pub timeout: Option<Duration>,
}

impl Limits {
    /// The longest wait for `uciok`.
    pub fn handshake_timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(10))
    }

    /// The longest wait for `readyok`, and for a move without a clock.
    pub fn answer_timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(60))
    }
}

impl Default for Limits {
    /// No limit on the search, and a margin that absorbs the delays of a busy machine.
    fn default() -> Self {
        let margin = Duration::from_millis(100);
        Self { control: TimeControl::Unlimited, margin, nodes: None, depth: None, timeout: None }
    }
}
