//! The command line of a match: one grammar for cutechess-cli's flags, fastchess's and our own.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};
use std::time::Duration;

use super::engine::player;
use super::words::{Flag, UsageError, Word, flags};
use super::{Dialect, values};
use crate::arena::adjudication::Adjudication;
use crate::arena::clock::TimeControl;
use crate::arena::config::{Config, Output};
use crate::arena::openings::Source;
use crate::arena::player::Player;
use crate::arena::schedule::{Format, Plan};
use crate::arena::trace::DebugLog;
use crate::catalogue;
use crate::host::output::{self, Kind};
use crate::report::MAX_PLAYERS;
use crate::seed::Shard;

const MAX_GAMES: u64 = 100_000_000;
/// The rounds of a sequential test, which is meant to stop by itself.
const SPRT_ROUNDS: u64 = 500_000;
/// The rounds and the time a move of the match that is played when no engine is named.
const DEMONSTRATION: (u64, Duration) = (2, Duration::from_millis(10));

/// What a command line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// The [`help`].
    Help,
    /// The version.
    Version,
    /// A match.
    Match(Box<Config>),
}

/// The text of `--help`.
pub fn help() -> String {
    include_str!("help/match.txt").replace("{variants}", &catalogue::names())
}

/// Reads a command line, without the program's name, and the agents and engine list that it names.
pub fn parse(arguments: &[String], dialect: Dialect) -> Result<Request, UsageError> {
    let flags = flags(arguments)?;
    let has = |names: [&str; 2]| flags.iter().any(|flag| names.contains(&flag.name));
    if has(["help", "h"]) {
        return Ok(Request::Help);
    }
    if has(["version", "v"]) {
        return Ok(Request::Version);
    }
    let mut draft = Draft { dialect, ..Draft::default() };
    flags.iter().try_for_each(|flag| draft.apply(flag))?;
    let config = draft.complete()?;
    check(&config).map_err(|cause| UsageError(cause.to_owned()))?;
    check_files(&config)?;
    Ok(Request::Match(Box::new(config)))
}

