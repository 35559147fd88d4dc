//! How much of the clock to spend on a move.

use std::time::Duration;

use super::parameters::{time_effort_base, time_instability_percent, time_target_percent};

/// The moves that the clock is spread over. Games are long, so it never counts down.
const HORIZON: u32 = 45;
/// How many times its target one move may take.
const LONGEST_THINK: u32 = 4;

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// Added after each move.
    pub increment: Duration,
    /// Moves until the clock is refilled, if it ever is.
    pub moves_to_go: Option<u32>,
    /// Lost on each move outside the engine.
    pub overhead: Duration,
}

/// The time allowed for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// What a move of ordinary difficulty should take.
    pub target: Duration,
    /// When the search is cut off.
    pub limit: Duration,
}

impl Clock {
    /// Shares the clock out, never counting on this move's increment.
    pub fn budget(&self) -> Budget {
        let moves = self.moves_to_go.filter(|&moves| moves > 0).map_or(HORIZON, |moves| moves.min(HORIZON));
        let available = self.remaining.saturating_sub(self.overhead);
        let expected = available
            .saturating_add(self.increment.saturating_mul(moves - 1))
            .saturating_sub(self.overhead.saturating_mul(moves - 1));
        // On a very short clock the overhead of all the moves to come would leave nothing.
        let target = expected.max(available / 3) / moves;
        let limit = target.saturating_mul(LONGEST_THINK).min(available / 4 * 3);
        Budget { target: target.min(limit), limit }
    }
}

impl Budget {
    /// Whether to begin no further iteration. A move that has been best for `stable_iterations`
    /// and took most of the effort is an easy one.
    pub(super) fn is_spent(&self, elapsed: Duration, stable_iterations: u32, share_of_effort: f64) -> bool {
        let percent = |value: i32| f64::from(value) / 100.0;
        let instability = 1.0 + percent(time_instability_percent()) / f64::from(1 + stable_iterations);
        let difficulty = percent(time_effort_base()) - share_of_effort;
        elapsed.as_secs_f64()
            >= self.target.as_secs_f64() * percent(time_target_percent()) * instability * difficulty
    }
}
