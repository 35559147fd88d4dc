//! The command line of a match: one grammar for cutechess-cli's flags, fastchess's and our own.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};
use std::time::Duration;

use super::engine::player;
use super::words::{Flag, UsageError, Word, flags};
use super::{MAX_CONCURRENCY, values};
use crate::arena::adjudication::Adjudication;
use crate::arena::clock::TimeControl;
use crate::arena::config::{Config, Output};
use crate::arena::openings::Source;
use crate::arena::player::Player;
use crate::arena::schedule::{Format, Plan};
use crate::arena::trace::DebugLog;
use crate::record::journal::is_journal;
use crate::seed::Shard;

/// The text of `--help`.
pub const HELP: &str = include_str!("help/match.txt");

const MAX_PLAYERS: usize = 1000;
const MAX_GAMES: u64 = 100_000_000;
/// The rounds of a sequential test, which is meant to stop by itself.
const SPRT_ROUNDS: u64 = 500_000;
/// The rounds and the time a move of the match that is played when no engine is named.
const DEMONSTRATION: (u64, Duration) = (2, Duration::from_millis(10));

/// What a command line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// [`HELP`].
    Help,
    /// The version.
    Version,
    /// A match.
    Match(Box<Config>),
}

/// Reads a command line, without the program's name, and the agents and engine list that it names.
pub fn parse(arguments: &[String]) -> Result<Request, UsageError> {
    let flags = flags(arguments)?;
    let has = |names: [&str; 2]| flags.iter().any(|flag| names.contains(&flag.name));
    if has(["help", "h"]) {
        return Ok(Request::Help);
    }
    if has(["version", "v"]) {
        return Ok(Request::Version);
    }
    let mut draft = Draft::default();
    flags.iter().try_for_each(|flag| draft.apply(flag))?;
    let config = draft.complete()?;
    check(&config).map_err(|cause| UsageError(cause.to_owned()))?;
    check_files(&config)?;
    Ok(Request::Match(Box::new(config)))
}

/// The flags as given, before the defaults that depend on other flags.
#[derive(Default)]
struct Draft<'a> {
    engines: Vec<Vec<Word<'a>>>,
    each: Vec<Word<'a>>,
    variant: Option<String>,
    format: Option<Format>,
    seeds: Option<usize>,
    rounds: Option<u64>,
    games: Option<u64>,
    repeat: Option<u64>,
    no_swap: bool,
    shard: Option<Shard>,
    openings: Source,
    adjudication: Adjudication,
    sprt: Option<crate::stats::Sprt>,
    seed: Option<u64>,
    concurrency: Option<usize>,
    wait: Duration,
    rating_interval: Option<u64>,
    output: Output,
}

impl<'a> Draft<'a> {
    fn apply(&mut self, flag: &Flag<'a>) -> Result<(), UsageError> {
        let count = |least| flag.single()?.number(least..=MAX_GAMES);
        let text = || flag.single()?.line().map(str::to_owned);
        match flag.name {
            "engine" => self.engines.push(flag.words().collect()),
            "each" => self.each.extend(flag.words()),
            "variant" => self.variant = Some(text()?),
            "tournament" => {
                self.format = Some(flag.single()?.choice(&[
                    ("roundrobin", Format::RoundRobin),
                    ("round-robin", Format::RoundRobin),
                    ("gauntlet", Format::Gauntlet { seeds: 1 }),
                    ("swiss", Format::Swiss),
                ])?);
            }
            "seeds" => self.seeds = Some(flag.single()?.number(1..=MAX_PLAYERS)?),
            "rounds" => self.rounds = Some(count(0)?),
            "games" => self.games = Some(count(1)?),
            "repeat" => {
                self.repeat = Some(flag.optional()?.map_or(Ok(2), |word| word.number(1..=MAX_GAMES))?)
            }
            "noswap" => self.no_swap = flag.bare().map(|()| true)?,
            "shard" => self.shard = Some(values::shard(flag)?),
            "openings" => self.openings = values::openings(flag)?,
            "resign" => self.adjudication.resign = Some(values::resign(flag)?),
            "draw" => self.adjudication.draw = Some(values::draw(flag)?),
            "maxmoves" => self.adjudication.max_moves = values::max_moves(flag)?,
            "sprt" => self.sprt = Some(values::sprt(flag)?),
            "srand" => self.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "concurrency" => self.concurrency = Some(flag.single()?.number(1..=MAX_CONCURRENCY)?),
            "wait" => self.wait = Duration::from_millis(count(0)?),
            "recover" => flag.bare()?,
            "journal" => self.output.journal = Some(text()?.into()),
            "pgnout" => self.output.pgn = Some(values::pgn_output(flag)?),
            "event" => self.output.event = Some(text()?),
            "site" => self.output.site = Some(text()?),
            "ratinginterval" => self.rating_interval = Some(count(0)?),
            "debug" => {
                let file = flag.optional()?.map(|word| word.value).filter(|&value| value != "all");
                self.output.debug = Some(file.map_or(DebugLog::Console, |path| DebugLog::File(path.into())));
            }
            "output" => flag.required(flag.keys(["format"])?[0], "format")?.choice(&[("cutechess", ())])?,
            "config" => values::discarded_config(flag)?,
            name if name.contains('=') => return Err(flag.error("a space divides a flag from its value")),
            _ => return Err(flag.error("this flag is not supported")),
        }
        Ok(())
    }

