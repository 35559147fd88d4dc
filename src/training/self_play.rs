//! Games that the search plays against itself, within this process.

use std::collections::HashSet;
use std::path::PathBuf;
use std::thread;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::TrainingError;
use super::data::{Header, MAX_PLIES, MAX_SCORE, Ply, Reader, Record, Writer};
use crate::game::{Evaluator, Game, Outcome, Score, Tactics, Timeline};
use crate::host::console::Console;
use crate::host::fresh_seed;
use crate::host::output::{Kind, Output};
use crate::search::{Limits, Request, Searcher, Signals};
use crate::seed::Shard;
use crate::seed::{self, Purpose};

/// Random plies also throw material away, from which the network learns what it is worth.
const OPENING_PLIES: std::ops::RangeInclusive<u8> = 4..=15;
/// A game is won once both sides have agreed on so large a lead for [`AGREEING_PLIES`].
const WINNING_SCORE: i32 = 1400;
const AGREEING_PLIES: usize = 4;
/// One game in so many goes on to its end all the same, so that the network also sees mates.
const PLAYED_OUT: u32 = 8;

/// What `selfplay` is asked for.
pub struct Config {
    /// Takes the games.
    pub file: PathBuf,
    /// In all shards together.
    pub games: u32,
    /// For each move.
    pub nodes: u32,
    /// Without one, it is the file's or a fresh one.
    pub seed: Option<u64>,
    /// The part of the games to play here.
    pub shard: Shard,
    /// Games at a time.
    pub concurrency: usize,
}

/// Plays those of the games that the file lacks.
pub fn run<E: Evaluator>(config: &Config, evaluator: &E) -> Result<(), TrainingError> {
    let stored_seed = || Reader::open(&config.file).ok().map(|reader| reader.header().seed);
    let seed = config.seed.or_else(stored_seed).map_or_else(fresh_seed, Ok).map_err(TrainingError::Seed)?;
    let header = Header { seed, nodes: config.nodes, player: fingerprint(evaluator) };
    let (mut positions, mut done) = (0, HashSet::new());
    let mut writer = Writer::open(&Output::new(&config.file, Kind::SelfPlay)?, header, |game| {
        positions += game.positions();
        done.insert(game.number);
    })?;

    let (orders, numbers) = crossbeam_channel::unbounded();
    let is_ours = |number: &u32| u64::from(*number) % config.shard.count == config.shard.index;
    let missing = (0..config.games).filter(is_ours).filter(|number| !done.contains(number));
    missing.for_each(|number| orders.send(number).expect("the other end is at hand"));
    drop(orders);
    let total = done.len() + numbers.len();

    let console = Console::default();
    console.print(format_args!("Seed: {seed}\nGames to play: {} of {total}", numbers.len()))?;
    console.show_progress(done.len() as u64, total as u64);
    let outcome = thread::scope(|scope| {
        let (finished, games) = crossbeam_channel::bounded(config.concurrency * 64);
        for _ in 0..config.concurrency {
            let (numbers, finished) = (&numbers, finished.clone());
            scope.spawn(move || {
                let mut searcher = Searcher::with_table(evaluator.clone(), 1);
                // Sending fails only once the file has.
                let _ =
                    numbers.iter().try_for_each(|number| finished.send(play(&mut searcher, header, number)));
            });
        }
        drop(finished);
        games.into_iter().try_for_each(|game| {
            positions += game.positions();
            console.advance();
            writer.append(&game)
        })
    });
    console.hide_progress();
    outcome?;
    Ok(console
        .print(format_args!("{} holds {total} games and {positions} positions", config.file.display()))?)
}

/// Tells evaluations apart by what they make of the benchmark's positions.
fn fingerprint<E: Evaluator>(evaluator: &E) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for fen in E::Game::BENCH_POSITIONS {
        let position = E::Game::from_fen(fen).expect("the benchmark's positions are legal");
        hasher.update(&evaluator.evaluate(&position, &evaluator.accumulate(&position)).to_le_bytes());
    }
    hasher.finalize()
}

/// The game follows from the header and its number alone.
fn play<E: Evaluator>(searcher: &mut Searcher<E>, header: Header, number: u32) -> Record {
    let mut random = seed::stream(header.seed, Purpose::SelfPlay, number.into());
    let opening = random.random_range(OPENING_PLIES);
    let is_played_out = random.random_ratio(1, PLAYED_OUT);
    let limits = Limits { nodes: Some(header.nodes.into()), ..Limits::default() };
    let (request, signals) = (Request { limits, ..Request::default() }, Signals::new(false));
    let mut game = Timeline::new(E::Game::start());
    let mut plies: Vec<Ply> = Vec::new();
    searcher.clear();

    let result = loop {
        let mover = game.position().side_to_move().sign();
        match game.outcome() {
            Some(Outcome::Checkmate { winner }) => break winner.sign(),
            Some(Outcome::Draw(_)) => break 0,
            None if plies.len() == MAX_PLIES => break 0,
            None => {}
        }
        if !is_played_out && let Some(leader) = agreed_leader(&plies) {
            break mover * leader;
        }
        let mut score = Score::Centipawns(0);
        let chosen = if plies.len() < opening.into() {
            game.position().legal_moves().choose(&mut random).copied()
        } else {
            searcher.search(&game, &request, &signals, |line| score = line.score).map(|choice| choice.best)
        };
        let chosen = chosen.expect("the game goes on");
        let score = match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => moves.signum() * MAX_SCORE,
        };
        plies.push(Ply::new(E::Game::pack(chosen), score));
        game.play(chosen);
    };
    Record { number, result: result as i8, opening, plies }
}

/// 1 if the last scores all say that the side to move wins, and −1 if they say that it loses.
fn agreed_leader(plies: &[Ply]) -> Option<i32> {
    let last = plies.last_chunk::<AGREEING_PLIES>()?;
    let for_mover =
        || last.iter().rev().zip([-1, 1].into_iter().cycle()).map(|(ply, sign)| sign * ply.score());
    [1, -1].into_iter().find(|leader| for_mover().all(|score| leader * score >= WINNING_SCORE))
}
