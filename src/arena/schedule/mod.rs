//! Who plays whom, with which colour and opening, in which game.

mod swiss;

use std::collections::HashMap;

use swiss::Swiss;

use crate::record::GameResult;
use crate::seed::Shard;

/// How the players meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Each round, everybody meets everybody.
    RoundRobin,
    /// Each round, each of the first `seeds` players meets each of the rest.
    Gauntlet {
        /// How many players run the gauntlet.
        seeds: usize,
    },
    /// Each round, everybody meets one player of a similar score.
    Swiss,
}

/// The shape of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// How the players meet.
    pub format: Format,
    /// How many players there are: two or more.
    pub players: usize,
    /// How many rounds there are.
    pub rounds: u64,
    /// How many games two players play when they meet.
    pub games: u64,
    /// How many games in a row two players begin with the same opening.
    pub repeat: u64,
    /// Whether two players change colours from game to game.
    pub swap: bool,
    /// The part to play. A Swiss has only the whole.
    pub shard: Shard,
}

impl Plan {
    /// The number of games in all shards together.
    pub fn total_games(&self) -> u64 {
        let meetings = if self.format == Format::Swiss { self.players / 2 } else { self.meetings().len() };
        self.rounds.saturating_mul(self.games).saturating_mul(meetings as u64)
    }

    /// The meetings of every round, other than a Swiss one. Parity shares out the first move.
    fn meetings(&self) -> Vec<[usize; 2]> {
        let all =
            (0..self.players).flat_map(|first| (first + 1..self.players).map(move |second| (first, second)));
        all.filter(|&(first, second)| match self.format {
            Format::Gauntlet { seeds } => first < seeds && second >= seeds,
            _ => true,
        })
        .map(|(first, second)| if (first + second) % 2 == 1 { [first, second] } else { [second, first] })
        .collect()
    }
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// Its number in the whole schedule, from 1.
    pub number: u64,
    /// Its round, from 1.
    pub round: u64,
    /// White and Black, by their places in the list of players.
    pub players: [usize; 2],
    /// The number of its opening, from 0.
    pub opening: u64,
}

/// Hands out the games of a plan in order. The same plan, seed and results give the same games.
#[derive(Debug)]
pub struct Schedule {
    plan: Plan,
    swiss: Option<Swiss>,
    /// The meetings of the round being handed out.
    meetings: Vec<[usize; 2]>,
    /// The round, from 0, to which `meetings` belongs.
    round: u64,
    /// How many games have been handed out or passed over.
    cursor: u64,
    /// Results by game number, for as long as they bear on what comes next.
    results: HashMap<u64, GameResult>,
}

impl Schedule {
    /// A schedule of which nothing has been played.
    pub fn new(plan: Plan, seed: u64) -> Self {
        let mut swiss = (plan.format == Format::Swiss).then(|| Swiss::new(plan.players, plan.games, seed));
        let meetings = swiss.as_mut().map_or_else(|| plan.meetings(), |swiss| swiss.pair(0));
        Self { plan, swiss, meetings, round: 0, cursor: 0, results: HashMap::new() }
    }

    /// The number of games in this shard.
    pub fn shard_games(&self) -> u64 {
        let total = self.plan.total_games();
        match self.plan.shard {
            Shard::WHOLE => total,
            _ => (0..total).filter(|&index| self.in_shard(&self.pairing(index))).count() as u64,
        }
    }

    /// Notes a result, of this run or an earlier one. That game is not handed out again.
    pub fn record(&mut self, number: u64, result: GameResult) {
        if self.swiss.is_some() || number > self.cursor {
            self.results.insert(number, result);
        }
    }

    /// The next game to start. `None` at the end, and while a Swiss round waits for results.
    pub fn next_pairing(&mut self) -> Option<Pairing> {
        while self.cursor < self.plan.rounds * self.round_length() {
            if self.cursor / self.round_length() > self.round {
                self.close_round()?;
            }
            let pairing = self.pairing(self.cursor);
            self.cursor += 1;
            if !self.results.contains_key(&pairing.number) && self.in_shard(&pairing) {
                return Some(pairing);
            }
        }
        None
    }

    fn round_length(&self) -> u64 {
        self.meetings.len() as u64 * self.plan.games
    }

    fn in_shard(&self, pairing: &Pairing) -> bool {
        pairing.opening % self.plan.shard.count == self.plan.shard.index
    }

    /// Moves on to the next round, unless its pairing needs a result that is missing.
    fn close_round(&mut self) -> Option<()> {
        let indices = self.cursor - self.round_length()..self.cursor;
        let games: Option<Vec<_>> = indices
            .clone()
            .map(|index| Some((self.pairing(index).players, *self.results.get(&(index + 1))?)))
            .collect();
        if let Some(swiss) = &mut self.swiss {
            games?.into_iter().for_each(|(players, result)| swiss.record(players, result));
            self.meetings = swiss.pair(self.round + 1);
        }
        for index in indices {
            self.results.remove(&(index + 1));
        }
        self.round += 1;
        Some(())
    }

    fn pairing(&self, index: u64) -> Pairing {
        let Plan { games, repeat, swap, .. } = self.plan;
        let meetings = self.meetings.len() as u64;
        let (round, meeting, game) = (index / self.round_length(), index / games % meetings, index % games);
        // Outside a Swiss the same two meet in every round, and their series runs on across rounds.
        let (series, openings_before) = match self.swiss {
            Some(_) => (game, round * games.div_ceil(repeat)),
            None => (round * games + game, 0),
        };
        let mut players = self.meetings[meeting as usize];
        if swap && series % 2 == 1 {
            players.reverse();
        }
        let opening = (openings_before + series / repeat) * meetings + meeting;
        Pairing { number: index + 1, round: round + 1, players, opening }
    }
}