/// The flags as given, before the defaults that depend on other flags.
#[derive(Default)]
struct Draft<'a> {
    dialect: Dialect,
    engines: Vec<Vec<Word<'a>>>,
    each: Vec<Word<'a>>,
    variant: Option<String>,
    format: Option<Format>,
    seeds: Option<usize>,
    rounds: Option<u64>,
    games: Option<u64>,
    repeat: Option<u64>,
    no_swap: bool,
    reversed: bool,
    recovers: bool,
    upgrade: bool,
    shard: Option<Shard>,
    openings: Option<Source>,
    shifts_openings: bool,
    judges_single_games: bool,
    adjudication: Adjudication,
    sprt: Option<crate::stats::Sprt>,
    seed: Option<u64>,
    concurrency: Option<usize>,
    processors: Vec<usize>,
    wait: Duration,
    rating_interval: Option<u64>,
    score_interval: Option<u64>,
    as_fastchess: Option<bool>,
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
                let meaning =
                    if self.dialect == Dialect::Fastchess { &mut self.games } else { &mut self.repeat };
                *meaning = Some(flag.optional()?.map_or(Ok(2), |word| word.number(1..=MAX_GAMES))?);
            }
            "noswap" => self.no_swap = flag.bare().map(|()| true)?,
            "shard" => self.shard = Some(values::shard(flag)?),
            "reverse" => self.reversed = flag.bare().map(|()| true)?,
            "openings" => {
                let (source, shifts) = values::openings(flag)?;
                (self.openings, self.shifts_openings) = (Some(source), shifts);
            }
            "resign" => self.adjudication.resign = Some(values::resign(flag)?),
            "draw" => self.adjudication.draw = values::draw(flag, self.dialect)?,
            "maxmoves" => self.adjudication.max_moves = values::max_moves(flag)?,
            "sprt" => self.sprt = Some(values::sprt(flag, self.dialect)?),
            "srand" => self.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "concurrency" => self.concurrency = Some(values::concurrency(flag)?),
            "use-affinity" => self.processors = values::affinity(flag)?,
            "wait" => self.wait = Duration::from_millis(count(0)?),
            "recover" => self.recovers = flag.bare().map(|()| true)?,
            "upgrade" => self.upgrade = flag.bare().map(|()| true)?,
            _ => return self.apply_to_output(flag),
        }
        Ok(())
    }

    fn apply_to_output(&mut self, flag: &Flag<'a>) -> Result<(), UsageError> {
        let count = |least| flag.single()?.number(least..=MAX_GAMES);
        let text = || flag.single()?.line().map(str::to_owned);
        match flag.name {
            "journal" => self.output.journal = Some(text()?.into()),
            "pgnout" => self.output.pgn = Some(values::pgn_output(flag)?),
            "epdout" => self.output.epd = Some(values::epd_output(flag)?),
            "event" => self.output.event = Some(text()?),
            "site" => self.output.site = Some(text()?),
            "ratinginterval" => self.rating_interval = Some(count(0)?),
            "scoreinterval" => self.score_interval = Some(count(0)?),
            "log" => self.output.debug = values::log(flag)?.or(self.output.debug.take()),
            "debug" => {
                let file = flag.optional()?.map(|word| word.value).filter(|&value| value != "all");
                self.output.debug = Some(file.map_or(DebugLog::Console, |path| DebugLog::File(path.into())));
            }
            "output" => {
                let format = flag.required(flag.keys(["format"])?[0], "format")?;
                self.as_fastchess = Some(format.choice(&[("cutechess", false), ("fastchess", true)])?);
            }
            "report" => {
                self.judges_single_games = !flag.required(flag.keys(["penta"])?[0], "penta")?.switch()?
            }
            // These ask for what is so anyway, or shape a log that the runner does not keep.
            "randomseed" | "force-concurrency" | "testEnv" | "show-latency" | "check-mate-pvs" => {
                flag.bare()?
            }
            "autosaveinterval" | "outcomeinterval" => drop(count(0)?),
            "resultformat" => drop(text()?),
            "crc32" => drop(flag.keys(["pgn"])?),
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
        let (rounds, games, repeat) = self.lengths()?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let plan = Plan { format, players: players.len(), rounds, games, repeat, swap: !self.no_swap, shard };
        if self.judges_single_games && self.sprt.is_some() && games > 1 {
            return Err(UsageError(
                "-report penta=false: an SPRT of games in pairs is always judged by pairs".into(),
            ));
        }
        if self.shard.is_some() && (self.seed.is_none() || format == Format::Swiss || self.sprt.is_some()) {
            let cause =
                "-shard needs -srand, and cannot divide a Swiss or an SPRT, which depend on all results";
            return Err(UsageError(cause.into()));
        }
        let dialect = self.dialect;
        let usual_interval = dialect.pick([if self.sprt.is_some() { 20 } else { 0 }, 0, 10]);
        let output = Output {
            rating_interval: self.rating_interval.unwrap_or(usual_interval),
            score_interval: self.score_interval.unwrap_or(1),
            as_fastchess: self.as_fastchess.unwrap_or(dialect == Dialect::Fastchess),
            ..self.output
        };
        let usual_openings = Source { plies: dialect.is_stand_in().then_some(0), ..Source::default() };
        Ok(Config {
            variant: self.variant,
            players,
            plan,
            openings: self.openings.unwrap_or(usual_openings),
            adjudication: Adjudication {
                counts_as_fastchess: dialect == Dialect::Fastchess,
                ..self.adjudication
            },
            sprt: self.sprt,
            seed: self.seed,
            concurrency: self.concurrency.unwrap_or(1),
            processors: self.processors,
            reversed: self.reversed,
            recovers: self.recovers || !dialect.is_stand_in(),
            upgrade: self.upgrade,
            wait: self.wait,
            output,
        })
    }

    /// The rounds, the games of a meeting, and the games on one opening.
    fn lengths(&self) -> Result<(u64, u64, u64), UsageError> {
        let own_rounds = match self.sprt {
            Some(_) => SPRT_ROUNDS,
            None if self.engines.is_empty() => DEMONSTRATION.0,
            None => 1,
        };
        let mut rounds = self.rounds.unwrap_or(self.dialect.pick([own_rounds, 1, 2]));
        let mut games = self.games.unwrap_or(self.dialect.pick([2, 1, 2]));
        if self.dialect == Dialect::Fastchess {
            if rounds == 0 && self.sprt.is_some() {
                rounds = SPRT_ROUNDS;
            }
            // fastchess takes more than two games for a mix-up of the two flags.
            if games > 2 {
                (rounds, games) = (games, rounds);
            }
            if !(1..=2).contains(&games) {
                return Err(UsageError("under the name fastchess, -games or -rounds must be 1 or 2".into()));
            }
        }
        let repeat = self.repeat.unwrap_or(self.dialect.pick([2 - games % 2, 1, games]));
        if self.shifts_openings && !games.is_multiple_of(repeat) {
            return Err(UsageError("-openings: this policy needs -games to be a multiple of -repeat".into()));
        }
        Ok((rounds, games, repeat))
    }

    fn players(&self) -> Result<Vec<Player>, UsageError> {
        let engines = if self.engines.is_empty() { &[vec![], vec![]][..] } else { &self.engines };
        if !(2..=MAX_PLAYERS).contains(&engines.len()) {
            return Err(UsageError(format!("-engine must be given from 2 to {MAX_PLAYERS} times")));
        }
        let build = |(own, place): (&Vec<Word<'_>>, usize)| {
            let words = if self.dialect.is_stand_in() { [own, &self.each] } else { [&self.each, own] };
            let words = words.map(Vec::as_slice).concat();
            let mut player = player(&words)?;
            let lacks = |key| words.iter().all(|word| word.key != key);
            if self.dialect == Dialect::Fastchess && player.name.is_empty() {
                player.name =
                    player.launch.program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            }
            let limits = &mut player.limits;
            if self.dialect.is_stand_in() && lacks("timemargin") {
                limits.margin = Duration::ZERO;
            }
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
    } else if config.reversed && config.plan.format == Format::Swiss {
        Err("-reverse does not go with a Swiss, which chooses the colours itself")
    } else if config.upgrade && config.output.journal.is_none() {
        Err("-upgrade needs -journal")
    } else if config.plan.total_games() > MAX_GAMES {
        Err("-rounds and -games ask for more than 100,000,000 games")
    } else {
        Ok(())
    }
}

/// Refuses an output that would damage another file of this match, or any file of another kind.
fn check_files(Config { output, openings, players, .. }: &Config) -> Result<(), UsageError> {
    let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| path::absolute(path)).ok();
    let log = match &output.debug {
        Some(DebugLog::File(path)) => Some(path),
        _ => None,
    };
    let (pgn, epd) = (output.pgn.as_ref().map(|pgn| &pgn.path), output.epd.as_ref().map(|(path, _)| path));
    let kinds = [(log, Kind::Log), (pgn, Kind::Pgn), (epd, Kind::Epd)];
    for (path, kind) in kinds.into_iter().filter_map(|(path, kind)| Some((path?, kind))) {
        output::Output::new(path, kind).map_err(|error| UsageError(error.to_string()))?;
    }
    let others = [output.journal.as_ref(), pgn, epd, openings.book.as_ref().map(|(path, _)| path)];
    // Logs may share a file.
    let logs = players.iter().filter_map(|player| player.launch.stderr.as_ref()).chain(log);
    let mut taken: BTreeSet<PathBuf> = logs.filter_map(resolve).collect();
    if others.into_iter().flatten().filter_map(resolve).all(|path| taken.insert(path)) {
        Ok(())
    } else {
        Err(UsageError(
            "-journal, -pgnout, -epdout, -openings and the logs each need a file of their own".into(),
        ))
    }
}
