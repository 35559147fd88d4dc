//! The match runner.

use std::env;
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use dragonfish::arena::compliance;
use dragonfish::arena::config::Config;
use dragonfish::arena::driver::{self, MatchError};
use dragonfish::arena::referee::Aborted;
use dragonfish::catalogue::{self, Rules};
use dragonfish::cli::runner::matches::{self, Request};
use dragonfish::cli::runner::report::ReportError;
use dragonfish::cli::runner::{self as cli, UsageError};
use dragonfish::game::Variant;
use dragonfish::host::interrupt::Interrupt;
use dragonfish::host::process::Launch;
use dragonfish::tuning::{self, TuneError};
use dragonfish::{chaos, dragonchess};

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let (status, message) = match error.downcast_ref() {
        Some(MatchError::Aborted(Aborted::Interrupted)) => (130, "Interrupted".to_owned()),
        _ if error.is::<UsageError>() => (2, format!("error: {error}\nSee dragonfish-match --help")),
        _ if matches!(error.downcast_ref(), Some(ReportError::Usage(_))) => (2, format!("error: {error}")),
        _ => (1, format!("error: {error}")),
    };
    // If even this cannot be written, the status still tells.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(status)
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Result<Vec<_>, _> = env::args_os().skip(1).map(|word| word.into_string()).collect();
    let arguments = arguments.map_err(|word| UsageError(format!("{word:?} is not UTF-8")))?;
    match arguments.split_first() {
        Some((command, rest)) if command == "report" => Ok(cli::report::run(rest)?),
        Some((command, rest)) if command == "compliance" => check_compliance(rest),
        Some((command, rest)) if command == "tune" => tune(rest),
        Some((command, rest)) if command == "selfplay" => cli::training::self_play(rest),
        Some((command, rest)) if command == "train" => cli::training::train(rest),
        _ => run_match(&arguments),
    }
}

fn check_compliance(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (program, arguments) = match arguments {
        [program, arguments @ ..] if !program.starts_with('-') => (program, arguments),
        [flag] if matches!(flag.trim_start_matches('-'), "help" | "h") => return run_match(arguments),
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
    let Some(config) = cli::tune::parse(arguments)? else {
        return Ok(io::stdout().write_all(cli::tune::HELP.as_bytes())?);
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

fn run_match(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    match matches::parse(arguments)? {
        Request::Help => Ok(io::stdout().write_all(matches::HELP.as_bytes())?),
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
