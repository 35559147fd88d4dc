//! What a search tells its caller.

use std::time::Duration;

use super::Bound;
use crate::game::{Chances, Score};

/// One line of play, and the work done so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress<M> {
    /// The nominal depth in plies; 0 if nothing was searched.
    pub depth: u32,
    /// The longest line looked at.
    pub selective_depth: u32,
    /// The line's place among the best, from 1.
    pub line_number: usize,
    /// The line's worth, on the scale on which 100 centipawns are an expected result of 75 %.
    pub score: Score,
    /// The same in the evaluation's own centipawns.
    pub own_score: Score,
    /// How likely each result is.
    pub chances: Chances,
    /// Whether the score is exact.
    pub bound: Bound,
    /// Moves made by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// Thousandths of the table that this search has filled.
    pub table_permille: u32,
    /// The line: two moves or more, unless the first ends the game.
    pub moves: Vec<M>,
}

impl<M> Progress<M> {
    /// The same with the moves in another form.
    pub fn with_moves<N>(&self, convert: impl FnMut(&M) -> N) -> Progress<N> {
        let Self {
            depth,
            selective_depth,
            line_number,
            score,
            own_score,
            chances,
            bound,
            nodes,
            elapsed,
            table_permille,
            ..
        } = *self;
        let moves = self.moves.iter().map(convert).collect();
        Progress {
            depth,
            selective_depth,
            line_number,
            score,
            own_score,
            chances,
            bound,
            nodes,
            elapsed,
            table_permille,
            moves,
        }
    }
}

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice<M> {
    /// The move to play.
    pub best: M,
    /// The expected reply.
    pub ponder: Option<M>,
}
