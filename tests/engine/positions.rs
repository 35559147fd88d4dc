//! Positions that the tests and the latency benchmark share.

use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Timeline};
use dragonfish::protocol::{Command, MoveList};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

pub const MATE_IN_ONE: &str = "position startpos moves 3g13d4 3g83a2";
pub const MATED: &str = "position startpos moves 3g13d4 3g83a2 3d43g7";

/// Four Unicorn moves that lead from the start position back to it.
pub const SHUFFLE: &str = " 2b12c3 2b82c6 2c32b1 2c62b8";

/// Gold's Dragon mates the King in the sky's corner in two moves, without a capture.
pub fn mate_in_two(ply_clock: u32) -> String {
    let levels = "k11/12/12/12/12/12/12/11R|12/12/12/12/12/12/12/O4K6|12/11d/12/12/12/12/12/12";
    format!("position fen {levels} w - - {ply_clock} 60")
}

/// The `position` command of an unfinished game of random moves.
pub fn random_game(seed: u64, plies: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Timeline::new(Position::start());
    let mut moves = MoveList::default();
    for _ in 0..plies {
        let candidates = game.position().legal_moves();
        let (chosen, next) = candidates
            .sample(&mut random, candidates.len())
            .find_map(|&chosen| {
                let mut next = game.clone();
                next.play(chosen);
                next.outcome().is_none().then_some((chosen, next))
            })
            .expect("some move keeps the game going");
        moves.push(chosen);
        game = next;
    }
    Command::Position { fen: None, moves }.to_string()
}

/// The position that a `position` command sets.
pub fn position_of(command: &str) -> Position {
    let Ok(Some(Command::Position { fen, moves })) = Command::parse(command) else {
        panic!("'{command}' sets no position");
    };
    let start = fen.map_or_else(Position::start, |fen| Position::from_fen(&fen).unwrap());
    play(start, moves.iter())
}

fn play<'a>(mut position: Position, moves: impl Iterator<Item = &'a str>) -> Position {
    for text in moves {
        position.make(position.parse_move(text).unwrap());
    }
    position
}

/// Asserts that a search of the position chose a legal move, and reported only legal lines.
pub fn assert_legal(command: &str, answer: &crate::process::Answer) {
    let position = position_of(command);
    assert!(answer.errors.is_empty() && answer.best.is_some(), "{answer:?}");
    play(position.clone(), answer.best.iter().chain(&answer.ponder).map(String::as_str));
    for info in &answer.infos {
        play(position.clone(), info.moves.iter());
    }
}
