use std::fmt;

/// An engine's opinion of a position, for the side to move. `Display` writes it as UCI does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An advantage in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in this many moves: positive if the side to move gives it, zero if it is mated already.
    Mate(i32),
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(centipawns) => write!(formatter, "cp {centipawns}"),
            Self::Mate(moves) => write!(formatter, "mate {moves}"),
        }
    }
}

/// How a reported score relates to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// It is the true score.
    #[default]
    Exact = 3,
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
}
