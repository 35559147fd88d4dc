//! A whole training: from files of games to a network.

use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::corpus::{Corpus, HELD_OUT, Index};
use super::data::Record;
use super::model::{self, Row};
use super::optimiser::Optimiser;
use super::policy::{Choice, Learner};
use super::samples::{Labelled, Sample, for_each_calm, logistic};
use super::{TrainingError, start};
use crate::dragonchess::network::{CENTIPAWNS, Network, Shape, Weights};
use crate::host::console::Console;

/// The games are shuffled, and then the positions of so many at a time. That mixes nearly as well as
/// shuffling all positions would, in memory that does not grow with the data.
const GAMES_AT_A_TIME: usize = 4096;
const BATCH: usize = 8192;
/// The policy has few weights, and learns little from more games than this.
const POLICY_GAMES: usize = 40_000;
/// Its positions are large, with the facts of every move.
const POLICY_GAMES_AT_A_TIME: usize = 256;

/// The games that a training needs, so that one is held out.
pub const LEAST_GAMES: u32 = HELD_OUT;

/// How a network is trained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// Its layers. It keeps any more that the network to start from has.
    pub shape: Shape,
    /// Passes over the games.
    pub epochs: u32,
    /// From 0, which learns each position's score, to 1, which learns the game's result.
    pub lookahead: f32,
    /// The first learning rate, from which it falls evenly to nothing.
    pub rate: f32,
    /// The weight decay of what an input does not share with like ones.
    pub decay: f32,
    /// The seed of the first weights and of the order of the positions.
    pub seed: u64,
    /// The threads that share the work.
    pub threads: usize,
}

impl Recipe {
    /// The usual one for a network that starts from random weights.
    pub const FROM_NOTHING: Self = Self {
        shape: Shape::OneLayer,
        epochs: 8,
        lookahead: 0.7,
        rate: 0.0005,
        decay: 1.0,
        seed: 0,
        threads: 1,
    };
    /// The usual one for a network that goes on from another, whose knowledge it should keep.
    pub const CONTINUING: Self = Self { epochs: 2, rate: 0.0002, ..Self::FROM_NOTHING };
}

/// The result of a training.
pub struct Trained {
    /// The network, with its policy.
    pub network: Network,
    /// Its mean squared error in the games that were held out.
    pub loss: f64,
}

