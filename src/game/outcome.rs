use super::Side;

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no legal move.
    Checkmate {
        /// The side that gave mate.
        winner: Side,
    },
    /// Neither side wins.
    Draw(DrawReason),
}

/// The rule that draws a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawReason {
    /// The side to move is not in check and has no legal move.
    Stalemate,
    /// The position stands for the third time with the same side to move.
    Repetition,
    /// [`PLY_CLOCK_LIMIT`](super::PLY_CLOCK_LIMIT) plies have passed without a capture or pawn move.
    PlyClock,
    /// Too little is left on the board.
    InsufficientMaterial,
}
