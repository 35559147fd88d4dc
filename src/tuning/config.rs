//! Everything that describes a run.

use std::path::PathBuf;

use super::parameter::Wish;
use super::strategy::Settings;
use crate::arena::adjudication::Adjudication;
use crate::arena::player::{Player, Setting};

/// A run of the tuner, as [`cli::parse`](super::cli::parse) reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// The game to play, if not the default one.
    pub variant: Option<String>,
    pub(super) engine: Player,
    /// A setting of `engine` that only speeds the run up, and is no part of the result.
    pub(super) incidental: Option<Setting>,
    pub(super) parameters: Vec<Wish>,
    pub(super) normalize: bool,
    /// The fixed opponents, besides the start.
    pub(super) opponents: Vec<Player>,
    pub(super) strategy: Settings,
    pub(super) generations: u64,
    /// The pairs of games that each candidate plays.
    pub(super) pairs: u64,
    /// The pairs of games in the final check.
    pub(super) check_pairs: u64,
    pub(super) opening_plies: usize,
    pub(super) adjudication: Adjudication,
    pub(super) seed: Option<u64>,
    pub(super) concurrency: usize,
    pub(super) directory: PathBuf,
}
