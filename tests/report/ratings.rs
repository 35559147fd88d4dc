use dragonfish::stats::{
    Estimate, GameCounts, Meeting, Points, RoundElo, Sample, expected_score, maximum_likelihood,
};
use rand::RngExt;

use crate::fixtures::{assert_near, seeded};

fn meeting(player: usize, opponent: usize, [wins, losses, draws]: [u64; 3]) -> Meeting {
    Meeting { player, opponent, games: GameCounts { wins, losses, draws } }
}

#[test]
fn two_ratings_share_the_elo_difference() {
    let only = meeting(0, 1, [136, 96, 111]);
    let (ratings, elo) = (maximum_likelihood(2, &[only]), Estimate::of(Sample::Games(only.games)).elo);
    assert_near(ratings[0].value - ratings[1].value, elo.value, 0.1);
    assert_near(ratings[0].value + ratings[1].value, 0.0, 1e-9);
    assert_near(2.0 * ratings[0].margin, elo.margin, 0.3);
}

#[test]
fn intervals_hold_the_true_rating_19_times_in_20() {
    let (truth, mut random) = ([-150.0, -60.0, 0.0, 20.0, 190.0], seeded(4));
    let mut held = 0;
    for _ in 0..400 {
        let mut meetings = Vec::new();
        for (player, opponent) in
            (0..5).flat_map(|player| (0..player).map(move |opponent| (player, opponent)))
        {
            let mut counts = [0; 3];
            let wins = expected_score(truth[player] - truth[opponent]) - 0.1;
            for luck in (0..50).map(|_| random.random::<f64>()) {
                counts[if luck < 0.2 { 2 } else { usize::from(luck >= 0.2 + wins) }] += 1;
            }
            meetings.push(meeting(player, opponent, counts));
        }
        let ratings = maximum_likelihood(5, &meetings).into_iter().zip(truth);
        held += ratings.filter(|(rating, truth)| (rating.value - truth).abs() < rating.margin).count();
    }
    assert_near(held as f64 / 2000.0, 0.95, 0.015);
}

#[test]
fn sweeps_and_strangers_get_finite_ratings() {
    let mut meetings: Vec<_> = (0..7).map(|player| meeting(player, player + 1, [100_000, 0, 0])).collect();
    meetings.push(meeting(8, 9, [0, 0, 4]));
    let ratings = maximum_likelihood(11, &meetings);
    assert!(
        ratings.iter().all(|rating| rating.value.is_finite() && rating.margin.is_finite()),
        "{ratings:?}"
    );
    assert!(ratings[..8].is_sorted_by(|upper, lower| upper.value > lower.value + 1000.0), "{ratings:?}");
    assert!(ratings[10].margin > 400.0);
    assert!(maximum_likelihood(0, &[]).is_empty());
}

#[test]
fn classical_ratings_move_by_32_times_the_surprise() {
    let mut elo = RoundElo::new(3);
    elo.play(0, 1, Points::Win);
    assert_eq!(elo.ratings(), [1516.0, 1484.0, 1500.0]);
    elo.play(0, 1, Points::Draw);
    assert_near(elo.ratings()[0], 1514.53, 0.01);
    assert_near(elo.ratings()[1], 1485.47, 0.01);
}
