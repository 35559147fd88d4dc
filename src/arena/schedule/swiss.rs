//! Swiss pairing, for any number of rounds.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use crate::game::Side;
use crate::record::GameResult;
use crate::seed::{Purpose, stream};

/// A search for a pairing that takes more steps than this counts as having found none.
const SEARCH_STEPS: u32 = 100_000;

#[derive(Clone, Debug, Default)]
struct Card {
    half_points: u64,
    byes: u64,
    /// Games with White less games with Black.
    colour_balance: i32,
    had_white_last: bool,
    /// The opponents that it may not meet again yet, the latest last.
    barred: Vec<usize>,
}

/// The state of a Swiss tournament between rounds.
#[derive(Debug)]
pub struct Swiss {
    cards: Vec<Card>,
    games_per_meeting: u64,
    seed: u64,
}

impl Swiss {
    pub fn new(players: usize, games_per_meeting: u64, seed: u64) -> Self {
        Self { cards: vec![Card::default(); players], games_per_meeting, seed }
    }

    pub fn record(&mut self, players: [usize; 2], result: GameResult) {
        for side in Side::BOTH {
            let card = &mut self.cards[players[side]];
            card.half_points += result.winner().map_or(1, |winner| 2 * u64::from(winner == side));
            card.colour_balance += side.sign();
            card.had_white_last = side == Side::White;
        }
    }

    /// The meetings of a round, each with its first White first.
    ///
    /// From the top down, each player takes the next in score that it has not met. When that cannot
    /// be done, the oldest meetings are forgotten until it can.
    pub fn pair(&mut self, round: u64) -> Vec<[usize; 2]> {
        let mut ranking: Vec<usize> = (0..self.cards.len()).collect();
        ranking.shuffle(&mut stream(self.seed, Purpose::Pairing, round));
        ranking.sort_by_key(|&player| Reverse(self.cards[player].half_points));
        if ranking.len() % 2 == 1 {
            self.give_bye(&mut ranking);
        }
        while !self.arrange(&mut ranking, &mut { SEARCH_STEPS }) {
            let most = self.cards.iter().map(|card| card.barred.len()).max().unwrap_or(0);
            for card in self.cards.iter_mut().filter(|card| card.barred.len() == most) {
                card.barred.remove(0);
            }
        }
        let meeting = |mut pair: [usize; 2]| {
            self.cards[pair[0]].barred.push(pair[1]);
            self.cards[pair[1]].barred.push(pair[0]);
            pair.sort_by_key(|&player| {
                (self.cards[player].colour_balance, self.cards[player].had_white_last)
            });
            pair
        };
        ranking.as_chunks().0.iter().copied().map(meeting).collect()
    }

    /// Rests the lowest of those with the fewest byes. For pairing, a bye counts as a won meeting.
    fn give_bye(&mut self, ranking: &mut Vec<usize>) {
        let place = (0..ranking.len()).rev().min_by_key(|&place| self.cards[ranking[place]].byes);
        let card = &mut self.cards[ranking.remove(place.expect("an odd number is not zero"))];
        card.byes += 1;
        card.half_points += 2 * self.games_per_meeting;
    }

    /// Reorders `ranking` into neighbours that may meet, or leaves it as it was.
    fn arrange(&self, ranking: &mut [usize], steps: &mut u32) -> bool {
        for place in 1..ranking.len() {
            let (top, opponent) = (ranking[0], ranking[place]);
            if self.cards[top].barred.contains(&opponent) || self.cards[opponent].barred.contains(&top) {
                continue;
            }
            let Some(left) = steps.checked_sub(1) else { return false };
            *steps = left;
            ranking[1..=place].rotate_right(1);
            if self.arrange(&mut ranking[2..], steps) {
                return true;
            }
            ranking[1..=place].rotate_left(1);
        }
        ranking.is_empty()
    }
}
