//! The command lines of `learn`, `selfplay`, `train` and `tune-search`, in the grammar of a match's.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use super::words::{Flag, UsageError, Word, flags};
use super::{MAX_CONCURRENCY, values};
use crate::dragonchess::network::{Network, Shape};
use crate::dragonchess::{Classical, Hybrid};
use crate::host::console::Console;
use crate::host::output::{Kind, Output};
use crate::host::{agent, fresh_seed};
use crate::protocol::values_of;
use crate::search::parameters::TUNABLE;
use crate::seed::Shard;
use crate::training::generations::{self, read_network};
use crate::training::train::{self, Recipe};
use crate::training::{self_play, spsa};

const HELP: &str = include_str!("help/training.txt");
const MAX_GAMES: u32 = 100_000_000;
const MAX_GENERATIONS: u32 = 10_000;

/// Carries out `learn`, given the arguments that follow it.
pub fn learn(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(flags) = flags_unless_help(arguments)? else { return Ok(()) };
    let mut config = generations::Config {
        directory: output(&flags)?,
        first: Network::embedded().as_ref().clone(),
        generations: 4,
        games: 100_000,
        nodes: 1000,
        window: 3,
        recipe: Recipe { threads: cores(), ..Recipe::CONTINUING },
        pairs: 400,
        match_nodes: 3000,
    };
    for flag in &flags {
        match flag.name {
            "out" => {}
            "from" => config.first = network(flag)?,
            "generations" => config.generations = flag.single()?.number(1..=MAX_GENERATIONS)?,
            "games" => config.games = flag.single()?.number(train::LEAST_GAMES..=MAX_GAMES)?,
            "nodes" => config.nodes = nodes(flag.single()?)?,
            "window" => config.window = flag.single()?.number(1..=MAX_GENERATIONS)?,
            "pairs" => config.pairs = flag.single()?.number(1..=MAX_GAMES)?,
            "matchnodes" => config.match_nodes = nodes(flag.single()?)?,
            _ => apply_to_recipe(flag, &mut config.recipe, "learn")?,
        }
    }
    Ok(generations::run(config)?)
}

/// Carries out `selfplay`, given the arguments that follow it.
pub fn self_play(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(flags) = flags_unless_help(arguments)? else { return Ok(()) };
    let mut config = self_play::Config {
        file: output(&flags)?,
        games: 10_000,
        nodes: 1000,
        seed: None,
        shard: Shard::WHOLE,
        concurrency: cores(),
    };
    let mut evaluator = Some(Hybrid::default());
    for flag in &flags {
        match flag.name {
            "out" => {}
            "games" => config.games = flag.single()?.number(1..=MAX_GAMES)?,
            "nodes" => config.nodes = nodes(flag.single()?)?,
            "network" if flag.single()?.value == "none" => evaluator = None,
            "network" => evaluator = Some(Hybrid::with_network(network(flag)?)),
            "srand" => config.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "shard" => config.shard = values::shard(flag)?,
            "concurrency" => config.concurrency = flag.single()?.number(1..=MAX_CONCURRENCY)?,
            _ => return Err(flag.error("this is not a flag of selfplay").into()),
        }
    }
    if config.shard != Shard::WHOLE && config.seed.is_none() {
        return Err(UsageError("-shard needs -srand, so that all shards have one seed".into()).into());
    }
    match evaluator {
        Some(evaluator) => self_play::run(&config, &evaluator)?,
        None => self_play::run(&config, &Classical::default())?,
    };
    Ok(())
}

/// Carries out `train`, given the arguments that follow it.
pub fn train(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(flags) = flags_unless_help(arguments)? else { return Ok(()) };
    let earlier = flags.iter().rfind(|flag| flag.name == "from").map(network).transpose()?;
    let usual = if earlier.is_some() { Recipe::CONTINUING } else { Recipe::FROM_NOTHING };
    let (mut data, mut recipe) = (Vec::new(), Recipe { threads: cores(), ..usual });
    for flag in &flags {
        match flag.name {
            "out" | "from" => {}
            "data" => data.extend(flag.values()?.map(|word| PathBuf::from(word.value))),
            _ => apply_to_recipe(flag, &mut recipe, "train")?,
        }
    }
    if data.is_empty() {
        return Err(UsageError("-data FILE... is missing".into()).into());
    }
    let output = Output::new(output(&flags)?, Kind::Network)?;
    output.replace(&train::run(&data, earlier.as_ref(), recipe)?.network.to_bytes()[..])?;
    Ok(Console::default().print(format_args!("Wrote {}", output.path().display()))?)
}

