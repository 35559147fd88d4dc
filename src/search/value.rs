//! The search's scale: centipawns in the middle, and mates by their distance at both ends.

pub use crate::game::Bound;
use crate::game::Score;

pub type Value = i32;

/// The longest line that the search follows.
pub const MAX_PLY: usize = 128;
pub const DRAW: Value = 0;
pub const INFINITE: Value = MATE + 1;
const MATE: Value = 32_000;
/// Leaves room for a stored mate to be met again deeper in the tree.
const SLOWEST_MATE: Value = MATE - 1000;

pub const fn mate_in(plies: usize) -> Value {
    MATE - plies as Value
}

pub const fn mated_in(plies: usize) -> Value {
    -mate_in(plies)
}

pub const fn is_loss(value: Value) -> bool {
    value <= -SLOWEST_MATE
}

pub const fn is_mate(value: Value) -> bool {
    value.abs() >= SLOWEST_MATE
}

/// The plies to the mate that `value` stands for.
pub const fn mate_distance(value: Value) -> i32 {
    MATE - value.abs()
}

/// Brings a mate `plies` nearer, as seen from further down the line. Other values stay.
pub const fn nearer(value: Value, plies: i32) -> Value {
    if is_mate(value) { value + value.signum() * plies } else { value }
}

pub const fn to_score(value: Value) -> Score {
    if is_mate(value) {
        Score::Mate(value.signum() * ((mate_distance(value) + 1) / 2))
    } else {
        Score::Centipawns(value)
    }
}

impl Bound {
    /// The bound of a result from a search between `alpha` and `beta`.
    pub(super) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// Whether `value`, with this bound, tells on which side of `threshold` the truth lies.
    pub(super) fn decides(self, value: Value, threshold: Value) -> bool {
        self != if value >= threshold { Self::Upper } else { Self::Lower }
    }
}
