use std::f64::consts::{LN_10, SQRT_2};

use dragonfish::stats::SprtModel::{Logistic, Normalized};
use dragonfish::stats::{Estimate, Hypothesis, Sprt, SprtError, SprtModel};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use crate::fixtures::{assert_near, games, pairs, seeded};

fn test(elo0: f64, elo1: f64, model: SprtModel) -> Sprt {
    Sprt::new(elo0, elo1, 0.05, 0.05, model).unwrap()
}

/// The counts and ratios are from the unit tests of fastchess.
#[test]
fn likelihood_ratios_have_the_known_values() {
    for (test, sample, expected) in [
        (test(0.0, 2.0, Normalized), games(36433, 36027, 68692), 0.92),
        (test(0.0, 10.0, Normalized), games(4250, 0, 0), 120.56),
        (test(0.0, 2.0, Normalized), pairs([365, 16618, 36229, 16974, 390]), 2.25),
        (test(0.0, 5.0, Normalized), pairs([0, 0, 0, 0, 5550]), 111.82),
        (test(0.5, 2.5, Logistic), games(21404, 21184, 40708), -1.57),
        (test(0.5, 2.5, Logistic), pairs([223, 9863, 21279, 10037, 246]), -3.07),
    ] {
        assert_near(test.llr(sample), expected, 0.005 + 3e-4 * expected.abs());
    }
}

#[test]
fn the_status_line_is_that_of_cutechess() {
    let test = test(0.5, 2.5, Logistic);
    assert_eq!(test.status_line(pairs([0; 5])), "SPRT: llr 0.00 (0.0%), lbound -2.94, ubound 2.94");
    let line = test.status_line(pairs([223, 9863, 21279, 10037, 246]));
    assert!(line.starts_with("SPRT: llr -3.07 (-104.") && line.ends_with("2.94 - H0 was accepted"), "{line}");
}

#[test]
fn uniform_results_end_a_test_but_not_after_one_pair() {
    for test in [test(0.0, 5.0, Normalized), test(0.0, 200.0, Normalized), test(0.0, 1000.0, Logistic)] {
        for (outcome, accepted) in [(0, Hypothesis::H0), (2, Hypothesis::H0), (4, Hypothesis::H1)] {
            let verdict =
                |size| test.verdict(pairs(std::array::from_fn(|cell| u64::from(cell == outcome) * size)));
            assert_eq!((verdict(1), verdict(100_000)), (None, Some(accepted)), "{test:?} {outcome}");
        }
    }
}

#[test]
fn bad_settings_are_refused() {
    for (elo0, elo1) in [(5.0, 5.0), (5.0, 0.0), (0.0, f64::NAN), (0.0, 201.0)] {
        assert_eq!(Sprt::new(elo0, elo1, 0.05, 0.05, Normalized), Err(SprtError::Hypotheses(200.0)));
    }
    for rate in [0.0, 0.5, f64::NAN] {
        assert_eq!(Sprt::new(0.0, 5.0, 0.05, rate, Logistic), Err(SprtError::ErrorRates));
    }
    assert_eq!("bayesian".parse::<SprtModel>(), Err(SprtError::Model("bayesian".into())));
}

/// The likelihood peaks at the measured difference and falls away from it, even for odd samples.
#[test]
fn the_nearer_hypothesis_is_the_likelier() {
    let mut random = seeded(2);
    for _ in 0..5000 {
        let counts = [(); 5].map(|()| [0, 0, 1, 3, 40, 100_000][random.random_range(0..6)]);
        let sample = pairs(counts);
        let (estimate, normalized) =
            (Estimate::of(sample), difference(counts.map(|count| count as f64), Normalized));
        let elo0 = random.random_range(-200.0..170.0);
        for (model, measured) in [(Normalized, normalized), (Logistic, estimate.elo.value)] {
            let llr = test(elo0, elo0 + 30.0, model).llr(sample);
            assert!(llr.is_finite(), "{counts:?} {elo0} {model:?}");
            if counts.iter().filter(|&&count| count > 0).count() > 1 && (measured - elo0 - 15.0).abs() > 20.0
            {
                assert_eq!(llr > 0.0, measured > elo0, "{counts:?} {elo0} {model:?} {llr}");
            }
        }
    }
}

/// The difference in strength if the five results of a pair have these odds.
fn difference(odds: [f64; 5], model: SprtModel) -> f64 {
    let moment = |power| (0..5).map(|cell| odds[cell] * (cell as f64 / 4.0).powi(power)).sum::<f64>();
    let (mean, square) = (moment(1) / moment(0), moment(2) / moment(0));
    match model {
        Logistic => -400.0 * (1.0 / mean - 1.0).log10(),
        Normalized => 800.0 / LN_10 * (mean - 0.5) / (square - mean * mean).sqrt() / SQRT_2,
    }
}

/// The odds of the five results of a pair, tilted until the true difference is `elo`.
fn true_odds(elo: f64, model: SprtModel) -> [f64; 5] {
    let odds =
        |tilt: f64| std::array::from_fn(|cell| [3.0, 3.0, 7.0, 3.0, 3.0][cell] * (tilt * cell as f64).exp());
    let mut range = -2.0..2.0_f64;
    for _ in 0..60 {
        let middle = range.start.midpoint(range.end);
        range = if difference(odds(middle), model) < elo { middle..range.end } else { range.start..middle };
    }
    odds(range.start)
}

/// Runs tests of 0 against `elo1` to their end, under either hypothesis, and checks how often they err.
fn check_error_rates(elo1: f64, model: SprtModel, runs: u32) {
    let (test, mut random) = (test(0.0, elo1, model), seeded(3));
    for (truth, elo) in [(Hypothesis::H0, 0.0), (Hypothesis::H1, elo1)] {
        let results = WeightedIndex::new(true_odds(elo, model)).unwrap();
        let mut run = || {
            let mut counts = [0; 5];
            loop {
                counts[random.sample(&results)] += 1;
                if let Some(accepted) = test.verdict(pairs(counts)) {
                    return accepted;
                }
            }
        };
        let errors = (0..runs).filter(|_| run() != truth).count();
        let rate = errors as f64 / f64::from(runs);
        println!("{model:?} [0, {elo1}], {truth} true: {errors} errors in {runs} runs");
        assert!((0.03..=0.05).contains(&rate), "{model:?}, {truth}: {rate}");
    }
}

#[test]
fn simulated_tests_err_at_most_at_alpha_and_beta() {
    check_error_rates(80.0, Normalized, 40_000);
    check_error_rates(80.0, Logistic, 200_000);
}

#[test]
#[ignore = "takes minutes"]
fn so_do_tests_with_narrow_bounds() {
    check_error_rates(20.0, Normalized, 40_000);
    check_error_rates(20.0, Logistic, 40_000);
}
