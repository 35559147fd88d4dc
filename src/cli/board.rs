//! The command line of `dragonfish-board`.

use std::ffi::OsString;
use std::process::ExitCode;

use lexopt::prelude::*;

use crate::board::{Config, Server, StartError};
use crate::catalogue;
use crate::host::interrupt::Interrupt;

fn help() -> String {
    let variants = catalogue::names();
    format!(
        "\
Usage: dragonfish-board [OPTION]... [ENGINE]...

Opens a board in the browser, on which to play, watch and analyse games.
Each ENGINE is a UCI program; without one, the dragonfish beside this one plays.

  --variant NAME  open the page with this game, one of
                  {variants}
  --agent FILE    offer an agent beside the built-in ones; may be repeated
  --port N        listen on this port of 127.0.0.1, or on any if N is 0
                  (default: 8288, or any if that is taken)
  --no-open       print the address without opening it
  -h, --help      show this text
  -V, --version   show the version"
    )
}

/// What the command line asks for.
#[derive(Debug)]
enum Request {
    /// Show the help.
    Help,
    /// Show the version.
    Version,
    /// Serve the board.
    Serve(Config),
}

/// Reads the arguments that follow the program's name.
fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Request, lexopt::Error> {
    let (mut variant, mut port, mut no_open, mut engines, mut agents) = (None, None, false, vec![], vec![]);
    let mut parser = lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Help),
            Short('V') | Long("version") => return Ok(Request::Version),
            Long("variant") => variant = Some(parser.value()?.string()?),
            Long("port") => port = Some(parser.value()?.parse()?),
            Long("no-open") => no_open = true,
            Long("agent") => agents.push(parser.value()?.string()?),
            Value(program) => engines.push(program.into()),
            _ => return Err(argument.unexpected()),
        }
    }
    let variant =
        variant.map(|name| catalogue::find(Some(&name))).transpose().map_err(|error| error.to_string())?;
    Ok(Request::Serve(Config {
        variant: variant.map(|(_, variant)| variant),
        port,
        no_open,
        engines,
        agents,
    }))
}

/// Runs the program with the arguments that follow its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    match parse(arguments) {
        Ok(Request::Help) => println!("{}", help()),
        Ok(Request::Version) => println!("dragonfish-board {}", env!("CARGO_PKG_VERSION")),
        Ok(Request::Serve(config)) => {
            if let Err(error) = serve(&config) {
                eprintln!("error: {error}");
                return ExitCode::FAILURE;
            }
        }
        Err(error) => {
            eprintln!("error: {error}\nSee dragonfish-board --help");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn serve(config: &Config) -> Result<(), StartError> {
    let server = Server::bind(config, Interrupt::by_signals()?)?;
    println!("{}", server.address());
    if !config.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        log::warn!("cannot start a browser ({error}); open the address above in one");
    }
    server.run();
    Ok(())
}