/// Carries out `tune-search`, given the arguments that follow it.
pub fn tune_search(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(flags) = flags_unless_help(arguments)? else { return Ok(()) };
    if TUNABLE.is_empty() {
        return Err("the search's parameters are constants in this build; build with --features tune".into());
    }
    let mut config = spsa::Config {
        start: TUNABLE.iter().map(|parameter| parameter.default.into()).collect(),
        agent: Output::new(output(&flags)?, Kind::Agent)?,
        games: None,
        nodes: vec![2000, 4000, 2000, 16_000],
        pairs: 5000,
        seed: fresh_seed()?,
        concurrency: cores(),
    };
    let mut evaluator = Hybrid::default();
    for flag in &flags {
        match flag.name {
            "out" => {}
            "from" => start_from(flag.single()?, &mut config.start)?,
            "save" => config.games = Some(Output::new(flag.single()?.line()?, Kind::SelfPlay)?),
            "nodes" => config.nodes = flag.values()?.map(nodes).collect::<Result<_, _>>()?,
            "pairs" => config.pairs = flag.single()?.number(1..=MAX_GAMES)?,
            "network" => evaluator = Hybrid::with_network(network(flag)?),
            "srand" => config.seed = flag.single()?.number(0..=u64::MAX)?,
            "concurrency" => config.concurrency = flag.single()?.number(1..=MAX_CONCURRENCY)?,
            _ => return Err(flag.error("this is not a flag of tune-search").into()),
        }
    }
    Ok(spsa::run(&config, &evaluator)?)
}

/// Takes the values that an agent gives the search's parameters.
fn start_from(word: Word<'_>, start: &mut [f64]) -> Result<(), UsageError> {
    let settings = agent::load(word.value).map_err(|error| word.error(error))?;
    for (parameter, value) in TUNABLE.iter().zip(start) {
        if let Some(text) = values_of(&settings, parameter.name).last() {
            let number = text
                .parse()
                .ok()
                .filter(|number| (parameter.min.into()..=parameter.max.into()).contains(number));
            *value =
                number.ok_or_else(|| word.error(format_args!("{} cannot be '{text}'", parameter.name)))?;
        }
    }
    Ok(())
}

fn apply_to_recipe(flag: &Flag<'_>, recipe: &mut Recipe, command: &str) -> Result<(), UsageError> {
    match flag.name {
        "layers" => {
            recipe.shape = flag.single()?.choice(&[("1", Shape::OneLayer), ("2", Shape::TwoLayers)])?
        }
        "epochs" => recipe.epochs = flag.single()?.number(1..=10_000)?,
        "lookahead" => recipe.lookahead = flag.single()?.number(0.0..=1.0)?,
        "rate" => recipe.rate = flag.single()?.number(0.0..=0.01)?,
        "decay" => recipe.decay = flag.single()?.number(0.0..=50.0)?,
        "srand" => recipe.seed = flag.single()?.number(0..=u64::MAX)?,
        "concurrency" => recipe.threads = flag.single()?.number(1..=MAX_CONCURRENCY)?,
        _ => return Err(flag.error(format_args!("this is not a flag of {command}"))),
    }
    Ok(())
}

fn nodes(word: Word<'_>) -> Result<u32, UsageError> {
    word.number(200..=100_000_000)
}

fn network(flag: &Flag<'_>) -> Result<Network, UsageError> {
    read_network(flag.single()?.line()?.as_ref()).map_err(|error| flag.error(error))
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

fn flags_unless_help(arguments: &[String]) -> Result<Option<Vec<Flag<'_>>>, Box<dyn Error>> {
    let flags = flags(arguments)?;
    if flags.iter().any(|flag| matches!(flag.name, "help" | "h")) {
        io::stdout().write_all(HELP.as_bytes())?;
        return Ok(None);
    }
    Ok(Some(flags))
}

fn output(flags: &[Flag<'_>]) -> Result<PathBuf, UsageError> {
    let flag = flags.iter().rfind(|flag| flag.name == "out");
    Ok(flag.ok_or_else(|| UsageError("-out is missing".into()))?.single()?.line()?.into())
}
