//! Who meets whom.

use std::collections::{BTreeMap, BTreeSet};

use dragonfish::arena::schedule::{Format, Pairing, Plan, Schedule};
use dragonfish::record::GameResult;
use dragonfish::seed::Shard;

fn plan(format: Format, players: usize, rounds: u64, games: u64) -> Plan {
    Plan { format, players, rounds, games, repeat: 2 - games % 2, swap: true, shard: Shard::WHOLE }
}

/// Plays a plan in which the player with the lower number always wins.
fn play(plan: Plan, seed: u64) -> Vec<Pairing> {
    let mut schedule = Schedule::new(plan, seed);
    let games: Vec<_> = std::iter::from_fn(|| {
        let game = schedule.next_pairing()?;
        let result = if game.players.is_sorted() { GameResult::WhiteWins } else { GameResult::BlackWins };
        schedule.record(game.number, result);
        Some(game)
    })
    .collect();
    assert!(games.iter().map(|game| game.number).eq(1..=plan.total_games()));
    games
}

fn meeting(game: &Pairing) -> [usize; 2] {
    let [white, black] = game.players;
    [white.min(black), white.max(black)]
}

fn meetings(games: &[Pairing]) -> BTreeSet<[usize; 2]> {
    games.iter().map(meeting).collect()
}

/// A player's games with White and with Black.
fn colours(games: &[Pairing], player: usize) -> [usize; 2] {
    [0, 1].map(|side| games.iter().filter(|game| game.players[side] == player).count())
}

#[test]
fn each_opening_is_one_pair_with_the_colours_swapped() {
    let across_rounds = Plan { repeat: 2, ..plan(Format::RoundRobin, 2, 6, 1) };
    let formats = [Format::RoundRobin, Format::Gauntlet { seeds: 2 }, Format::Swiss];
    for plan in formats.map(|format| plan(format, 5, 3, 4)).into_iter().chain([across_rounds]) {
        let games = play(plan, 1);
        for pair in games.chunks(2) {
            let [white, black] = pair[0].players;
            assert_eq!((pair[1].players, pair[1].opening), ([black, white], pair[0].opening));
        }
        assert_eq!(games.iter().map(|game| game.opening).collect::<BTreeSet<_>>().len(), games.len() / 2);
    }
}

#[test]
fn a_round_robin_meets_everybody_and_a_gauntlet_only_the_seeds() {
    let games = play(plan(Format::RoundRobin, 5, 1, 1), 1);
    assert_eq!(meetings(&games).len(), 10);
    assert!((0..5).all(|player| colours(&games, player) == [2, 2]));
    let gauntlet = play(plan(Format::Gauntlet { seeds: 2 }, 4, 2, 2), 1);
    assert_eq!(meetings(&gauntlet), [[0, 2], [0, 3], [1, 2], [1, 3]].into());
}

#[test]
fn a_swiss_waits_for_its_round_and_pairs_winners_with_winners() {
    let mut schedule = Schedule::new(plan(Format::Swiss, 8, 2, 1), 1);
    let first: Vec<_> = std::iter::from_fn(|| schedule.next_pairing()).collect();
    assert_eq!(first.len(), 4);
    for game in first.iter().rev() {
        assert_eq!(schedule.next_pairing(), None);
        schedule.record(game.number, GameResult::WhiteWins);
    }
    let won = |player| first.iter().any(|game| game.players[0] == player);
    let second: Vec<_> = std::iter::from_fn(|| schedule.next_pairing()).collect();
    assert!(second.len() == 4 && second.iter().all(|game| won(game.players[0]) == won(game.players[1])));
}

#[test]
fn a_long_swiss_shares_out_opponents_colours_and_byes() {
    for (players, seed) in (2..=12).flat_map(|players| (0..5).map(move |seed| (players, seed))) {
        let games = play(plan(Format::Swiss, players, 50, 1), seed);
        let mut rounds = BTreeMap::<u64, BTreeSet<usize>>::new();
        games.iter().for_each(|game| rounds.entry(game.round).or_default().extend(game.players));
        assert!(rounds.values().all(|playing| playing.len() == players / 2 * 2));

        let early = &games[..players / 2 * (players / 2)];
        assert_eq!(meetings(early).len(), early.len(), "an early rematch among {players}");
        let counts: Vec<_> = (0..players).map(|player| colours(&games, player)).collect();
        assert!(counts.iter().all(|[white, black]| white.abs_diff(*black) <= 2), "{counts:?}");
        let played: BTreeSet<_> = counts.iter().map(|[white, black]| white + black).collect();
        assert!(played.last().unwrap() - played.first().unwrap() <= 1, "{counts:?}");
    }
}
