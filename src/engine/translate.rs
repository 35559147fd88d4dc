//! From the protocol's text to the values of the rules and the search, and back.

use std::time::Duration;

use thiserror::Error;

use crate::game::{Game, Outcome, Score, Side, Timeline};
use crate::protocol::{self, Go, Info, MoveList, SyntaxError};
use crate::search::{self, Clock, Limits, Progress};

/// Why a `position` was refused. It is kept, to be repeated, until one is accepted.
#[derive(Clone, Debug, Error)]
pub enum PositionError {
    #[error(transparent)]
    Syntax(SyntaxError),
    #[error("bad FEN: {0}")]
    Fen(String),
    #[error("move {place} of the position: {cause}")]
    Move { place: usize, cause: String },
}

/// Plays through a `position` command.
pub fn timeline<G: Game>(fen: &str, moves: &MoveList) -> Result<Timeline<G>, PositionError> {
    let mut game = Timeline::new(G::from_fen(fen).map_err(|error| PositionError::Fen(error.to_string()))?);
    for (text, place) in moves.iter().zip(1..) {
        let legal = game.position().parse_move(text);
        game.play(legal.map_err(|error| PositionError::Move { place, cause: error.to_string() })?);
    }
    Ok(game)
}

/// The moves that `searchmoves` names, each once.
pub fn root_moves<G: Game>(position: &G, texts: &MoveList) -> Result<Vec<G::Move>, G::MoveError> {
    let mut moves = Vec::new();
    for text in texts.iter() {
        let legal = position.parse_move(text)?;
        if !moves.contains(&legal) {
            moves.push(legal);
        }
    }
    Ok(moves)
}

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
pub fn progress_info<M: std::fmt::Display>(progress: &Progress<M>) -> Info {
    Info {
        depth: Some(progress.depth),
        selective_depth: Some(progress.selective_depth),
        line_number: Some(progress.line_number as u32),
        score: Some(progress.score),
        bound: match progress.bound {
            search::Bound::Exact => protocol::Bound::Exact,
            search::Bound::Lower => protocol::Bound::Lower,
            search::Bound::Upper => protocol::Bound::Upper,
        },
        nodes: Some(progress.nodes),
        nodes_per_second: Some(per_second(progress.nodes, progress.elapsed)),
        table_permille: Some(progress.table_permille),
        time: Some(progress.elapsed),
        moves: progress.moves.iter().collect(),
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
