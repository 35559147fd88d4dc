use std::error::Error;
use std::fmt;

use super::{Game, Hint, Scale, Tactics, Variant};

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

/// A part of an evaluation that users can turn on and off by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The name of its option.
    pub name: &'static str,
    /// Whether it is on until it is set.
    pub default: bool,
}

/// What an evaluator judges by. `Display` names it for users.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A network.
    Network,
    /// Weighted terms, because there is no network or it was switched off.
    Weights,
    /// Weighted terms, because setting a weight has taken the network off.
    SetWeights,
}

impl fmt::Display for Basis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Network { "the network" } else { "the weights" })
    }
}

/// A static judgement of positions. `Default` has every weight and switch at its default.
pub trait Evaluator: Clone + Default + Send + Sync + 'static {
    /// The game that it judges.
    type Game: Tactics;
    /// The part of the judgement that follows the position from move to move.
    type Accumulator: Clone + Send;

    /// The weights that users can set.
    const WEIGHTS: &'static [Parameter];
    /// The switches that users can set.
    const SWITCHES: &'static [Switch] = &[];
    /// The name of the option that takes a file for [`Evaluator::load`], if there is one.
    const FILE: Option<&'static str> = None;
    /// No evaluation is further from zero than this, so that none looks like a mate.
    const LIMIT: i32 = 25_000;

    /// Sets the weight at `index` in [`Evaluator::WEIGHTS`] to a value within its range.
    fn set_weight(&mut self, index: usize, value: f64);
    /// Sets the switch at `index` in [`Evaluator::SWITCHES`].
    fn set_switch(&mut self, index: usize, _on: bool) {
        panic!("there is no switch {index}");
    }
    /// Hears which of the game's variants is played.
    fn set_variant(&mut self, _variant: Variant) {}
    /// Takes what it has learnt from the bytes of a file, or with `None` from the program. An error changes nothing.
    fn load(&mut self, _bytes: Option<&[u8]>) -> Result<(), Box<dyn Error + Send + Sync>> {
        Err("this evaluation reads no file".into())
    }
    /// What its settings make it judge by.
    fn basis(&self) -> Basis {
        Basis::Weights
    }
    /// What its scores say of the result.
    fn scale(&self) -> Scale {
        Scale::CHESS
    }

    /// Builds the accumulator of a position from nothing.
    fn accumulate(&self, position: &Self::Game) -> Self::Accumulator;
    /// From the accumulator before the move that returned `undo`, makes the one after it.
    fn update(
        &self,
        before: &Self::Accumulator,
        undo: &<Self::Game as Game>::Undo,
        after: &mut Self::Accumulator,
    );
    /// The worth of a position to the side to move, in centipawns.
    fn evaluate(&self, position: &Self::Game, accumulator: &Self::Accumulator) -> i32;
    /// As [`Evaluator::evaluate`], and also what that would give after a pass, if it costs little more.
    #[inline]
    fn evaluate_with_pass(
        &self,
        position: &Self::Game,
        accumulator: &Self::Accumulator,
    ) -> (i32, Option<i32>) {
        (self.evaluate(position, accumulator), None)
    }
    /// Gives a hint on each of the quiet moves of the position that `last_move` led to.
    fn hint(
        &self,
        _position: &Self::Game,
        _last_move: Option<<Self::Game as Game>::Move>,
        _quiet_moves: &[<Self::Game as Game>::Move],
        hints: &mut [Hint],
    ) {
        hints.fill(Hint::default());
    }
    /// Each weighted term by name, in centipawns for the side to move.
    fn explain(&self, position: &Self::Game) -> Vec<(&'static str, f64)>;
}
