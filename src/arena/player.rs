//! Who plays: a program, its settings and its limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::clock::TimeControl;
use crate::engine::Engine;
use crate::game::{Basis, Variant};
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

    /// Which evaluation the settings choose, if the engine is Dragonfish.
    pub fn basis(&self, variant: Variant) -> Basis {
        Engine::basis_under(variant, self.options())
    }

    /// Whether the settings make Dragonfish choose its moves by lot.
    pub fn moves_at_random(&self) -> bool {
        self.value_of("Skill Level").is_some_and(|level| level.parse() == Ok(0.0))
    }

    /// Each argument and option that could name a file which the engine reads. Logs are left out.
    pub(super) fn mentions(&self) -> impl Iterator<Item = Mention<'_>> {
        let arguments = self.launch.arguments.iter().map(String::as_str);
        let arguments = arguments.flat_map(|word| [Some(word), word.split_once('=').map(|(_, value)| value)]);
        let options = self.options().filter(|(name, _)| !name.to_ascii_lowercase().contains("log"));
        let directory = self.launch.directory.as_deref().unwrap_or(Path::new(""));
        (arguments.flatten().map(|text| (None, text)))
            .chain(options.map(|(name, text)| (Some(name), text)))
            .filter(|(_, text)| !text.ends_with(".log"))
            .map(|(option, text)| Mention { option, text, path: directory.join(text) })
    }

    fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().filter_map(|setting| match setting {
            Setting::Option { name, value } => Some((name.as_str(), value.as_deref()?)),
            Setting::Line(_) => None,
        })
    }
}

/// A word of a player's set-up, taken as the name of a file.
pub(super) struct Mention<'a> {
    /// The option that has it as its value, unless it is an argument.
    pub option: Option<&'a str>,
    pub text: &'a str,
    pub path: PathBuf,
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
