//! A whole training: from files of games to a network's file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::TrainingError;
use super::data::{Reader, Record};
use super::model::{self, Row};
use super::optimiser::Optimiser;
use super::samples::{Samples, logistic, replay};
use crate::dragonchess::network::{CENTIPAWNS, Network};
use crate::host::console::Console;
use crate::host::output::{Kind, Output};

/// One game in so many is held out, up to [`MOST_HELD_OUT`].
const HELD_OUT: usize = 40;
const MOST_HELD_OUT: usize = 2000;
/// The games are shuffled, and then the positions of so many at a time. That mixes as well as
/// shuffling all positions would, in a hundredth of the memory.
const GAMES_AT_A_TIME: usize = 8192;
const BATCH: usize = 8192;
/// The learning rate falls evenly from this to nothing.
const FIRST_RATE: f32 = 0.002;

/// What `train` is asked for.
pub struct Config {
    pub data: Vec<PathBuf>,
    pub network: PathBuf,
    pub epochs: u32,
    pub lookahead: f32,
    pub seed: u64,
}

/// Trains a network from nothing. The same games and seed give the same network.
pub fn run(config: &Config) -> Result<(), TrainingError> {
    let output = Output::new(&config.network, Kind::Network)?;
    let (mut games, held_out) = read_games(&config.data)?;
    let mut validation = Samples::default();
    held_out.iter().for_each(|game| validation.add(game, config.lookahead));
    if games.is_empty() || validation.samples.is_empty() {
        return Err(TrainingError::TooFewGames(HELD_OUT));
    }
    let console = Console::default();
    let (count, positions) = (games.len(), games.iter().map(Record::positions).sum::<u64>());
    console.print(format_args!("{count} games with {positions} positions; {} held out", held_out.len()))?;

    let mut random = ChaCha8Rng::seed_from_u64(config.seed);
    let mut optimiser = Optimiser::new(&mut random);
    let mut samples = Samples::default();
    let (mut done, total) = (0, count * config.epochs as usize);
    console.show_progress(0, total as u64);
    for epoch in 1..=config.epochs {
        let (mut loss, mut seen) = (0.0, 0);
        games.shuffle(&mut random);
        for part in games.chunks(count.div_ceil(count.div_ceil(GAMES_AT_A_TIME))) {
            samples.clear();
            part.iter().for_each(|game| samples.add(game, config.lookahead));
            samples.samples.shuffle(&mut random);
            for (index, batch) in samples.samples.chunks(BATCH).enumerate() {
                loss += model::learn(&optimiser.weights, &mut optimiser.gradient, &samples, batch);
                let games_seen = done + part.len() * index * BATCH / samples.samples.len();
                optimiser.step(FIRST_RATE * (1.0 - games_seen as f32 / total as f32));
            }
            (done, seen) = (done + part.len(), seen + samples.samples.len());
            part.iter().for_each(|_| console.advance());
        }
        let (loss, held_out_loss) = (loss / seen as f64, loss_over(&optimiser.weights, &validation));
        let epochs = config.epochs;
        console
            .print(format_args!("Epoch {epoch} of {epochs}: loss {loss:.6}, held out {held_out_loss:.6}"))?;
    }
    console.hide_progress();

    let network = Network::quantise(&optimiser.weights);
    let rounding = rounding_error(&network, &optimiser.weights, &held_out, &validation);
    output.replace(&network.to_bytes()[..])?;
    let path = config.network.display();
    Ok(console.print(format_args!("Wrote {path}; rounding moves a score by {rounding:.1} cp on average"))?)
}

/// The games to learn from, and those to hold out. Each comes once, in an order that is the same
/// however they were spread over the files.
fn read_games(paths: &[PathBuf]) -> Result<(Vec<Record>, Vec<Record>), TrainingError> {
    let mut all = BTreeMap::new();
    for path in paths {
        let mut reader = Reader::open(path)?;
        while let Some(game) = reader.next().transpose()? {
            if !replay(&game, |_, _| ()) {
                return Err(reader.illegal(&game).into());
            }
            all.insert((reader.header(), game.number), game);
        }
    }
    // The order goes file by file, so an even spacing takes its share of each.
    let spacing = HELD_OUT.max(all.len() / MOST_HELD_OUT);
    let (mut games, mut held_out) = (Vec::new(), Vec::new());
    for (place, game) in (1..).zip(all.into_values()) {
        if place % spacing == 0 { &mut held_out } else { &mut games }.push(game);
    }
    Ok((games, held_out))
}

fn loss_over(weights: &[Row], samples: &Samples) -> f64 {
    let outputs = model::outputs(weights, samples).into_iter().zip(&samples.samples);
    let errors = outputs.map(|(output, sample)| f64::from(logistic(output) - sample.label).powi(2));
    errors.sum::<f64>() / samples.samples.len() as f64
}

/// How far the engine's scores lie from the trainer's, in centipawns. `samples` are those of `games`.
fn rounding_error(network: &Network, weights: &[Row], games: &[Record], samples: &Samples) -> f64 {
    let mut exact = model::outputs(weights, samples).into_iter();
    let mut sum = 0.0;
    for game in games {
        replay(game, |_, position| {
            let rounded = network.evaluate(position, &network.accumulate(position));
            let exact = CENTIPAWNS * exact.next().expect("each position has its sample");
            sum += f64::from(rounded as f32 - exact).abs();
        });
    }
    sum / samples.samples.len() as f64
}
