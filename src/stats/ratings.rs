use super::cholesky::{Cholesky, dot};
use super::elo::{ELO_PER_LOGIT, Z_95};
use super::{GameCounts, Interval, Points, expected_score};

/// Each player is credited with this much of a draw against a rating of zero. That keeps the ratings
/// finite for a player who never lost, and for groups that never met.
const PRIOR_GAMES: f64 = 0.5;
/// A few equal results do not show that there is no spread, so each player's also has that of two wins
/// and two losses.
const PRIOR_SPREAD: f64 = 1.0;
/// A longer step of Newton's method, in Elo, could overshoot where the likelihood is nearly flat.
const MAX_STEP: f64 = 400.0;
const MAX_STEPS: usize = 200;

/// Some games between two players, who are given by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// The player whose results are counted.
    pub player: usize,
    /// The other one.
    pub opponent: usize,
    /// The results.
    pub games: GameCounts,
}

/// The Elo ratings that make the results most likely, with a mean of zero.
///
/// A draw counts as half a win and half a loss. The margins follow the observed spread of the
/// results, so draws narrow them as they do in a match of two.
pub fn maximum_likelihood(players: usize, meetings: &[Meeting]) -> Vec<Interval> {
    let mut ratings = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let slopes = Slopes::at(&ratings, meetings);
        let step = Cholesky::new(&slopes.curvature).solve(&slopes.gradient);
        let length = step.iter().fold(0.0, |longest, logit| (ELO_PER_LOGIT * logit.abs()).max(longest));
        let scale = ELO_PER_LOGIT * (MAX_STEP / length).min(1.0);
        ratings.iter_mut().zip(step).for_each(|(rating, logit)| *rating += scale * logit);
        if length < 1e-4 {
            break;
        }
    }

    let slopes = Slopes::at(&ratings, meetings);
    let curvature = Cholesky::new(&slopes.curvature);
    let mean = ratings.iter().sum::<f64>() / players as f64;
    let interval = |(player, rating): (usize, &f64)| {
        // The sandwich estimate of the variance of this rating less the mean.
        let mut contrast = vec![-1.0 / players as f64; players];
        contrast[player] += 1.0;
        let response = curvature.solve(&contrast);
        let spread: Vec<f64> = slopes.spread.iter().map(|row| dot(row, &response)).collect();
        Interval { value: rating - mean, margin: Z_95 * ELO_PER_LOGIT * dot(&response, &spread).sqrt() }
    };
    ratings.iter().enumerate().map(interval).collect()
}

/// The derivatives of the log-likelihood by the ratings, in logits.
struct Slopes {
    gradient: Vec<f64>,
    /// The negated second derivatives.
    curvature: Vec<Vec<f64>>,
    /// The observed covariance of the gradient.
    spread: Vec<Vec<f64>>,
}

impl Slopes {
    fn at(ratings: &[f64], meetings: &[Meeting]) -> Self {
        let zeros = vec![0.0; ratings.len()];
        let square = vec![zeros.clone(); ratings.len()];
        let mut slopes = Self { gradient: zeros, curvature: square.clone(), spread: square };
        for (player, &rating) in ratings.iter().enumerate() {
            let expected = expected_score(rating);
            slopes.gradient[player] = PRIOR_GAMES * (0.5 - expected);
            slopes.curvature[player][player] = PRIOR_GAMES * expected * (1.0 - expected);
            slopes.spread[player][player] = PRIOR_SPREAD;
        }
        for &Meeting { player, opponent, games } in meetings {
            let expected = expected_score(ratings[player] - ratings[opponent]);
            let surplus = games.points() - games.total() as f64 * expected;
            let curvature = games.total() as f64 * expected * (1.0 - expected);
            let results = [(games.wins, 1.0), (games.draws, 0.5), (games.losses, 0.0)];
            let spread: f64 =
                results.map(|(count, score)| count as f64 * (score - expected).powi(2)).iter().sum();
            for (own, other, sign) in [(player, opponent, 1.0), (opponent, player, -1.0)] {
                slopes.gradient[own] += sign * surplus;
                for (matrix, amount) in [(&mut slopes.curvature, curvature), (&mut slopes.spread, spread)] {
                    matrix[own][own] += amount;
                    matrix[own][other] -= amount;
                }
            }
        }
        slopes
    }
}

/// Classical Elo ratings, which start at 1500 and move game by game with K = 32.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundElo {
    ratings: Vec<f64>,
}

impl RoundElo {
    /// Everybody's rating before the first round.
    pub const START: f64 = 1500.0;
    /// The most that one game can move a rating.
    pub const K: f64 = 32.0;

    /// The ratings before the first round.
    pub fn new(players: usize) -> Self {
        Self { ratings: vec![Self::START; players] }
    }

    /// Rates one game. Rating a long round all at once would overshoot without bound.
    pub fn play(&mut self, player: usize, opponent: usize, points: Points) {
        let expected = expected_score(self.ratings[player] - self.ratings[opponent]);
        let gain = Self::K * (f64::from(points as u8) / 2.0 - expected);
        self.ratings[player] += gain;
        self.ratings[opponent] -= gain;
    }

    /// Each player's rating.
    pub fn ratings(&self) -> &[f64] {
        &self.ratings
    }
}
