//! The opponents, and which of them a generation meets.

use std::sync::Arc;

use crate::arena::player::Player;
use crate::stats::GameCounts;

/// The places of the journal's players. The fixed opponents follow on from the start.
pub const CANDIDATES: usize = 0;
pub const MEAN: usize = 1;
pub const START: usize = 2;

/// A fixed opponent retires once a generation scores this much against it, over [`EVIDENCE`] games.
const BEATEN: f64 = 0.75;
const EVIDENCE: u64 = 32;

/// A player with its place among the journal's.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub place: usize,
    pub player: Arc<Player>,
}

/// Deals out opponents: the distribution's mean on every other opening, and the fixed ones in turn.
///
/// Games against a beaten opponent say little about which candidate is better, so it gives way to
/// the mean, which is never outgrown.
pub struct Field {
    /// The unbeaten opponents, each with the candidates' latest results against it.
    fixed: Vec<(Entrant, GameCounts)>,
    dealt: usize,
}

impl Field {
    /// `fixed` begins with the start.
    pub fn new(fixed: &[Arc<Player>]) -> Self {
        let entrant = |(place, player)| (Entrant { place, player }, GameCounts::default());
        Self { fixed: (START..).zip(fixed.iter().cloned()).map(entrant).collect(), dealt: 0 }
    }

    /// The opponent for the next opening.
    pub fn deal(&mut self, mean: &Entrant) -> Entrant {
        self.dealt += 1;
        match (self.dealt / 2).checked_rem(self.fixed.len()) {
            Some(turn) if self.dealt % 2 == 1 => self.fixed[turn].0.clone(),
            _ => mean.clone(),
        }
    }

    /// Takes in a generation's results, by the opponents' places.
    pub fn review(&mut self, results: &[GameCounts]) {
        self.fixed.retain_mut(|(opponent, latest)| {
            *latest += results[opponent.place];
            latest.total() < EVIDENCE || std::mem::take(latest).score() < BEATEN
        });
    }
}
