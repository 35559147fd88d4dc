//! The command line of `dragonfish-board`.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;

/// The text of `--help`.
pub const HELP: &str = "\
Usage: dragonfish-board [OPTION]... [ENGINE]...

Opens a board in the browser, on which to play, watch and analyse games.
Each ENGINE is a UCI program; without one, the dragonfish beside this one plays.

  --agent FILE    offer an agent beside the built-in ones; may be repeated
  --port N        listen on this port of 127.0.0.1, or on any if N is 0
                  (default: 8288, or any if that is taken)
  --no-open       print the address without opening it
  -h, --help      show this text
  -V, --version   show the version";

/// What the command line asks for.
#[derive(Debug)]
pub enum Request {
    /// Show [`HELP`].
    Help,
    /// Show the version.
    Version,
    /// Serve the board.
    Serve(Config),
}

/// How to serve the board.
#[derive(Debug, Default)]
pub struct Config {
    /// The port, if not the usual one.
    pub port: Option<u16>,
    /// Whether to leave the browser alone.
    pub no_open: bool,
    /// The only programs that the server runs; if none, our own engine.
    pub engines: Vec<PathBuf>,
    /// The files of further agents.
    pub agents: Vec<String>,
}

/// Reads the arguments that follow the program's name.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Request, lexopt::Error> {
    let mut config = Config::default();
    let mut parser = lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Help),
            Short('V') | Long("version") => return Ok(Request::Version),
            Long("port") => config.port = Some(parser.value()?.parse()?),
            Long("no-open") => config.no_open = true,
            Long("agent") => config.agents.push(parser.value()?.string()?),
            Value(program) => config.engines.push(program.into()),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Request::Serve(config))
}
