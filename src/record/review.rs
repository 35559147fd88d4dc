//! How bad a move was, by what it cost in expected result.

use std::fmt;

use super::Mark;
use crate::game::Score;

/// The points that the side with this score can expect, from 0 to 1. As on Stockfish's scale,
/// 100 centipawns are 0.75.
pub fn expected_result(score: Score) -> f64 {
    match score {
        Score::Centipawns(centipawns) => 1.0 / (1.0 + 3_f64.powf(-f64::from(centipawns) / 100.0)),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}

/// A move that gave much away. `Display` writes its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    /// `?!`: it lost 0.1 points or more.
    Inaccuracy,
    /// `?`: it lost 0.2 or more.
    Mistake,
    /// `??`: it lost 0.3 or more.
    Blunder,
}

impl Judgement {
    /// Every judgement, the mildest first.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a move by the scores of the positions before and after it, each for the side to move
    /// there. Scores are noisy, so the caller should pass over a move that the engine itself chose.
    ///
    /// ```
    /// use dragonfish::game::Score::Centipawns;
    /// use dragonfish::record::review::Judgement;
    ///
    /// assert_eq!(Judgement::of(Centipawns(0), Centipawns(100)), Some(Judgement::Mistake));
    /// assert_eq!(Judgement::of(Centipawns(900), Centipawns(-600)), None);
    /// ```
    pub fn of(before: Score, after: Score) -> Option<Self> {
        let loss = expected_result(before) - (1.0 - expected_result(after));
        Self::ALL.into_iter().rfind(|&judgement| loss >= [0.1, 0.2, 0.3][judgement as usize])
    }

    /// Its mark in PGN.
    pub fn mark(self) -> Mark {
        [Mark::DUBIOUS, Mark::MISTAKE, Mark::BLUNDER][self as usize]
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
