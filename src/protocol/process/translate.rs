//! From the protocol's text to the engine's values, and back.

use std::time::Duration;

use crate::engine::Line;
use crate::game::{Outcome, Score, Side};
use crate::protocol::{Go, Info};
use crate::search::{Clock, Limits};

/// The limits that `go` sets for `side`. Given only the opponent's clock, it takes that for its own.
pub fn limits(go: &Go, side: Side, overhead: Duration) -> Limits {
    let clock = go.time[side].or(go.time[!side]).map(|remaining| Clock {
        remaining,
        increment: go.increment[side].unwrap_or_default(),
        moves_to_go: go.moves_to_go.filter(|&moves| moves > 0),
        overhead,
    });
    Limits { depth: go.depth, nodes: go.nodes, mate: go.mate, move_time: go.move_time, clock }
}

/// The report on one line of a search.
pub fn line_info(line: &Line) -> Info {
    Info {
        depth: Some(line.depth),
        selective_depth: Some(line.selective_depth),
        line_number: Some(line.line_number as u32),
        score: Some(line.score),
        bound: line.bound,
        chances: Some(line.chances),
        nodes: Some(line.nodes),
        nodes_per_second: Some(per_second(line.nodes, line.elapsed)),
        table_permille: Some(line.table_permille),
        time: Some(line.elapsed),
        moves: line.moves.iter().collect(),
    }
}

/// The report that stands for a search in a finished game.
pub fn outcome_info(outcome: Outcome) -> Info {
    let score = match outcome {
        Outcome::Checkmate { .. } => Score::Mate(0),
        Outcome::Draw(_) => Score::Centipawns(0),
    };
    Info { depth: Some(0), score: Some(score), ..Info::default() }
}

/// A rate that stays finite when no time has passed.
pub fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
}
