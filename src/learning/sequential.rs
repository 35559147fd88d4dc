//! A sequential test over games that were played elsewhere.

use std::path::Path;

use super::Cause;
use crate::record::journal::JournalReader;
use crate::report::{Duel, Totals};
use crate::stats::{Hypothesis, Sprt};

/// An SPRT that takes the shards of one match of two players, one at a time.
#[derive(Debug)]
pub struct SequentialTest {
    sprt: Sprt,
    totals: Totals,
}

impl SequentialTest {
    /// A test without games.
    pub fn new(sprt: Sprt) -> Self {
        Self { sprt, totals: Totals::default() }
    }

    /// Counts the games of a journal. An error changes nothing.
    pub fn add(&mut self, journal: &Path) -> Result<(), Cause> {
        let reader = JournalReader::open(journal)?;
        let players = reader.header().players.len();
        if players != 2 {
            return Err(format!("an SPRT compares two engines, not {players}").into());
        }
        reader.collect::<Result<Vec<_>, _>>()?.iter().for_each(|game| _ = self.totals.add(game));
        Ok(())
    }

    /// The first player's results.
    pub fn duel(&self) -> Duel {
        self.totals.duel(0, 1)
    }

    /// The hypothesis to accept; `None` while the test must go on.
    pub fn verdict(&self) -> Option<Hypothesis> {
        self.sprt.verdict(self.duel().sample())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self) -> f64 {
        self.sprt.llr(self.duel().sample())
    }

    /// The state of the test, as the runner prints it.
    pub fn status_line(&self) -> String {
        self.sprt.status_line(self.duel().sample())
    }
}
