use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;

use serde::Serialize;

use super::Sample;

/// Elo per unit of the natural logarithm of the odds.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Normalized Elo per standard deviation of one game's score.
pub(super) const NORMALIZED_SCALE: f64 = 2.0 * ELO_PER_LOGIT;
/// Standard errors on either side of a 95 % interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// A variance that was measured in few games may be far too small, so the margins allow for a larger
/// one, as Student's t does: by this number over the number of games.
const DOUBT_GAMES: f64 = 5.0;

/// The score per game of a player who is `elo` points above the opponent.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

/// A measured value. `Display` writes `40.7 +/- 30.4`, and honours a precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interval {
    /// The best estimate.
    pub value: f64,
    /// Half the width of its 95 % interval.
    pub margin: f64,
}

impl fmt::Display for Interval {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = formatter.precision().unwrap_or(1);
        write!(formatter, "{:.decimals$} +/- {:.decimals$}", self.value, self.margin)
    }
}

/// How much stronger a player is than the opponent.
///
/// ```
/// use dragonfish::stats::{Estimate, GameCounts, Sample};
///
/// let estimate = Estimate::of(Sample::Games(GameCounts { wins: 136, losses: 96, draws: 111 }));
/// assert_eq!(estimate.elo.to_string(), "40.7 +/- 30.7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The difference in logistic Elo.
    pub elo: Interval,
    /// The difference in normalized Elo, which does not depend on the rate of draws.
    pub normalized_elo: Interval,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Estimate {
    /// Measures a sample. An empty one gives no difference and no margin.
    pub fn of(sample: Sample) -> Self {
        if sample.size() == 0 {
            return Self { elo: Interval::default(), normalized_elo: Interval::default(), los: 0.5 };
        }
        let size = sample.size() as f64;
        let games_each = sample.games_per_observation();
        let distribution = sample.distribution();

        // A clean sweep has infinite Elo, so it counts as a quarter of a point less.
        let edge = 0.25 / (size * games_each);
        let score = distribution.mean().clamp(edge, 1.0 - edge);
        let variance = distribution.with_extremes().variance();
        let error = (variance / size * (1.0 + DOUBT_GAMES / (size * games_each))).sqrt();

        let outer_edge = edge.min(0.001);
        let end = |errors: f64| elo_of((score + errors * error).clamp(outer_edge, 1.0 - outer_edge));
        let normalize = |lead: f64| NORMALIZED_SCALE * lead / (variance * games_each).sqrt();
        Self {
            elo: Interval { value: elo_of(score), margin: (end(Z_95) - end(-Z_95)) / 2.0 },
            normalized_elo: Interval { value: normalize(score - 0.5), margin: normalize(Z_95 * error) },
            los: libm::erfc((0.5 - score) / error / SQRT_2) / 2.0,
        }
    }
}
