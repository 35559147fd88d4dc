//! The command lines of `selfplay` and `train`, in the grammar of a match's.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use super::words::{Flag, UsageError, flags};
use super::{MAX_CONCURRENCY, values};
use crate::dragonchess::{Classical, Hybrid};
use crate::game::Evaluator;
use crate::seed::Shard;
use crate::training::{self_play, train};

const HELP: &str = include_str!("help/training.txt");
const MAX_GAMES: u32 = 100_000_000;

/// Carries out `selfplay`, given the arguments that follow it.
pub fn self_play(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(flags) = flags_unless_help(arguments)? else { return Ok(()) };
    let mut config = self_play::Config {
        file: output(&flags)?,
        games: 10_000,
        nodes: 1000,
        seed: None,
        shard: Shard::WHOLE,
        concurrency: thread::available_parallelism().map_or(1, NonZero::get),
    };
    let mut network = None;
    for flag in &flags {
        match flag.name {
            "out" => {}
            "games" => config.games = flag.single()?.number(1..=MAX_GAMES)?,
            "nodes" => config.nodes = flag.single()?.number(200..=100_000_000)?,
            "network" => network = Some(flag.single()?),
            "srand" => config.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "shard" => config.shard = values::shard(flag)?,
            "concurrency" => config.concurrency = flag.single()?.number(1..=MAX_CONCURRENCY)?,
            _ => return Err(flag.error("this is not a flag of selfplay").into()),
        }
    }
    if config.shard != Shard::WHOLE && config.seed.is_none() {
        return Err(UsageError("-shard needs -srand, so that all shards have one seed".into()).into());
    }
    let mut evaluator = Hybrid::default();
    match network {
        Some(word) if word.value == "none" => return Ok(self_play::run(&config, &Classical::default())?),
        Some(word) => {
            let bytes = std::fs::read(word.value).map_err(|error| word.error(error))?;
            evaluator.load(Some(&bytes)).map_err(|error| word.error(error))?;
        }
        None => {}
    }
    Ok(self_play::run(&config, &evaluator)?)
}

/// Carries out `train`, given the arguments that follow it.
pub fn train(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(flags) = flags_unless_help(arguments)? else { return Ok(()) };
    let mut config =
        train::Config { data: Vec::new(), network: output(&flags)?, epochs: 8, lookahead: 0.85, seed: 0 };
    for flag in &flags {
        match flag.name {
            "out" => {}
            "data" => config.data.extend(flag.words().map(|word| PathBuf::from(word.text))),
            "epochs" => config.epochs = flag.single()?.number(1..=10_000)?,
            "lookahead" => config.lookahead = flag.single()?.number(0.0..=1.0)?,
            "srand" => config.seed = flag.single()?.number(0..=u64::MAX)?,
            _ => return Err(flag.error("this is not a flag of train").into()),
        }
    }
    if config.data.is_empty() {
        return Err(UsageError("-data FILE... is missing".into()).into());
    }
    Ok(train::run(&config)?)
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
    Ok(flag.ok_or_else(|| UsageError("-out FILE is missing".into()))?.single()?.line()?.into())
}
