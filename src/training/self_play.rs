//! Games that the search plays against itself, within this process.

use std::collections::HashSet;
use std::path::PathBuf;
use std::thread;

use super::data::{Header, Reader, Record, Writer};
use super::{TrainingError, play};
use crate::game::{Evaluator, Game, Tactics};
use crate::host::console::Console;
use crate::host::fresh_seed;
use crate::host::output::{Kind, Output};
use crate::search::Searcher;
use crate::seed::Shard;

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

/// Plays those of the games that the file lacks, and gives the number of positions that it then holds.
pub fn run<E: Evaluator>(config: &Config, evaluator: &E) -> Result<u64, TrainingError> {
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
                let mut searcher = Searcher::with_table(evaluator.clone(), play::TABLE_MEGABYTES);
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
    console.print(format_args!("{} holds {total} games and {positions} positions", config.file.display()))?;
    Ok(positions)
}

/// Tells evaluations apart by what they make of the benchmark's positions.
pub(super) fn fingerprint<E: Evaluator>(evaluator: &E) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for fen in E::Game::BENCH_POSITIONS {
        let position = E::Game::from_fen(fen).expect("the benchmark's positions are legal");
        hasher.update(&evaluator.evaluate(&position, &evaluator.accumulate(&position)).to_le_bytes());
    }
    hasher.finalize()
}

/// The game follows from the header and its number alone.
fn play<E: Evaluator>(searcher: &mut Searcher<E>, header: Header, number: u32) -> Record {
    searcher.clear();
    play::game(&play::FOR_LEARNING, header.seed, number, |game| play::think(searcher, header.nodes, game))
}
