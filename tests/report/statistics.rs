use dragonfish::stats::Estimate;
use rand::Rng;

use crate::fixtures::{games, pairs, seeded};

#[test]
fn estimates_have_the_known_values() {
    for (sample, expected) in [
        (games(136, 96, 111), "40.70 +/- 30.43, 49.77 +/- 36.77, 99.60"),
        (pairs([34, 54, 63, 64, 75]), "55.58 +/- 27.65, 57.94 +/- 28.28, 100.00"),
        (pairs([332, 433, 498, 333, 334]), "-8.64 +/- 10.33, -9.17 +/- 10.96, 5.05"),
        (games(0, 0, 0), "0.00 +/- 0.00, 0.00 +/- 0.00, 50.00"),
    ] {
        let Estimate { elo, normalized_elo, los } = Estimate::of(sample);
        assert_eq!(format!("{elo:.2}, {normalized_elo:.2}, {:.2}", 100.0 * los), expected);
    }
}

#[test]
fn uniform_results_leave_some_doubt() {
    for size in [1, 2, 10, 1_000_000] {
        let [wins, losses, draws] =
            [games(size, 0, 0), games(0, size, 0), games(0, 0, size)].map(Estimate::of);
        assert!(wins.elo.value > Estimate::of(games(size - 1, 0, 1)).elo.value);
        assert!((wins.elo.value + losses.elo.value).abs() < 1e-3);
        assert_eq!((draws.elo.value, draws.los), (0.0, 0.5));
        assert!([wins, losses, draws].iter().all(|estimate| estimate.elo.margin > 0.0));
    }
}

#[test]
fn every_estimate_is_finite() {
    let mut random = seeded(1);
    for _ in 0..5000 {
        let counts = [(); 5].map(|()| [0, 0, 1, 3, 100_000][random.random_range(0..5)]);
        for sample in [pairs(counts), games(counts[0], counts[1], counts[2])] {
            let Estimate { elo, normalized_elo: normalized, los } = Estimate::of(sample);
            let figures = [elo.value, elo.margin, normalized.value, normalized.margin];
            assert!(
                figures.iter().all(|figure| figure.is_finite()) && (0.0..=1.0).contains(&los),
                "{sample:?}"
            );
        }
    }
}
