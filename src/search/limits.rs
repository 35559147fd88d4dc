//! What a search is asked for.

use std::time::Duration;

use super::{Clock, MAX_SKILL};

/// When a search ends: at the first of these that it reaches. With none it runs until stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Plies of nominal depth.
    pub depth: Option<u32>,
    /// Moves made.
    pub nodes: Option<u64>,
    /// Until a mate in at most this many moves is found, or proved not to exist.
    pub mate: Option<u32>,
    /// A fixed time.
    pub move_time: Option<Duration>,
    /// A share of the mover's clock.
    pub clock: Option<Clock>,
}

/// A search's limits and manner.
#[derive(Clone, Debug)]
pub struct Request<M> {
    /// When to end.
    pub limits: Limits,
    /// The legal moves to choose among; empty for all.
    pub root_moves: Vec<M>,
    /// How many of the best lines to report.
    pub lines: usize,
    /// From 0, which plays at random, to [`MAX_SKILL`].
    pub skill: u8,
    /// The chance, from 0 to 1, that the move is one of the next skill level.
    pub excess_skill: f64,
}

impl<M> Default for Request<M> {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            root_moves: Vec::new(),
            lines: 1,
            skill: MAX_SKILL,
            excess_skill: 0.0,
        }
    }
}
