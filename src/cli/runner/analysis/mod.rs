//! The commands that ask an engine about many positions, and the flags that they share.

pub mod analyse;
pub mod book;
pub mod suite;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use super::words::{Flag, UsageError, Word, flags};
use super::{engine, values};
use crate::analysis::{AnalysisError, Panel};
use crate::arena::clock::TimeControl;
use crate::arena::driver::MatchError;
use crate::catalogue::{self, Rules};
use crate::game::Variant;
use crate::host::interrupt::Interrupt;
use crate::host::{processors, text};
use crate::record::epd;
use crate::record::pgn::read::games;

const HELP: &str = include_str!("../help/analysis.txt");

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What the shared flags say.
#[derive(Default)]
struct Shared<'a> {
    words: Vec<Word<'a>>,
    variant: Option<(Rules, Variant)>,
    concurrency: Option<usize>,
}

impl<'a> Shared<'a> {
    /// Reads the flags, of which `own` takes those of one command. `None` means that help was given.
    fn parse(
        arguments: &'a [String],
        mut own: impl FnMut(&Flag<'a>) -> Result<bool, UsageError>,
    ) -> Outcome<Option<Self>> {
        let (mut shared, mut has_engine) = (Self::default(), false);
        for flag in flags(arguments)? {
            match flag.name {
                "engine" if std::mem::replace(&mut has_engine, true) => {
                    return Err(flag.error("this command takes one engine").into());
                }
                "each" | "engine" => shared.words.extend(flag.words()),
                "concurrency" => shared.concurrency = Some(values::concurrency(&flag)?),
                "variant" => {
                    let found = catalogue::find(Some(flag.single()?.value));
                    shared.variant = Some(found.map_err(|error| flag.error(error))?);
                }
                "help" | "h" => return Ok(io::stdout().write_all(HELP.as_bytes()).map(|()| None)?),
                _ if own(&flag)? => {}
                _ => return Err(flag.error("this command has no such flag").into()),
            }
        }
        Ok(Some(shared))
    }

    /// The variant that was asked for, or else the one that the input shows, or else the default.
    fn variant(&self, shown: Option<(Rules, Variant)>) -> (Rules, Variant) {
        self.variant.or(shown).unwrap_or((Rules::Dragonchess, catalogue::usual()))
    }

    /// Starts the engine. Without a limit of its own, it searches `nodes` for each position.
    fn panel(&self, variant: Variant, nodes: u64) -> Outcome<Panel> {
        let mut player = engine::player(&self.words)?;
        let limits = &mut player.limits;
        match limits.control {
            TimeControl::Stock { .. } => {
                return Err(UsageError(
                    "tc= is for games; limit each search with st=, nodes= or depth=".into(),
                )
                .into());
            }
            TimeControl::Unlimited if limits.depth.is_none() => _ = limits.nodes.get_or_insert(nodes),
            _ => {}
        }
        if player.name.is_empty() {
            player.name =
                player.launch.program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        let threads = player.value_of("Threads").and_then(|value| value.parse().ok()).unwrap_or(1);
        let size = self.concurrency.unwrap_or(processors::count() / usize::max(threads, 1));
        Ok(Panel::new(player, variant, size, Interrupt::by_signals()?).map_err(MatchError::from)?)
    }
}

/// Splits off the file that a command begins with.
fn split_file(arguments: &[String]) -> (Option<&Path>, &[String]) {
    match arguments {
        [file, rest @ ..] if !file.starts_with('-') => (Some(Path::new(file)), rest),
        _ => (None, arguments),
    }
}

/// The file that `-out` names.
fn destination<'a>(flag: &Flag<'a>) -> Result<&'a Path, UsageError> {
    match flag.single()?.line()? {
        "-" => Err(flag.error("this command writes to a file, not to standard output")),
        name => Ok(Path::new(name)),
    }
}

fn read(path: &Path) -> Outcome<String> {
    Ok(text::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}

/// Names the input in an error that is about it, and leaves an interrupt recognisable.
fn explain(error: AnalysisError, input: &Path) -> Box<dyn Error> {
    match error {
        AnalysisError::Aborted(cause) => MatchError::from(cause).into(),
        AnalysisError::Pgn(_)
        | AnalysisError::OtherVariant { .. }
        | AnalysisError::Line(..)
        | AnalysisError::Empty(_) => format!("{}: {error}", input.display()).into(),
        error => error.into(),
    }
}

/// The variant of the first game that tells its own.
fn variant_of_games(text: &str) -> Option<(Rules, Variant)> {
    games(text).flatten().find_map(|game| {
        let rules = game.evident_rules()?;
        catalogue::find(game.variant_name().or(Some(rules.usual().name))).ok()
    })
}

/// The usual variant of the rules that the first position is meant for.
fn variant_of_positions(text: &str) -> Option<(Rules, Variant)> {
    let (_, first) = epd::lines(text).find(|(_, line)| line.fen.contains('/'))?;
    let rules = Rules::of_fen(&first.fen);
    Some((rules, rules.usual()))
}
