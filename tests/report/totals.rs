use dragonfish::game::Side;
use dragonfish::record::{Ending, GameRecord, Verdict};
use dragonfish::report::{Standings, Totals};
use dragonfish::stats::Estimate;
use rand::seq::SliceRandom;

use crate::fixtures::{assert_near, duel, game, games, header, pairs, seeded};

fn totals_of(games: &[GameRecord]) -> Totals {
    let mut totals = Totals::default();
    games.iter().for_each(|game| assert!(totals.add(game)));
    totals
}

#[test]
fn games_are_paired_by_number_in_whatever_order_they_finish() {
    let (mut played, names) = (duel("WWLLWLDDWDWWLD"), header(&["A", "B"]).players);
    let standings = Standings::new(&names, &totals_of(&played));
    for seed in 0..50 {
        played.shuffle(&mut seeded(seed));
        let totals = totals_of(&played);
        assert_eq!(totals.duel(0, 1).sample(), pairs([1, 1, 2, 1, 2]));
        assert_eq!(totals.duel(1, 0).sample(), pairs([2, 1, 2, 1, 1]));
        assert_eq!(Standings::new(&names, &totals), standings);
    }
}

#[test]
fn half_a_pair_counts_in_the_score_and_not_in_the_test() {
    let duel = totals_of(&duel("WLW")).duel(0, 1);
    assert_eq!(duel.sample(), pairs([0, 0, 1, 0, 0]));
    assert_eq!(duel.score_line("A", "B"), "Score of A vs B: 2 - 1 - 0  [0.667] 3");
    assert!(duel.elo_line().starts_with("Elo difference: 120.4 +/- "), "{}", duel.elo_line());
}

#[test]
fn games_without_swapped_colours_are_not_pairs() {
    let totals = totals_of(&[game(1, [0, 1], Some(Side::White)), game(2, [0, 1], None)]);
    assert_eq!(totals.duel(0, 1).sample(), games(1, 0, 1));
}

#[test]
fn no_games_give_lines_that_tools_can_read() {
    let duel = Totals::default().duel(0, 1);
    assert_eq!(duel.score_line("A", "B"), "Score of A vs B: 0 - 0 - 0  [0.500] 0");
    assert_eq!(duel.elo_line(), "Elo difference: 0.0 +/- 0.0, LOS: 50.0 %, DrawRatio: 0.0 %");
}

#[test]
fn a_number_counts_once_and_repeated_play_is_a_duplicate() {
    let first = game(1, [0, 1], None);
    let swapped = GameRecord { number: 2, players: [1, 0], ..first.clone() };
    let mut totals = totals_of(&[first.clone(), swapped, GameRecord { number: 3, ..first.clone() }]);
    assert!(!totals.add(&first));
    assert_eq!((totals.games(), totals.duplicates()), (3, 1));
}

#[test]
fn duplicates_are_no_evidence_in_whatever_order_they_finish() {
    let mut played = duel("WWLDWWLDWLDD");
    // The third pair repeats the first, the fourth the second, and the fifth half of the first.
    for (copy, original) in [(4, 0), (5, 1), (6, 2), (7, 3), (8, 0)] {
        played[copy].moves = played[original].moves.clone();
    }
    let names = header(&["A", "B"]).players;
    let distinct: Vec<_> = [0, 1, 2, 3, 9, 10, 11].map(|index| played[index].clone()).into();
    let ratings = |totals: &Totals| {
        Standings::new(&names, totals).0.iter().map(|row| (row.elo, row.round_elo)).collect::<Vec<_>>()
    };
    for seed in 0..50 {
        played.shuffle(&mut seeded(seed));
        let totals = totals_of(&played);
        assert_eq!((totals.duel(0, 1).sample(), totals.duplicates()), (pairs([0, 1, 1, 0, 1]), 5));
        assert_eq!(totals.duel(1, 0).estimate(), Estimate::of(pairs([1, 0, 1, 1, 0])));
        assert_eq!(ratings(&totals), ratings(&totals_of(&distinct)));
    }
}

#[test]
fn a_forfeit_is_charged_to_the_loser_in_the_words_that_tools_look_for() {
    let illegal = Verdict::loss(Side::Black, Ending::IllegalMove).with_detail("é}\n2a1");
    for (verdict, words) in [
        (Verdict::loss(Side::Black, Ending::Time), "1-0 {Black loses on time}"),
        (Verdict::loss(Side::Black, Ending::Disconnect), "1-0 {Black disconnects}"),
        (Verdict::loss(Side::Black, Ending::Stall), "1-0 {Black's connection stalls}"),
        (illegal, "1-0 {Black makes an illegal move: ???2a1}"),
    ] {
        assert_eq!(verdict.to_string(), words);
        let totals = totals_of(&[GameRecord { verdict, ..game(1, [1, 0], None) }]);
        assert_eq!([totals.forfeits(0), totals.forfeits(1)], [1, 0]);
    }
}

#[test]
fn a_single_long_round_does_not_overshoot_the_classical_rating() {
    let played: Vec<_> =
        duel(&"WWWL".repeat(100)).into_iter().map(|game| GameRecord { round: 1, ..game }).collect();
    let Standings(rows) = Standings::new(&header(&["A", "B"]).players, &totals_of(&played));
    assert_near(rows[0].round_elo - rows[1].round_elo, 191.0, 30.0);
}
