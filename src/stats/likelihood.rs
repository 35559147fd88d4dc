//! The most likely distribution of scores under a hypothesis, after Michel Van den Bergh.
//!
//! Of all distributions under which some function of the score averages zero, the most likely one
//! divides each observed weight by `1 + θ·function(score)`, for a single Lagrange multiplier θ.

use super::counts::{Cell, Distribution};

const TOLERANCE: f64 = 1e-10;
const MAX_STEPS: usize = 100;

/// The log-likelihood of the best fit with this mean score, less that of the best fit of all.
pub(super) fn given_mean(observed: &Distribution, mean: f64) -> f64 {
    relative_likelihood(observed, &fit(observed, |score| score - mean))
}

/// The same for a mean that lies `lead` standard deviations above one half.
pub(super) fn given_lead(observed: &Distribution, lead: f64) -> f64 {
    // The constraint depends on the fit's own mean and deviation, so iterate to a fixed point.
    let mut fitted = Distribution(observed.0.iter().map(|&cell| Cell { weight: 1.0, ..cell }).collect());
    let mut likelihood = f64::NEG_INFINITY;
    for _ in 0..MAX_STEPS {
        let (mean, deviation) = (fitted.mean(), fitted.variance().sqrt());
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        fitted = fit(observed, |score| score - 0.5 - lead * spread(score));
        let previous = std::mem::replace(&mut likelihood, relative_likelihood(observed, &fitted));
        if (likelihood - previous).abs() < 1e-6 {
            break;
        }
    }
    likelihood
}

fn relative_likelihood(observed: &Distribution, fitted: &Distribution) -> f64 {
    let cells = observed.0.iter().zip(&fitted.0);
    cells.map(|(seen, fit)| seen.weight * (fit.weight / seen.weight).ln()).sum()
}

/// The most likely distribution under which `constraint`, which takes both signs, averages zero.
fn fit(observed: &Distribution, constraint: impl Fn(f64) -> f64) -> Distribution {
    let terms = || observed.0.iter().map(|cell| (cell.weight, constraint(cell.value)));
    // Every fitted weight is positive between these poles, and the average falls from one to the other.
    let mut low = -1.0 / terms().map(|(_, term)| term).fold(f64::MIN_POSITIVE, f64::max);
    let mut high = 1.0 / terms().map(|(_, term)| -term).fold(f64::MIN_POSITIVE, f64::max);

    // Newton's method, with bisection wherever it would leave the bracket.
    let total: f64 = terms().map(|(weight, _)| weight).sum();
    let mut theta = 0.0;
    for _ in 0..MAX_STEPS {
        let (sum, slope) = terms().fold((0.0, 0.0), |(sum, slope), (weight, term)| {
            let ratio = term / (1.0 + theta * term);
            (sum + weight * ratio, slope + weight * ratio * ratio)
        });
        if sum.abs() < TOLERANCE * total {
            break;
        }
        *(if sum > 0.0 { &mut low } else { &mut high }) = theta;
        let next = theta + sum / slope;
        theta = if low < next && next < high { next } else { low.midpoint(high) };
    }
    let scaled = |&cell: &Cell| Cell { weight: cell.weight / (1.0 + theta * constraint(cell.value)), ..cell };
    Distribution(observed.0.iter().map(scaled).collect())
}
