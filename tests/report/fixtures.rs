//! Made-up games and journals.

use std::path::Path;
use std::time::Duration;

use dragonfish::arena::journal::Journal;
use dragonfish::game::{Score, Side};
use dragonfish::record::journal::Header;
use dragonfish::record::{Ending, GameRecord, MoveLog, Thought, Verdict};
use dragonfish::stats::{GameCounts, PairCounts, Sample};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn games(wins: u64, losses: u64, draws: u64) -> Sample {
    Sample::Games(GameCounts { wins, losses, draws })
}

pub fn pairs(counts: [u64; 5]) -> Sample {
    Sample::Pairs(PairCounts(counts))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

pub fn header(players: &[&str]) -> Header {
    let players = players.iter().map(|&name| name.to_owned()).collect();
    Header { seed: 7, players, configuration: json!({"limits": [{"nodes": 100}]}), ..Header::default() }
}

/// A game of `number + 1` plies, so that no two are alike.
pub fn game(number: u64, players: [usize; 2], winner: Option<Side>) -> GameRecord {
    let mut moves = MoveLog::default();
    moves.push("2g22g3", None);
    let thought = Thought { score: Some(Score::Centipawns(-5)), depth: 3, time: Duration::from_millis(20) };
    (0..number).for_each(|_| moves.push("2g72g6", Some(thought)));
    let verdict = winner.map_or(Verdict::draw(Ending::Repetition), |side| Verdict::loss(!side, Ending::Mate));
    GameRecord { number, round: number.div_ceil(2), players, started: 0, verdict, fen: None, moves }
}

/// Colour-swapped games in which player 0 wins (`W`), loses (`L`) or draws (`D`).
pub fn duel(results: &str) -> Vec<GameRecord> {
    let play = |(result, number): (char, u64)| {
        let (players, side) = if number % 2 == 1 { ([0, 1], Side::White) } else { ([1, 0], Side::Black) };
        game(number, players, (result != 'D').then_some(if result == 'W' { side } else { !side }))
    };
    results.chars().zip(1..).map(play).collect()
}

pub fn write_journal(path: &Path, header: &Header, games: &[GameRecord]) {
    let mut journal = Journal::open(path, header, drop).unwrap();
    games.iter().for_each(|game| journal.append(game).unwrap());
}
