use dragonfish::stats::{
    Estimate, GameCounts, Interval, Meeting, PairCounts, Points, Sample, maximum_likelihood,
};
use rand::RngExt;

use crate::fixtures::{assert_near, games, pairs, seeded};

/// The counts and values are from the unit tests of fastchess, which uses the large-sample formulas.
#[test]
fn large_samples_have_the_known_values_to_one_percent() {
    for (sample, expected) in [
        (games(136, 96, 111), [40.70, 30.43, 49.77, 36.77, 99.60]),
        (pairs([34, 54, 63, 64, 75]), [55.58, 27.65, 57.94, 28.28, 100.0]),
        (pairs([332, 433, 498, 333, 334]), [-8.64, 10.33, -9.17, 10.96, 5.05]),
        (games(0, 0, 0), [0.0, 0.0, 0.0, 0.0, 50.0]),
    ] {
        let Estimate { elo, normalized_elo: normalized, los } = Estimate::of(sample);
        let found = [elo.value, elo.margin, normalized.value, normalized.margin, 100.0 * los];
        for (found, expected) in found.into_iter().zip(expected) {
            assert_near(found, expected, 0.01 * f64::abs(expected));
        }
    }
}

/// Each match is looked at after each of these numbers of pairs.
const LOOKS: [u64; 19] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 50, 100, 200, 500, 1000];

#[test]
fn equal_engines_seem_unequal_in_at_most_six_matches_of_a_hundred() {
    const MATCHES: u32 = 10_000;
    let mut random = seeded(9);
    for (draw_rate, white_share) in [(0.0, 0.5), (0.15, 0.5), (0.15, 0.8), (0.5, 0.6), (0.9, 0.5)] {
        let mut white_points = || match random.random::<f64>() {
            luck if luck < draw_rate => Points::Draw,
            luck if luck < draw_rate + (1.0 - draw_rate) * white_share => Points::Win,
            _ => Points::Loss,
        };
        let mut claims = [[0; 4]; LOOKS.len()];
        for _ in 0..MATCHES {
            let (mut pairs, mut games) = (PairCounts::default(), GameCounts::default());
            for (look, claims) in LOOKS.into_iter().zip(&mut claims) {
                for _ in pairs.total()..look {
                    let [first, second] = [white_points(), !white_points()];
                    pairs.add(first, second);
                    games.add(first);
                    games.add(second);
                }
                let Estimate { elo, normalized_elo, los } = Estimate::of(Sample::Pairs(pairs));
                let rating = maximum_likelihood(2, &[Meeting { player: 0, opponent: 1, games }])[0];
                let [elo, normalized, rating] =
                    [elo, normalized_elo, rating].map(|Interval { value, margin }| value.abs() > margin);
                for (count, claim) in
                    claims.iter_mut().zip([elo, normalized, rating, (los - 0.5).abs() > 0.475])
                {
                    *count += u32::from(claim);
                }
            }
        }
        let worst = [0, 1, 2, 3].map(|figure| claims.iter().map(|claims| claims[figure]).max().unwrap());
        println!(
            "{draw_rate} drawn, {white_share} to White: Elo, nElo, rating, LOS at worst {worst:?} of {MATCHES}"
        );
        assert!(worst.iter().all(|&count| count <= MATCHES * 6 / 100), "{draw_rate}: {claims:?}");
        assert!(claims[LOOKS.len() - 1][0] >= MATCHES * 4 / 100, "long matches are not judged too timidly");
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
