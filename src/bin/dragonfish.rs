//! The engine: UCI or UGI on standard input and output.

use std::fmt::Display;
use std::process::ExitCode;
use std::{env, io};

use dragonfish::engine::{self, Repertoire};
use dragonfish::{catalogue, chaos, dragonchess};

const USAGE: &str = "\
Usage: dragonfish [--variant NAME] [COMMAND]

Speaks UCI or UGI on standard input and output. Given a COMMAND, such as
'bench', 'go perft 4' or 'help', it answers that one and exits.

  --variant NAME   the game: dragonchess (the default), chess, chaos, lich,
                   swarm or fortress
  -h, --help       show this text
  -V, --version    show the version

RUST_LOG=debug copies the dialogue to standard error.";

/// The exit status after arguments that make no sense.
const USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    env_logger::init();
    let arguments: Vec<_> = env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (name, command) = match arguments.as_slice() {
        ["--variant", name, command @ ..] => (Some(*name), command),
        command => (None, command),
    };
    let variant = match catalogue::find(name) {
        Ok((_, variant)) => variant,
        Err(error) => return misuse(error),
    };
    let games = || Repertoire::default().with::<dragonchess::Hybrid>().with::<chaos::Evaluation>();
    match command {
        ["-h" | "--help", ..] => println!("{USAGE}"),
        ["-V" | "--version", ..] => println!("{}", engine::NAME),
        ["--variant"] => return misuse("a name must follow '--variant'"),
        [flag, ..] if flag.starts_with('-') => return misuse(format_args!("unknown flag '{flag}'")),
        [] => _ = engine::run(io::stdin().lock(), games(), variant),
        words => {
            if engine::run(words.join(" ").as_bytes(), games(), variant) > 0 {
                return USAGE_STATUS.into();
            }
        }
    }
    ExitCode::SUCCESS
}

fn misuse(problem: impl Display) -> ExitCode {
    eprintln!("error: {problem}\n\n{USAGE}");
    USAGE_STATUS.into()
}
