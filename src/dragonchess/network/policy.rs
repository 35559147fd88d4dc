//! The learned order of quiet moves. A position has about ninety, and a short search cannot try
//! enough of them to learn which matter. A move's score is a sum of weights, one for each of its facts.

use std::sync::{Arc, LazyLock};

use super::Network;
pub use super::terrain::{FACTS, INPUTS, Terrain};
use crate::cpu::accelerated;
use crate::dragonchess::{Move, Position, Square};
use crate::game::{Game, Hint};

/// What stands for 1 in a weight. A difference of 1 makes a move e times as likely to be the best.
const ONE: f32 = 256.0;
/// The largest whole weight with which the sum for any move fits 16 bits.
pub(super) const LIMIT: i16 = i16::MAX / FACTS as i16;

/// The weights, in whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::dragonchess) struct Policy(pub(super) Box<[i16; INPUTS]>);

impl Policy {
    pub(super) fn zero() -> Self {
        Self(vec![0; INPUTS].try_into().expect("the lengths are equal"))
    }

    pub(super) fn quantise(weights: &[f32]) -> Self {
        let mut policy = Self::zero();
        for (word, weight) in policy.0.iter_mut().zip(weights) {
            *word = ((weight * ONE).round() as i16).clamp(-LIMIT, LIMIT);
        }
        policy
    }

    pub(super) fn weights(&self) -> Vec<f32> {
        self.0.iter().map(|&word| f32::from(word) / ONE).collect()
    }

    /// That of the built-in network, which also serves the 25 weights and networks that have none.
    #[inline]
    pub fn built_in() -> &'static Self {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(Network::embedded);
        NETWORK.policy().expect("the built-in network has a policy")
    }

    pub fn hint(
        &self,
        position: &Position,
        last_move: Option<Move>,
        quiet_moves: &[Move],
        hints: &mut [Hint],
    ) {
        let (terrain, weights) = (&mut Terrain::blank(), &*self.0);
        terrain.survey(position, last_move);
        accelerated(
            #[inline(always)]
            || {
                let weigh = |sum, fact: usize| sum + i32::from(weights[fact]);
                // A piece has several moves, which share the facts of their origin.
                let mut departures = [0_i16; Square::SLOTS];
                position.for_each_of(
                    position.side_to_move(),
                    #[inline(always)]
                    |kind, origin| {
                        departures[origin.index()] =
                            terrain.departure(kind, origin).into_iter().fold(0, weigh) as i16
                    },
                );
                for (hint, &quiet) in hints.iter_mut().zip(quiet_moves) {
                    let promise = terrain
                        .arrival(quiet)
                        .into_iter()
                        .fold(departures[quiet.origin().index()].into(), weigh);
                    *hint = Hint { promise, checks: terrain.checks(quiet), is_safe: terrain.is_safe(quiet) };
                }
            },
        );
    }
}
