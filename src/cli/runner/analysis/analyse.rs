//! `dragonfish-match analyse`.

use super::{Outcome, Shared, destination, explain, read, split_file, variant_of_games};
use crate::analysis::annotate::annotate;
use crate::catalogue::Rules;
use crate::cli::runner::UsageError;
use crate::host::console::Console;
use crate::host::output::{Kind, Output};
use crate::{chaos, dragonchess};

/// The search of each position, unless the command line limits it.
const NODES: u64 = 100_000;

/// Runs the subcommand with the arguments that follow `analyse`.
pub fn run(arguments: &[String]) -> Outcome {
    let ((input, arguments), mut out) = (split_file(arguments), None);
    let shared = Shared::parse(arguments, |flag| {
        out = if flag.name == "out" { Some(destination(flag)?) } else { return Ok(false) };
        Ok(true)
    })?;
    let Some(shared) = shared else { return Ok(()) };
    let (input, out) = input.zip(out).ok_or_else(|| {
        UsageError("write analyse GAMES.pgn -out FILE, with the games before any flag".into())
    })?;
    let (text, output) = (read(input)?, Output::new(out, Kind::Pgn)?);

    let (rules, variant) = shared.variant(variant_of_games(&text));
    let annotate = match rules {
        Rules::Dragonchess => annotate::<dragonchess::Position>,
        Rules::Chaos => annotate::<chaos::Position>,
    };
    let (annotated, tally) =
        annotate(&text, shared.panel(variant, NODES)?).map_err(|error| explain(error, input))?;
    output.replace(annotated.as_bytes())?;
    Ok(Console::default().print(format_args!("{tally}\nWrote {}", out.display()))?)
}
