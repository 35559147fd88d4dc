//! Everything that describes a run.

use std::path::PathBuf;

use super::parameter::Wish;
use super::strategy::Settings;
use crate::arena::adjudication::Adjudication;
use crate::arena::openings::Source;
use crate::arena::player::Player;
use crate::protocol::Setting;

/// The candidates play this many pairs for each that measures the mean's progress.
const PAIRS_PER_GAUGE: u64 = 24;

/// A run of the tuner, as its command line describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// The game to play, if not the default one.
    pub variant: Option<String>,
    pub(crate) engine: Player,
    /// A setting of `engine` that only speeds the run up, and is no part of the result.
    pub(crate) incidental: Option<Setting>,
    pub(crate) parameters: Vec<Wish>,
    pub(crate) normalize: bool,
    /// Whether the run goes on although programs or their files have changed.
    pub(crate) upgrade: bool,
    /// The fixed opponents, besides the start.
    pub(crate) opponents: Vec<Player>,
    pub(crate) strategy: Settings,
    pub(crate) generations: u64,
    /// The pairs of games that each candidate plays.
    pub(crate) pairs: u64,
    /// The pairs of games in the final check.
    pub(crate) check_pairs: u64,
    pub(crate) openings: Source,
    pub(crate) adjudication: Adjudication,
    /// Whether the rule for resigning was asked for. If not, a resumed run keeps that of its journal.
    pub(crate) resign_is_given: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) concurrency: usize,
    pub(crate) directory: PathBuf,
}

impl Config {
    /// The pairs that all the candidates of a generation play.
    pub(super) fn selection_pairs(&self) -> u64 {
        self.strategy.population as u64 * self.pairs
    }

    /// The pairs in a generation that measure the mean's progress.
    pub(super) fn gauge_pairs(&self) -> u64 {
        self.selection_pairs().div_ceil(PAIRS_PER_GAUGE)
    }
}
