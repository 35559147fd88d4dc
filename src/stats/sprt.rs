use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::elo::NORMALIZED_SCALE;
use super::{Sample, expected_score, likelihood};

/// The test's error rates are asymptotic, so it gives no verdict on fewer observations than this.
const MIN_OBSERVATIONS: u64 = 10;
/// Stands in for a count of zero, since a hypothesis may need an outcome that has not occurred.
const UNSEEN_WEIGHT: f64 = 1e-3;

/// The scale on which a test's hypotheses are stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SprtModel {
    /// Normalized Elo: the length of a test does not depend on the rate of draws.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

impl SprtModel {
    /// How far from zero a hypothesis may lie.
    fn limit(self) -> f64 {
        match self {
            Self::Normalized => 200.0,
            Self::Logistic => 1000.0,
        }
    }
}

impl FromStr for SprtModel {
    type Err = SprtError;

    fn from_str(name: &str) -> Result<Self, SprtError> {
        match name {
            "normalized" => Ok(Self::Normalized),
            "logistic" => Ok(Self::Logistic),
            _ => Err(SprtError::Model(name.to_owned())),
        }
    }
}

/// Why the settings of a test were refused.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum SprtError {
    /// The model has another name than those of [`SprtModel`].
    #[error("the SPRT model must be normalized or logistic, not `{0}`")]
    Model(String),
    /// The hypotheses are out of order, or further from zero than the limit given.
    #[error("elo0 must be less than elo1, and both between -{0} and {0} in this model")]
    Hypotheses(f64),
    /// An error rate is out of range.
    #[error("alpha and beta must be above 0 and below 0.5")]
    ErrorRates,
}

/// The hypothesis that a test accepts. `Display` writes `H0` or `H1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The difference is `elo0`.
    H0,
    /// The difference is `elo1`.
    H1,
}

impl fmt::Display for Hypothesis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// A generalised sequential probability ratio test of `elo0` against `elo1`.
///
/// ```
/// use dragonfish::stats::{Hypothesis, PairCounts, Sample, Sprt, SprtModel};
///
/// let test = Sprt::new(0.0, 20.0, 0.05, 0.05, SprtModel::Normalized)?;
/// let pairs = Sample::Pairs(PairCounts([34, 54, 63, 64, 75]));
/// assert_eq!(test.verdict(pairs), Some(Hypothesis::H1));
/// # Ok::<(), dragonfish::stats::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    model: SprtModel,
}

impl Sprt {
    /// A test that wrongly accepts H1 at the rate `alpha`, and H0 at the rate `beta`.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64, model: SprtModel) -> Result<Self, SprtError> {
        Self { elo0, elo1, alpha, beta, model }.validated()
    }

    /// Checks the settings, which a test read from a file needs.
    pub fn validated(self) -> Result<Self, SprtError> {
        let limit = self.model.limit();
        if !(-limit <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= limit) {
            return Err(SprtError::Hypotheses(limit));
        }
        if ![self.alpha, self.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err(SprtError::ErrorRates);
        }
        Ok(self)
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, sample: Sample) -> f64 {
        if sample.size() == 0 {
            return 0.0;
        }
        let mut observed = sample.distribution();
        observed.0.iter_mut().for_each(|cell| cell.weight = cell.weight.max(UNSEEN_WEIGHT));
        let likelihood = |elo: f64| match self.model {
            SprtModel::Logistic => likelihood::given_mean(&observed, expected_score(elo)),
            SprtModel::Normalized => {
                let lead = elo / NORMALIZED_SCALE * sample.games_per_observation().sqrt();
                likelihood::given_lead(&observed, lead)
            }
        };
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    /// The hypothesis to accept; `None` while the test must go on.
    pub fn verdict(&self, sample: Sample) -> Option<Hypothesis> {
        if sample.size() < MIN_OBSERVATIONS {
            return None;
        }
        let (lower, upper) = self.bounds();
        match self.llr(sample) {
            llr if llr >= upper => Some(Hypothesis::H1),
            llr if llr <= lower => Some(Hypothesis::H0),
            _ => None,
        }
    }

    /// The state of the test, in the line that cutechess prints.
    pub fn status_line(&self, sample: Sample) -> String {
        let (llr, (lower, upper)) = (self.llr(sample), self.bounds());
        let progress = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        let verdict = self.verdict(sample).map(|accepted| format!(" - {accepted} was accepted"));
        let verdict = verdict.unwrap_or_default();
        format!("SPRT: llr {llr:.2} ({progress:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}")
    }
}
