//! Everything that describes a run.

use std::path::PathBuf;

use super::parameter::Wish;
use super::strategy::Settings;
use crate::arena::adjudication::Adjudication;
use crate::arena::player::Player;
use crate::protocol::Setting;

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
    pub(crate) opening_plies: usize,
    pub(crate) adjudication: Adjudication,
    pub(crate) seed: Option<u64>,
    pub(crate) concurrency: usize,
    pub(crate) directory: PathBuf,
}
