use std::ops::{AddAssign, Not, Sub};

use serde::Serialize;

/// What one game gave a player. `!` turns it into what the opponent got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    /// No point.
    Loss,
    /// Half a point.
    Draw,
    /// A whole point.
    Win,
}

impl Not for Points {
    type Output = Self;

    fn not(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

/// A player's results, game by game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct GameCounts {
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
}

impl GameCounts {
    /// Counts one more game.
    pub fn add(&mut self, points: Points) {
        match points {
            Points::Loss => self.losses += 1,
            Points::Draw => self.draws += 1,
            Points::Win => self.wins += 1,
        }
    }

    /// The number of games.
    pub fn total(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The wins plus half of the draws.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Points per game; one half before the first game.
    pub fn score(self) -> f64 {
        if self.total() == 0 { 0.5 } else { self.points() / self.total() as f64 }
    }

    /// The share of the games that were drawn.
    pub fn draw_ratio(self) -> f64 {
        self.draws as f64 / self.total().max(1) as f64
    }

    /// The same games as the opponent counts them.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, draws: self.draws }
    }
}

impl AddAssign for GameCounts {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

impl Sub for GameCounts {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            wins: self.wins - part.wins,
            losses: self.losses - part.losses,
            draws: self.draws - part.draws,
        }
    }
}

/// How many colour-swapped pairs of games gave a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PairCounts(pub [u64; 5]);

impl PairCounts {
    /// Counts one more pair.
    pub fn add(&mut self, first: Points, second: Points) {
        self.0[first as usize + second as usize] += 1;
    }

    /// Takes back a pair that was counted.
    pub fn remove(&mut self, first: Points, second: Points) {
        self.0[first as usize + second as usize] -= 1;
    }

    /// The number of pairs.
    pub fn total(self) -> u64 {
        self.0.iter().sum()
    }
}

/// Independent observations of a player's score: single games, or pairs that share an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// The trinomial model.
    Games(GameCounts),
    /// The pentanomial model.
    Pairs(PairCounts),
}

impl Sample {
    /// The number of observations.
    pub fn size(self) -> u64 {
        match self {
            Self::Games(games) => games.total(),
            Self::Pairs(pairs) => pairs.total(),
        }
    }

    pub(super) fn games_per_observation(self) -> f64 {
        match self {
            Self::Games(_) => 1.0,
            Self::Pairs(_) => 2.0,
        }
    }

    /// Each possible score, from 0 to 1, weighted by how often it was seen.
    pub(super) fn distribution(self) -> Distribution {
        let counts: &[u64] = match &self {
            Self::Games(games) => &[games.losses, games.draws, games.wins],
            Self::Pairs(pairs) => &pairs.0,
        };
        let step = 1.0 / (counts.len() - 1) as f64;
        let cell = |(index, &count)| Cell { value: index as f64 * step, weight: count as f64 };
        Distribution(counts.iter().enumerate().map(cell).collect())
    }
}

/// One value of a discrete distribution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub value: f64,
    pub weight: f64,
}

/// A discrete distribution, whose weights need not add up to one.
#[derive(Clone, Debug)]
pub(super) struct Distribution(pub Vec<Cell>);

impl Distribution {
    fn average(&self, function: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.0.iter().map(|cell| cell.weight).sum();
        self.0.iter().map(|cell| cell.weight * function(cell.value)).sum::<f64>() / total
    }

    /// The same with one more of its lowest and of its highest value, since a few equal results do not
    /// show that there is no spread.
    pub fn with_extremes(mut self) -> Self {
        let last = self.0.len() - 1;
        self.0[0].weight += 1.0;
        self.0[last].weight += 1.0;
        self
    }

    pub fn mean(&self) -> f64 {
        self.average(|value| value)
    }

    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        self.average(|value| (value - mean).powi(2))
    }
}
