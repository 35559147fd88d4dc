use super::{Game, Tactics};

/// A number that users can set by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The name of its option.
    pub name: &'static str,
    /// The value that it has until it is set.
    pub default: i32,
    /// The least value allowed.
    pub min: i32,
    /// The greatest value allowed.
    pub max: i32,
}

/// A static judgement of positions. `Default` has every weight at its default.
pub trait Evaluator: Clone + Default + Send + Sync + 'static {
    /// The game that it judges.
    type Game: Tactics;
    /// The part of the judgement that follows the position from move to move.
    type Accumulator: Clone + Send;

    /// The weights that users can set.
    const WEIGHTS: &'static [Parameter];
    /// No evaluation is further from zero than this, so that none looks like a mate.
    const LIMIT: i32 = 25_000;

    /// Sets the weight at `index` in [`Evaluator::WEIGHTS`] to a value within its range.
    fn set_weight(&mut self, index: usize, value: f64);

    /// Builds the accumulator of a position from nothing.
    fn accumulate(&self, position: &Self::Game) -> Self::Accumulator;
    /// Brings an accumulator up to date with the move that returned `undo`.
    fn update(&self, accumulator: &mut Self::Accumulator, undo: &<Self::Game as Game>::Undo);
    /// The worth of a position to the side to move, in centipawns.
    fn evaluate(&self, position: &Self::Game, accumulator: &Self::Accumulator) -> i32;
    /// Each weighted term by name, in centipawns for the side to move.
    fn explain(&self, position: &Self::Game) -> Vec<(&'static str, f64)>;
}
