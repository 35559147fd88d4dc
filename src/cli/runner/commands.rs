//! From the arguments of `dragonfish-match` to its exit status.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};

use super::matches::{self, Request};
use super::report::{self, ReportError};
use super::{Dialect, UsageError, analysis, training, tune};
use crate::arena::compliance;
use crate::arena::config::Config;
use crate::arena::driver::{self, MatchError};
use crate::arena::referee::Aborted;
use crate::catalogue::{self, Rules};
use crate::game::Variant;
use crate::host::interrupt::Interrupt;
use crate::host::process::Launch;
use crate::tuning::{self, TuneError};
use crate::{chaos, dragonchess};

/// The whole program. `arguments` begin with the name by which it was started. Returns the exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // A program that embeds this one may have a logger already.
    let _ = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).try_init();
    let Err(error) = run(arguments.into_iter()) else { return 0 };
    let (status, message) = match error.downcast_ref() {
        Some(MatchError::Aborted(Aborted::Interrupted)) => (130, "Interrupted".to_owned()),
        _ if error.is::<UsageError>() => (2, format!("error: {error}\nSee dragonfish-match --help")),
        _ if matches!(error.downcast_ref(), Some(ReportError::Usage(_))) => (2, format!("error: {error}")),
        _ => (1, format!("error: {error}")),
    };
    // If even this cannot be written, the status still tells.
    let _ = writeln!(io::stderr(), "{message}");
    status
}

fn run(mut arguments: impl Iterator<Item = OsString>) -> Result<(), Box<dyn Error>> {
    let dialect = Dialect::of(&arguments.next().unwrap_or_default());
    let arguments: Result<Vec<_>, _> = arguments.map(OsString::into_string).collect();
    let arguments = arguments.map_err(|word| UsageError(format!("{word:?} is not UTF-8")))?;
    match arguments.split_first() {
        Some((command, rest)) if command == "report" => Ok(report::run(rest)?),
        Some((command, rest)) if command.trim_start_matches('-') == "compliance" => check_compliance(rest),
        Some((command, rest)) if command == "tune" => tune(rest),
        Some((command, rest)) if command == "analyse" || command == "analyze" => analysis::analyse::run(rest),
        Some((command, rest)) if command == "suite" => analysis::suite::run(rest),
        Some((command, rest)) if command == "book" => analysis::book::run(rest),
        Some((command, rest)) if command == "selfplay" => training::self_play(rest),
        Some((command, rest)) if command == "train" => training::train(rest),
        Some((command, rest)) if command == "learn" => training::learn(rest),
        Some((command, rest)) if command == "tune-search" => training::tune_search(rest),
        _ => run_match(&arguments, dialect),
    }
}

fn check_compliance(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (program, arguments) = match arguments {
        [program, arguments @ ..] if !program.starts_with('-') => (program, arguments),
        [flag] if matches!(flag.trim_start_matches('-'), "help" | "h") => {
            return run_match(arguments, Dialect::Dragonfish);
        }
        _ => return Err(UsageError("compliance takes an engine, and then its arguments".to_owned()).into()),
    };
    let interrupt = Interrupt::by_signals()?;
    let launch = Launch { arguments: arguments.to_vec(), ..Launch::new(program) };
    match compliance::check::<dragonchess::Position>(&launch, &interrupt, &mut io::stdout()) {
        Ok(true) => Ok(()),
        Ok(false) => Err("the engine departs from protocol.md".into()),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {
            Err(MatchError::Aborted(Aborted::Interrupted).into())
        }
        Err(error) => Err(error.into()),
    }
}

fn tune(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let Some(config) = tune::parse(arguments)? else {
        return Ok(io::stdout().write_all(tune::HELP.as_bytes())?);
    };
    let (rules, variant) = choose(config.variant.as_deref())?;
    let run = match rules {
        Rules::Dragonchess => tuning::run::<dragonchess::Position>,
        Rules::Chaos => tuning::run::<chaos::Position>,
    };
    run(&config, variant, Interrupt::by_signals()?).map_err(|error| match error {
        TuneError::Match(error) => error.into(),
        error => error.into(),
    })
}

fn run_match(arguments: &[String], dialect: Dialect) -> Result<(), Box<dyn Error>> {
    match matches::parse(arguments, dialect)? {
        Request::Help => Ok(io::stdout().write_all(matches::help().as_bytes())?),
        Request::Version => Ok(writeln!(io::stdout(), "dragonfish-match {}", env!("CARGO_PKG_VERSION"))?),
        Request::Match(config) => play(&config),
    }
}

fn play(config: &Config) -> Result<(), Box<dyn Error>> {
    let (rules, variant) = choose(config.variant.as_deref())?;
    let run = match rules {
        Rules::Dragonchess => driver::run::<dragonchess::Position>,
        Rules::Chaos => driver::run::<chaos::Position>,
    };
    run(config, variant, Interrupt::by_signals()?)?;
    Ok(())
}

fn choose(variant: Option<&str>) -> Result<(Rules, Variant), UsageError> {
    catalogue::find(variant).map_err(|error| UsageError(format!("-variant: {error}")))
}
