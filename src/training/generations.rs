//! The loop that improves a network unattended: self-play, training, and a match for promotion.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::progress::{Generation, Progress};
use super::train::{self, Recipe};
use super::{TrainingError, play, self_play};
use crate::dragonchess::Hybrid;
use crate::dragonchess::network::Network;
use crate::host::console::Console;
use crate::host::output::{Kind, Output};
use crate::search::Searcher;
use crate::seed::Shard;
use crate::stats::PairCounts;

/// What `learn` is asked for.
pub struct Config {
    /// Holds the whole run.
    pub directory: PathBuf,
    /// The network that plays the first generation.
    pub first: Network,
    /// How many generations the run has when it ends.
    pub generations: u32,
    /// The games of self-play in a generation.
    pub games: u32,
    /// The nodes for each of their moves.
    pub nodes: u32,
    /// A network learns from the games of so many generations, its own being the last.
    pub window: u32,
    /// How each network is trained. Its seed and its threads serve the games too.
    pub recipe: Recipe,
    /// The pairs of games in which a new network must outscore the best.
    pub pairs: u32,
    /// The nodes for each of their moves.
    pub match_nodes: u32,
}

/// Plays and trains those of the generations that the directory lacks. A run that was killed loses
/// only the training or the match that was under way.
pub fn run(config: Config) -> Result<(), TrainingError> {
    let (directory, console) = (&config.directory, Console::default());
    fs::create_dir_all(directory).map_err(|cause| TrainingError::File(directory.clone(), cause.into()))?;
    let mut progress = Progress::open(directory)?;
    let mut best = match config.network_path(progress.best()) {
        path if path.exists() || progress.best() > 0 => read_network(&path)?,
        path => write_network(&path, &config.first).map(|()| config.first.clone())?,
    };
    loop {
        write_network(&directory.join("best.nnue"), &best)?;
        let number = progress.generations().len() as u32 + 1;
        if number > config.generations {
            return Ok(console
                .print(format_args!("The best network is {}", directory.join("best.nnue").display()))?);
        }
        console.print(format_args!("Generation {number} of {}", config.generations))?;
        let (network, generation) = config.generation(number, &best)?;
        console.print(&generation)?;
        if generation.is_promoted() {
            best = network;
        }
        progress.add(generation)?;
    }
}

impl Config {
    fn generation(&self, number: u32, best: &Network) -> Result<(Network, Generation), TrainingError> {
        let seed = self.recipe.seed.wrapping_add(2 * u64::from(number));
        let games = self_play::Config {
            file: self.games_path(number),
            games: self.games,
            nodes: self.nodes,
            seed: Some(seed),
            shard: Shard::WHOLE,
            concurrency: self.recipe.threads,
        };
        let positions = self_play::run(&games, &Hybrid::with_network(best.clone()))?;

        // Games that were deleted live on in the best network, from which the training starts.
        let recent = (1..=number).rev().take(self.window as usize).map(|number| self.games_path(number));
        let data: Vec<_> = recent.filter(|path| path.exists()).collect();
        let train::Trained { network, loss } = train::run(&data, Some(best), Recipe { seed, ..self.recipe })?;
        write_network(&self.network_path(number), &network)?;

        let pairs = self.contest([&network, best], seed.wrapping_add(1))?;
        Ok((network, Generation { positions, loss, pairs: pairs.0 }))
    }

    /// The results of the first network against the second.
    fn contest(&self, networks: [&Network; 2], seed: u64) -> Result<PairCounts, TrainingError> {
        let evaluators = networks.map(|network| Hybrid::with_network(network.clone()));
        let searchers =
            || evaluators.clone().map(|evaluator| Searcher::with_table(evaluator, play::TABLE_MEGABYTES));
        let play = |searchers: &mut _, number| {
            play::pair(searchers, self.match_nodes, (seed, number), |_| ()).map(|(_, points)| points)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.recipe.threads).build()?;
        let results: Vec<_> =
            pool.install(|| (0..self.pairs).into_par_iter().map_init(searchers, play).collect());
        let mut counts = PairCounts::default();
        results.into_iter().for_each(|[first, second]| counts.add(first, second));
        Ok(counts)
    }

    fn games_path(&self, number: u32) -> PathBuf {
        self.directory.join(format!("{number}.games"))
    }

    fn network_path(&self, number: u32) -> PathBuf {
        self.directory.join(format!("{number}.nnue"))
    }
}

/// Reads a network's file, and names it in any error.
pub fn read_network(path: &Path) -> Result<Network, TrainingError> {
    let bytes = fs::read(path).map_err(|cause| TrainingError::File(path.to_owned(), cause.into()))?;
    Network::from_bytes(&bytes).map_err(|cause| TrainingError::File(path.to_owned(), cause.into()))
}

fn write_network(path: &Path, network: &Network) -> Result<(), TrainingError> {
    Ok(Output::new(path, Kind::Network)?.replace(&network.to_bytes()[..])?)
}
