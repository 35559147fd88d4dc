//! A score as the page keeps it.

use serde::{Deserialize, Serialize};

use crate::game::{Score, Side};

const MATE: i32 = 1_000_000;
const LONGEST_MATE: i32 = 10_000;

/// Centipawns for the side that moves first. A mate in n moves lies n inside ±[`MATE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead(i32);

impl Lead {
    /// The score that `side` has.
    pub fn new(score: Score, side: Side) -> Self {
        let own = match score {
            Score::Centipawns(centipawns) => centipawns.clamp(LONGEST_MATE - MATE, MATE - LONGEST_MATE),
            Score::Mate(moves @ 1..) => MATE - moves.min(LONGEST_MATE - 1),
            Score::Mate(moves) => -MATE - moves.max(1 - LONGEST_MATE),
        };
        Self(own * side.sign())
    }

    /// The score with which `mover` chose a move, as it stands after that move.
    pub fn after_move(score: Score, mover: Side) -> Self {
        let is_nearer = matches!(score, Score::Mate(1..));
        Self(Self::new(score, mover).0 + i32::from(is_nearer) * mover.sign())
    }

    /// The score for `side`.
    pub fn score(self, side: Side) -> Score {
        match self.0.clamp(-MATE, MATE) * side.sign() {
            own if own.abs() > MATE - LONGEST_MATE => Score::Mate(own.signum() * MATE - own),
            own => Score::Centipawns(own),
        }
    }
}
