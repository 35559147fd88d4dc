//! The command line of `dragonfish-board`.

use std::ffi::OsString;

use lexopt::prelude::*;

use crate::board::Config;
use crate::catalogue;

/// The text of `--help`.
pub const HELP: &str = "\
Usage: dragonfish-board [OPTION]... [ENGINE]...

Opens a board in the browser, on which to play, watch and analyse games.
Each ENGINE is a UCI program; without one, the dragonfish beside this one plays.

  --variant NAME  the game: dragonchess (the default), chess, chaos, lich,
                  swarm or fortress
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

/// Reads the arguments that follow the program's name.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Request, lexopt::Error> {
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
    let (rules, variant) = catalogue::find(variant.as_deref()).map_err(|error| error.to_string())?;
    Ok(Request::Serve(Config { rules, variant, port, no_open, engines, agents }))
}
