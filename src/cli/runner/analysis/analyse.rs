//! `dragonfish-match analyse`.

use super::{Outcome, Shared, explain, read, split_file};
use crate::analysis::annotate::annotate;
use crate::catalogue::Rules;
use crate::cli::runner::UsageError;
use crate::game::Variant;
use crate::host::console::Console;
use crate::host::output::{Kind, Output};
use crate::record::pgn::read::{PgnGame, games};
use crate::{chaos, dragonchess};

/// The search of each position, unless the command line limits it.
const NODES: u64 = 100_000;

/// Runs the subcommand with the arguments that follow `analyse`.
pub fn run(arguments: &[String]) -> Outcome {
    let ((input, arguments), mut out) = (split_file(arguments), None);
    let shared = Shared::parse(arguments, |flag| {
        out = if flag.name == "out" { Some(flag.single()?.line()?) } else { return Ok(false) };
        Ok(true)
    })?;
    let Some(shared) = shared else { return Ok(()) };
    let (input, out) =
        input.zip(out).ok_or_else(|| UsageError("write analyse GAMES.pgn -out FILE".into()))?;
    let (text, output) = (read(input)?, Output::new(out, Kind::Pgn)?);

    let first = games(&text).next().and_then(Result::ok);
    let (rules, variant) =
        shared.variant(|rules, variant| first.as_ref().is_some_and(|game| fits(game, rules, variant)));
    let annotate = match rules {
        Rules::Dragonchess => annotate::<dragonchess::Position>,
        Rules::Chaos => annotate::<chaos::Position>,
    };
    let (annotated, tally) =
        annotate(&text, shared.crew(variant, NODES)?).map_err(|error| explain(error, input))?;
    output.replace(annotated.as_bytes())?;
    Ok(Console::default().print(format_args!("{tally}\nWrote {out}"))?)
}

/// Whether the game names the variant or, naming none, begins as one of its games can.
fn fits(game: &PgnGame<'_>, rules: Rules, variant: Variant) -> bool {
    match (game.variant_name(), rules) {
        (Some(name), _) => variant.is_called(name),
        (None, Rules::Dragonchess) => game.replay_first::<dragonchess::Position>(1).is_ok(),
        (None, Rules::Chaos) => game.replay_first::<chaos::Position>(1).is_ok(),
    }
}
