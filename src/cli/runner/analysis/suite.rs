//! `dragonfish-match suite`.

use super::{Outcome, Shared, explain, read, split_file, variant_of_positions};
use crate::analysis::suite;
use crate::catalogue::Rules;
use crate::cli::runner::UsageError;
use crate::host::console::Console;
use crate::{chaos, dragonchess};

/// The search of each position, unless the command line limits it.
const NODES: u64 = 1_000_000;

/// Runs the subcommand with the arguments that follow `suite`.
pub fn run(arguments: &[String]) -> Outcome {
    let (input, arguments) = split_file(arguments);
    let Some(shared) = Shared::parse(arguments, |_| Ok(false))? else { return Ok(()) };
    let input =
        input.ok_or_else(|| UsageError("write suite FILE.epd, with the file before any flag".into()))?;
    let text = read(input)?;

    let (rules, variant) = shared.variant(variant_of_positions(&text));
    let run = match rules {
        Rules::Dragonchess => suite::run::<dragonchess::Position>,
        Rules::Chaos => suite::run::<chaos::Position>,
    };
    run(&text, shared.panel(variant, NODES)?, &Console::default()).map_err(|error| explain(error, input))
}
