//! Which opening each pair of a run gets. The check has openings that the generations never see.

use serde_json::Value;

use super::config::Config;
use super::driver::TuneError;
use crate::arena::driver::MatchError;
use crate::arena::openings::{Opening, Openings};
use crate::game::{Tactics, Variant};

/// What a pair of games is played for. Stored runs rely on these numbers.
#[derive(Clone, Copy)]
pub enum Purpose {
    Selection = 1,
    Gauge = 2,
    Check = 3,
}

/// A run's openings: seeded ones, or those of a shuffled book.
pub struct Supply<G: Tactics> {
    openings: Openings<G>,
    book_size: Option<u64>,
    /// How many openings a generation takes for its selection, and how many in all.
    selection: u64,
    generation: u64,
}

impl<G: Tactics> Supply<G> {
    pub fn new(config: &Config, variant: Variant, seed: u64) -> Result<Self, TuneError> {
        let openings = Openings::new(config.openings.clone(), variant, seed).map_err(MatchError::from)?;
        let generation = config.pairs + config.gauge_pairs();
        let needed = 2 * config.check_pairs.max(generation);
        let book_size = openings.identity()["book_size"].as_u64();
        match book_size {
            Some(size) if size < needed => Err(TuneError::SmallBook { size, needed }),
            _ => Ok(Self { openings, book_size, selection: config.pairs, generation }),
        }
    }

    /// What tells the book from another, if there is one.
    pub fn book(&self) -> Option<Value> {
        self.book_size.map(|_| self.openings.identity())
    }

    /// The number of the `index`-th opening for a purpose.
    pub fn number(&self, generation: u64, purpose: Purpose, index: u64) -> u64 {
        // Seeded openings have no end, so each use has its own, beyond those of a match.
        let Some(size) = self.book_size else { return (purpose as u64) << 48 | generation << 24 | index };
        // A book gives every other opening to the check, and the rest in turn to the generations.
        let in_turn = |offset| 2 * ((generation * self.generation + offset + index) % (size / 2)) + 1;
        match purpose {
            Purpose::Selection => in_turn(0),
            Purpose::Gauge => in_turn(self.selection),
            Purpose::Check => 2 * index,
        }
    }

    pub fn get(&self, number: u64) -> Opening<G> {
        self.openings.get(number)
    }
}
