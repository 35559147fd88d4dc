//! Everything that describes a match.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::adjudication::Adjudication;
use super::openings::Source;
use super::player::Player;
use super::schedule::{Format, Plan};
use super::trace::DebugLog;
use crate::host::own_engine;
use crate::stats::Sprt;

/// What shapes a player's games, for a journal's header. Stored journals rely on the names.
pub fn identity(Player { launch, settings, limits, ponder, .. }: &Player) -> Value {
    // Our own engine lies elsewhere on each machine that plays a shard.
    let command = Some(&launch.program).filter(|&program| Some(program) != own_engine().ok().as_ref());
    json!({
        "command": command.map(|path| path.to_string_lossy()),
        "arguments": launch.arguments,
        "directory": launch.directory.as_ref().map(|path| path.to_string_lossy()),
        "settings": settings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "time_control": limits.control.to_string(),
        "nodes": limits.nodes,
        "depth": limits.depth,
        "ponder": ponder,
    })
}

/// A match or tournament.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// The game to play, if not the default one.
    pub variant: Option<String>,
    /// The contestants. One without a name takes its engine's.
    pub players: Vec<Player>,
    /// Who plays whom.
    pub plan: Plan,
    /// How games begin.
    pub openings: Source,
    /// When games end early.
    pub adjudication: Adjudication,
    /// The test that ends the match.
    pub sprt: Option<Sprt>,
    /// The seed; without one, it is the journal's or a fresh one.
    pub seed: Option<u64>,
    /// How many games are played at a time.
    pub concurrency: usize,
    /// The processors that the games share out among them; if none, the system chooses.
    pub processors: Vec<usize>,
    /// Whether every game has its colours the other way round. Not for a Swiss, which chooses them itself.
    pub reversed: bool,
    /// Whether the match goes on after an engine has disconnected or stalled.
    pub recovers: bool,
    /// Whether the journal goes on although programs or their files have changed.
    pub upgrade: bool,
    /// The pause after each game.
    pub wait: Duration,
    /// What is written, and where.
    pub output: Output,
}

/// The files and extra lines of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The journal.
    pub journal: Option<PathBuf>,
    /// The PGN file.
    pub pgn: Option<PgnOutput>,
    /// The file of each game's last position, and whether what it holds is kept.
    pub epd: Option<(PathBuf, bool)>,
    /// PGN's `Event` tag.
    pub event: Option<String>,
    /// PGN's `Site` tag.
    pub site: Option<String>,
    /// Where the dialogue with the engines goes.
    pub debug: Option<DebugLog>,
    /// After how many games the ratings are printed again; zero for only at the end.
    pub rating_interval: u64,
    /// After how many games the score is printed again; zero for only with the ratings.
    pub score_interval: u64,
    /// Whether the ratings are also printed in fastchess's words.
    pub as_fastchess: bool,
}

/// How games are saved as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PgnOutput {
    /// The file.
    pub path: PathBuf,
    /// Whether what it holds is kept.
    pub append: bool,
    /// Whether moves go without comments.
    pub minimal: bool,
}

impl Config {
    /// The settings that shape the games, for the journal's header. Stored journals rely on the names.
    pub(super) fn identity(&self, variant: &str, openings: Value) -> Value {
        let Plan { format, rounds, games, repeat, swap, .. } = self.plan;
        let (tournament, seeds) = match format {
            Format::RoundRobin => ("roundrobin", None),
            Format::Gauntlet { seeds } => ("gauntlet", Some(seeds)),
            Format::Swiss => ("swiss", None),
        };
        json!({
            "variant": variant,
            "engines": self.players.iter().map(identity).collect::<Vec<_>>(),
            "tournament": tournament,
            "seeds": seeds,
            "rounds": rounds,
            "games": games,
            "repeat": repeat,
            "swap": swap,
            "reverse": self.reversed.then_some(true),
            "openings": openings,
            "adjudication": self.adjudication,
        })
    }
}