/// Trains a network, from an earlier one or from nothing. The same games, start and recipe give the
/// same network.
pub fn run(data: &[PathBuf], earlier: Option<&Network>, recipe: Recipe) -> Result<Trained, TrainingError> {
    let (mut corpus, index) = Corpus::open(data)?;
    let held_out = corpus.read(&index.held_out)?;
    let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
    let start = start::weights(recipe.shape, earlier.map(Network::weights), &mut random);
    let mut training = Training { recipe, corpus, index, held_out, random, console: Console::default() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(recipe.threads).build()?;
    pool.install(|| training.run(start))
}

struct Training {
    recipe: Recipe,
    corpus: Corpus,
    index: Index,
    held_out: Vec<Record>,
    random: ChaCha8Rng,
    console: Console,
}

impl Training {
    fn run(&mut self, start: Weights) -> Result<Trained, TrainingError> {
        let Recipe { epochs, lookahead, decay, threads, .. } = self.recipe;
        let labelled = Labelled::all(&self.held_out, lookahead);
        let validation: Vec<_> = labelled.iter().flat_map(Labelled::samples).collect();
        let (games, positions, held_out) =
            (self.index.training.len(), self.index.positions, self.held_out.len());
        if games == 0 || validation.is_empty() {
            return Err(TrainingError::TooFewGames(HELD_OUT));
        }
        self.console.print(format_args!("{games} games with {positions} positions; {held_out} held out"))?;

        let mut optimiser = Optimiser::new(&start, decay, threads);
        let mut loss = f64::NAN;
        self.console.show_progress(0, games as u64 * u64::from(epochs));
        for epoch in 1..=epochs {
            let seen_loss = self.epoch(&mut optimiser, epoch - 1)?;
            loss = loss_over(&optimiser.weights, &validation);
            self.console
                .print(format_args!("Epoch {epoch} of {epochs}: loss {seen_loss:.6}, held out {loss:.6}"))?;
        }
        self.console.hide_progress();

        let policy = self.policy(start.policy)?;
        let network = Network::quantise(&Weights { policy, ..optimiser.result() });
        let rounding = rounding_error(&network, &optimiser.weights, &self.held_out, &validation);
        self.console
            .print(format_args!("In whole numbers, rounding moves a score by {rounding:.1} cp on average"))?;
        Ok(Trained { network, loss })
    }

    /// Passes over the games once, and gives the mean loss on the way.
    fn epoch(&mut self, optimiser: &mut Optimiser, earlier_epochs: u32) -> Result<f64, TrainingError> {
        let (mut loss, mut seen, games) = (0.0, 0, &mut self.index.training);
        games.shuffle(&mut self.random);
        let parts = games.len().div_ceil(GAMES_AT_A_TIME);
        for (part, places) in games.chunks(games.len().div_ceil(parts)).enumerate() {
            let labelled = Labelled::all(&self.corpus.read(places)?, self.recipe.lookahead);
            let mut samples: Vec<_> = labelled.iter().flat_map(Labelled::samples).collect();
            samples.shuffle(&mut self.random);
            for (index, batch) in samples.chunks(BATCH).enumerate() {
                let shares =
                    batch.par_chunks(batch.len().div_ceil(self.recipe.threads)).zip(&mut optimiser.gradients);
                let losses: Vec<_> = shares
                    .map(|(share, gradient)| model::learn(&optimiser.weights, gradient, share))
                    .collect();
                loss += losses.iter().sum::<f64>();
                let of_epoch = (part as f32 + (index * BATCH) as f32 / samples.len() as f32) / parts as f32;
                optimiser.step(
                    self.recipe.rate * (1.0 - (earlier_epochs as f32 + of_epoch) / self.recipe.epochs as f32),
                );
            }
            seen += samples.len();
            places.iter().for_each(|_| self.console.advance());
        }
        Ok(loss / seen as f64)
    }

    fn policy(&mut self, start: Vec<f32>) -> Result<Vec<f32>, TrainingError> {
        let (mut learner, games) = (Learner::new(start), &self.index.training);
        for places in games[..games.len().min(POLICY_GAMES)].chunks(POLICY_GAMES_AT_A_TIME) {
            learner.learn(Choice::all(&self.corpus.read(places)?), &mut self.random);
        }
        let tested = &self.held_out[..self.held_out.len().min(POLICY_GAMES_AT_A_TIME)];
        let [loss, hits] = learner.test(&Choice::all(tested));
        let percent = 100.0 * hits;
        self.console.print(format_args!(
            "The policy foresees {percent:.1} % of quiet moves; cross-entropy {loss:.3}"
        ))?;
        Ok(learner.weights)
    }
}

fn loss_over(weights: &[Row], samples: &[Sample<'_>]) -> f64 {
    let outputs = model::outputs(weights, samples).into_iter().zip(samples);
    let errors = outputs.map(|(output, sample)| f64::from(logistic(output) - sample.facts.label).powi(2));
    errors.sum::<f64>() / samples.len() as f64
}

/// How far the engine's scores lie from the trainer's, in centipawns. `samples` are those of `games`.
fn rounding_error(network: &Network, weights: &[Row], games: &[Record], samples: &[Sample<'_>]) -> f64 {
    let mut exact = model::outputs(weights, samples).into_iter();
    let mut sum = 0.0;
    for game in games {
        for_each_calm(game, |_, position, _, _| {
            let rounded = network.evaluate(position, &network.accumulate(position));
            let exact = CENTIPAWNS * exact.next().expect("each position has its sample");
            sum += f64::from(rounded as f32 - exact).abs();
        });
    }
    sum / samples.len() as f64
}