    fn complete(self) -> Result<Config, UsageError> {
        let players = self.players()?;
        let format = match (self.format.unwrap_or(Format::RoundRobin), self.seeds) {
            (format, None) => format,
            (Format::Gauntlet { .. }, Some(seeds)) if seeds < players.len() => Format::Gauntlet { seeds },
            _ => {
                return Err(UsageError(
                    "-seeds needs -tournament gauntlet, and more engines than seeds".into(),
                ));
            }
        };
        let usual_rounds = match self.sprt {
            Some(_) => SPRT_ROUNDS,
            None if self.engines.is_empty() => DEMONSTRATION.0,
            None => 1,
        };
        let games = self.games.unwrap_or(2);
        let plan = Plan {
            format,
            players: players.len(),
            rounds: self.rounds.unwrap_or(usual_rounds),
            games,
            repeat: self.repeat.unwrap_or(2 - games % 2),
            swap: !self.no_swap,
            shard: self.shard.unwrap_or(Shard::WHOLE),
        };
        if self.shard.is_some() && (self.seed.is_none() || format == Format::Swiss || self.sprt.is_some()) {
            let cause =
                "-shard needs -srand, and cannot divide a Swiss or an SPRT, which depend on all results";
            return Err(UsageError(cause.into()));
        }
        let rating_interval = self.rating_interval.unwrap_or(if self.sprt.is_some() { 20 } else { 0 });
        Ok(Config {
            variant: self.variant,
            players,
            plan,
            openings: self.openings,
            adjudication: self.adjudication,
            sprt: self.sprt,
            seed: self.seed,
            concurrency: self.concurrency.unwrap_or(1),
            wait: self.wait,
            output: Output { rating_interval, ..self.output },
        })
    }

    fn players(&self) -> Result<Vec<Player>, UsageError> {
        let engines = if self.engines.is_empty() { &[vec![], vec![]][..] } else { &self.engines };
        if !(2..=MAX_PLAYERS).contains(&engines.len()) {
            return Err(UsageError(format!("-engine must be given from 2 to {MAX_PLAYERS} times")));
        }
        let build = |(own, place): (&Vec<Word<'_>>, usize)| {
            let mut player = player(&[&self.each[..], own].concat())?;
            let limits = &mut player.limits;
            if limits.control == TimeControl::Unlimited && limits.nodes.is_none() && limits.depth.is_none() {
                if !self.engines.is_empty() {
                    return Err(UsageError(format!(
                        "engine {place} needs a limit: tc=, st=, nodes= or depth="
                    )));
                }
                limits.control = TimeControl::PerMove(DEMONSTRATION.1);
            }
            Ok(player)
        };
        engines.iter().zip(1..).map(build).collect()
    }
}

/// Refuses flags that do not go together.
fn check(config: &Config) -> Result<(), &'static str> {
    if config.sprt.is_some() && config.players.len() != 2 {
        Err("-sprt needs exactly two engines")
    } else if config.plan.total_games() > MAX_GAMES {
        Err("-rounds and -games ask for more than 100,000,000 games")
    } else {
        Ok(())
    }
}

/// Refuses an output that would damage another file of this match, or the journal of any.
fn check_files(Config { output, openings, players, .. }: &Config) -> Result<(), UsageError> {
    let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| path::absolute(path)).ok();
    let log = match &output.debug {
        Some(DebugLog::File(path)) => Some(path),
        _ => None,
    };
    // Logs may share a file.
    let logs = players.iter().filter_map(|player| player.launch.stderr.as_ref()).chain(log);
    let logs: BTreeSet<PathBuf> = logs.filter_map(resolve).collect();
    let pgn = output.pgn.as_ref().map(|pgn| &pgn.path);
    if let Some(path) = logs.iter().chain(pgn).find(|path| is_journal(path)) {
        return Err(UsageError(format!("{} is a journal, which only -journal may write to", path.display())));
    }
    let others = [output.journal.as_ref(), pgn, openings.book.as_ref().map(|(path, _)| path)];
    let mut taken = logs;
    if others.into_iter().flatten().filter_map(resolve).all(|path| taken.insert(path)) {
        Ok(())
    } else {
        Err(UsageError("-journal, -pgnout, -openings and the logs each need a file of their own".into()))
    }
}
