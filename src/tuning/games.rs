//! Pairs of games: played, or recalled from the journal.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use super::field::Entrant;
use super::openings::Supply;
use crate::arena::adjudication::Adjudication;
use crate::arena::driver::MatchError;
use crate::arena::journal::Journal;
use crate::arena::pool::Venue;
use crate::arena::referee::Fixture;
use crate::arena::schedule::Pairing;
use crate::arena::workers::Workers;
use crate::game::{Side, Tactics};
use crate::host::console::Console;
use crate::record::journal::Header;
use crate::record::{GameRecord, GameResult};
use crate::stats::Points;

/// Two games on one opening, in which `player` has each colour once.
pub struct Pair {
    pub player: Entrant,
    pub opponent: Entrant,
    /// The number of the opening.
    pub opening: u64,
}

/// Plays a run's games. They are numbered in the order in which they are asked for.
pub struct Games<G: Tactics> {
    workers: Workers<G>,
    /// Takes each new game, until it is closed.
    journal: Option<Journal>,
    results: HashMap<u64, GameResult>,
    console: Console,
    pub supply: Supply<G>,
    seed: u64,
    adjudication: Adjudication,
    asked: u64,
    forfeits: u64,
}

impl<G: Tactics> Games<G> {
    /// Begins the journal at `path`, or reads the results that it holds.
    pub fn open(
        path: &Path,
        header: &Header,
        config: &Config,
        supply: Supply<G>,
        venue: Arc<Venue>,
        console: Console,
    ) -> Result<Self, MatchError> {
        let (mut results, mut forfeits) = (HashMap::new(), 0);
        if config.upgrade {
            Journal::upgrade(path, header)?;
        }
        let journal = Journal::open(path, header, |game| {
            results.insert(game.number, game.verdict.result);
            forfeits += u64::from(game.verdict.ending.is_forfeit());
        })?;
        Ok(Self {
            workers: Workers::new(venue, config.concurrency),
            journal: Some(journal),
            results,
            console,
            supply,
            seed: header.seed,
            adjudication: config.adjudication,
            asked: 0,
            forfeits,
        })
    }

    /// How many games have a result.
    pub fn known(&self) -> u64 {
        self.results.len() as u64
    }

    /// How many of them an engine lost by failing.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// Whether the next `count` games all have a result already.
    pub fn knows_next(&self, count: u64) -> bool {
        (1..=count).all(|offset| self.results.contains_key(&(self.asked + offset)))
    }

    /// Leaves the journal as it is from now on, so that a longer run can continue it.
    pub fn close_journal(&mut self) {
        self.journal = None;
        self.results.clear();
    }

    /// The points of each pair's `player` in its next two games, if they are known.
    pub fn recall(&mut self, pairs: usize) -> Vec<[Points; 2]> {
        let mut points = |side| {
            self.asked += 1;
            self.results[&self.asked].points(side)
        };
        (0..pairs).map(|_| Side::BOTH.map(&mut points)).collect()
    }

    /// Plays those of the next games that have no result, and gives the points of each pair's `player`.
    pub fn play(&mut self, round: u64, pairs: &[Pair]) -> Result<Vec<[Points; 2]>, MatchError> {
        let mut openings = HashMap::new();
        let seats = pairs.iter().flat_map(|Pair { player, opponent, opening }| {
            [([player, opponent], *opening), ([opponent, player], *opening)]
        });
        for (number, (seats, index)) in (self.asked + 1..).zip(seats) {
            if self.results.contains_key(&number) {
                continue;
            }
            let draw = || self.supply.get(index);
            let fixture = Fixture {
                pairing: Pairing { number, round, players: seats.map(|seat| seat.place), opening: index },
                players: seats.map(|seat| Arc::clone(&seat.player)),
                opening: openings.entry(index).or_insert_with(draw).clone(),
                adjudication: self.adjudication,
                seed: self.seed,
            };
            if !self.workers.has_room()
                && let Some(game) = self.workers.next_finished()
            {
                self.save(&game?)?;
            }
            self.workers.start(fixture);
        }
        while let Some(game) = self.workers.next_finished() {
            self.save(&game?)?;
        }
        Ok(self.recall(pairs.len()))
    }

    fn save(&mut self, game: &GameRecord) -> Result<(), MatchError> {
        self.journal.iter_mut().try_for_each(|journal| journal.append(game))?;
        self.results.insert(game.number, game.verdict.result);
        if game.verdict.ending.is_forfeit() {
            self.forfeits += 1;
            self.console.print(format_args!("Forfeit in game {}: {}", game.number, game.verdict))?;
        }
        self.console.advance();
        Ok(())
    }
}
