//! A fixed workload, whose node count is a fingerprint of the search.

use std::time::Duration;

use super::{Instant, Limits, Request, Searcher, Signals};
use crate::game::{Evaluator, Game, Tactics, Timeline};

/// The depth of the standard benchmark.
pub const BENCH_DEPTH: u32 = 11;

/// The work that a benchmark did.
#[derive(Clone, Copy, Debug)]
pub struct Bench {
    /// The same on every machine.
    pub nodes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// Searches the game's benchmark positions to `depth`, on one thread, with default settings.
pub fn bench<E: Evaluator>(depth: u32) -> Bench {
    let mut searcher = Searcher::new(E::default());
    let request =
        Request { limits: Limits { depth: Some(depth), ..Limits::default() }, ..Request::default() };
    let mut total = Bench { nodes: 0, elapsed: Duration::ZERO };
    for fen in E::Game::BENCH_POSITIONS {
        let game = Timeline::new(E::Game::from_fen(fen).expect("the benchmark's positions are legal"));
        searcher.clear();
        let (began, mut nodes) = (Instant::now(), 0);
        searcher.search(&game, &request, &Signals::new(false), |progress| nodes = progress.nodes);
        total.nodes += nodes;
        total.elapsed += began.elapsed();
    }
    total
}
