//! The engine's evaluation: the network, the 25 weights, or both.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use super::eval::Tally;
use super::network::{self, Network};
use super::{Classical, Position, Undo};
use crate::game::{Evaluator, Parameter, Side, Switch};

/// The network's score, plus what the 25 weights change in the classical one. With the network
/// switched off it is the classical score alone.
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
    uses_network: bool,
    classical: Classical,
    /// The classical evaluation under its default weights, if `classical` has others.
    defaults: Option<Classical>,
}

/// The accumulators of the parts. Only those in use are kept up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accumulators {
    network: network::Accumulator,
    classical: Tally,
    defaults: Tally,
}

impl Default for Hybrid {
    fn default() -> Self {
        Self {
            network: Network::embedded(),
            uses_network: true,
            classical: Classical::default(),
            defaults: None,
        }
    }
}

impl Hybrid {
    /// Whether the network has a say. A hunt for the King is left to the classical terms: it is
    /// rare in the network's games, and needs a steady slope more than a good guess of the result.
    #[inline]
    fn consults_network(&self, accumulators: &Accumulators) -> bool {
        self.uses_network && !Side::BOTH.into_iter().any(|side| accumulators.network.census.is_hunted(side))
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
        self.defaults = Some(Classical::default()).filter(|defaults| *defaults != self.classical);
    }

    fn set_switch(&mut self, _: usize, on: bool) {
        self.uses_network = on;
    }

    fn load(&mut self, path: Option<&Path>) -> Result<(), Box<dyn Error>> {
        self.network = match path {
            Some(path) => Arc::new(Network::load(path)?),
            None => Network::embedded(),
        };
        Ok(())
    }

    fn accumulate(&self, position: &Position) -> Accumulators {
        Accumulators {
            network: self.network.accumulate(position),
            classical: self.classical.accumulate(position),
            defaults: self
                .defaults
                .as_ref()
                .map_or_else(Tally::default, |defaults| defaults.accumulate(position)),
        }
    }

    #[inline]
    fn update(&self, before: &Accumulators, undo: &Undo, after: &mut Accumulators) {
        if self.uses_network {
            self.network.update(&before.network, undo, &mut after.network);
        }
        if !self.uses_network || self.defaults.is_some() {
            self.classical.update(&before.classical, undo, &mut after.classical);
        }
        if let Some(defaults) = self.defaults.as_ref().filter(|_| self.uses_network) {
            defaults.update(&before.defaults, undo, &mut after.defaults);
        }
    }

    #[inline]
    fn evaluate(&self, position: &Position, accumulators: &Accumulators) -> i32 {
        let classical = || self.classical.evaluate(position, &accumulators.classical);
        if !self.uses_network {
            return classical();
        } else if !self.consults_network(accumulators) {
            return self.classical.evaluate(position, &self.classical.accumulate(position));
        }
        let change = |defaults: &Classical| classical() - defaults.evaluate(position, &accumulators.defaults);
        let score =
            self.network.evaluate(position, &accumulators.network) + self.defaults.as_ref().map_or(0, change);
        score.clamp(-Self::LIMIT, Self::LIMIT)
    }

    /// The classical terms, and then by how much the network differs from them at their defaults.
    fn explain(&self, position: &Position) -> Vec<(&'static str, f64)> {
        let mut terms = self.classical.explain(position);
        let accumulators = self.accumulate(position);
        if self.consults_network(&accumulators) {
            let usual: f64 = Classical::default().explain(position).iter().map(|(_, term)| term).sum();
            terms
                .push(("Network", f64::from(self.network.evaluate(position, &accumulators.network)) - usual));
        }
        terms
    }
}
