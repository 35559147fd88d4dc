//! The engine's evaluation: the network or the 25 weights.

use std::error::Error;
use std::sync::Arc;

use super::eval::{Tally, hunt};
use super::network::policy::Policy;
use super::network::{self, Network};
use super::{Classical, Move, Position, Undo};
use crate::game::{Basis, Evaluator, Game, Hint, Parameter, Scale, Side, Switch};

/// How many times the terms of a hunt count beside the network, whose own slope they must outweigh.
const HUNT_WEIGHT: i32 = 2;

/// The network, until a weight is set or the network is switched off; then the 25 weights.
///
/// ```
/// use dragonfish::dragonchess::{Hybrid, Position};
/// use dragonfish::game::{Evaluator, Game};
///
/// let (evaluator, start) = (Hybrid::default(), Position::start());
/// assert!(evaluator.evaluate(&start, &evaluator.accumulate(&start)).abs() < 300);
/// ```
#[derive(Clone, Debug)]
pub struct Hybrid {
    network: Arc<Network>,
    classical: Classical,
    /// The value of `Use NNUE`, once it has been set.
    wants_network: Option<bool>,
    is_any_weight_set: bool,
    /// Follows from the three fields above.
    basis: Basis,
}

/// The accumulators of both evaluations. Only the one in use is kept up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accumulators {
    network: network::Accumulator,
    classical: Tally,
}

impl Default for Hybrid {
    fn default() -> Self {
        Self {
            network: Network::embedded(),
            classical: Classical::default(),
            wants_network: None,
            is_any_weight_set: false,
            basis: Basis::Network,
        }
    }
}

impl Hybrid {
    /// Whoever sets a weight is tuning the weights, even if a scan passes through a default. But a
    /// GUI that sends every option at its default, `Use NNUE` among them, has asked for nothing.
    fn choose_basis(&mut self) {
        self.basis = match self.wants_network {
            Some(false) => Basis::Weights,
            Some(true) if self.classical != Classical::default() => Basis::SetWeights,
            None if self.is_any_weight_set => Basis::SetWeights,
            _ => Basis::Network,
        };
    }

    /// An evaluator whose network is another than the built-in one.
    pub fn with_network(network: Network) -> Self {
        Self { network: Arc::new(network), ..Self::default() }
    }

    /// A hunt for the King is rare in the network's games, and needs a steady slope more than a good
    /// guess of the result. The classical terms of the hunt add that slope to the network's score.
    #[cold]
    fn during_hunt(&self, position: &Position, accumulator: &network::Accumulator, prey: Side) -> i32 {
        if self.network.leaves_hunts() {
            return self.classical.evaluate(position, &self.classical.accumulate(position));
        }
        let sign = if position.side_to_move() == prey { -1 } else { 1 };
        self.network.evaluate(position, accumulator) + sign * HUNT_WEIGHT * hunt(position, prey)
    }
}

impl Evaluator for Hybrid {
    type Game = Position;
    type Accumulator = Accumulators;

    const WEIGHTS: &'static [Parameter] = Classical::WEIGHTS;
    const SWITCHES: &'static [Switch] = &[Switch { name: "Use NNUE", default: true }];
    const FILE: Option<&'static str> = Some("EvalFile");

    fn set_weight(&mut self, index: usize, value: f64) {
        self.classical.set_weight(index, value);
        self.is_any_weight_set = true;
        self.choose_basis();
    }

    fn set_switch(&mut self, _: usize, on: bool) {
        self.wants_network = Some(on);
        self.choose_basis();
    }

    fn load(&mut self, bytes: Option<&[u8]>) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.network = match bytes {
            Some(bytes) => Arc::new(Network::from_bytes(bytes)?),
            None => Network::embedded(),
        };
        Ok(())
    }

    fn basis(&self) -> Basis {
        self.basis
    }

    fn scale(&self) -> Scale {
        if self.basis == Basis::Network { network::SCALE } else { self.classical.scale() }
    }

    fn accumulate(&self, position: &Position) -> Accumulators {
        Accumulators {
            network: self.network.accumulate(position),
            classical: self.classical.accumulate(position),
        }
    }

    #[inline]
    fn update(&self, before: &Accumulators, undo: &Undo, after: &mut Accumulators) {
        match self.basis {
            Basis::Network => self.network.update(&before.network, undo, &mut after.network),
            _ => self.classical.update(&before.classical, undo, &mut after.classical),
        }
    }

    #[inline]
    fn evaluate(&self, position: &Position, accumulators: &Accumulators) -> i32 {
        self.evaluate_with_pass(position, accumulators).0
    }

    #[inline]
    fn evaluate_with_pass(&self, position: &Position, accumulators: &Accumulators) -> (i32, Option<i32>) {
        if self.basis != Basis::Network {
            return (self.classical.evaluate(position, &accumulators.classical), None);
        }
        let (accumulator, mover) = (&accumulators.network, position.side_to_move());
        let limited = |score: i32| score.clamp(-Self::LIMIT, Self::LIMIT);
        if let Some(prey) = Side::BOTH.into_iter().find(|&side| accumulator.census.is_hunted(side)) {
            return (limited(self.during_hunt(position, accumulator, prey)), None);
        }
        let scores = self.network.evaluate_turns(position, accumulator);
        (limited(scores[mover]), Some(limited(scores[!mover])))
    }

    fn hint(&self, position: &Position, last_move: Option<Move>, quiet_moves: &[Move], hints: &mut [Hint]) {
        let own = self.network.policy().filter(|_| self.basis == Basis::Network);
        own.unwrap_or(Policy::built_in()).hint(position, last_move, quiet_moves, hints);
    }

    /// The classical terms, and then by how much the network differs from them.
    fn explain(&self, position: &Position) -> Vec<(&'static str, f64)> {
        let mut terms = self.classical.explain(position);
        if self.basis == Basis::Network {
            let classical: f64 = terms.iter().map(|(_, term)| term).sum();
            terms.push((
                "Network",
                f64::from(self.evaluate(position, &self.accumulate(position))) - classical,
            ));
        }
        terms
    }
}
