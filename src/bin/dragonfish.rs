//! The engine: UCI or UGI on standard input and output.

use std::process::ExitCode;
use std::{env, io};

use dragonfish::dragonchess::{Hybrid, Position};
use dragonfish::engine;
use dragonfish::game::Game;

const USAGE: &str = "\
Usage: dragonfish [--variant NAME] [COMMAND]

Speaks UCI or UGI on standard input and output. Given a COMMAND, such as
'bench', 'go perft 4' or 'help', it answers that one and exits.

  --variant NAME   the game to play: dragonchess
  -h, --help       show this text
  -V, --version    show the version

RUST_LOG=debug copies the dialogue to standard error.";

/// The exit status after arguments that make no sense.
const USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    env_logger::init();
    let arguments: Vec<_> = env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (variant, command) = match arguments.as_slice() {
        ["--variant", name, command @ ..] => (*name, command),
        command => (Position::VARIANT, command),
    };
    match command {
        _ if !variant.eq_ignore_ascii_case(Position::VARIANT) => return misuse("unknown variant", variant),
        ["-h" | "--help", ..] => println!("{USAGE}"),
        ["-V" | "--version", ..] => println!("{}", engine::NAME),
        ["--variant"] => return misuse("a name must follow", "--variant"),
        [flag, ..] if flag.starts_with('-') => return misuse("unknown flag", flag),
        [] => _ = engine::run::<Hybrid>(io::stdin().lock()),
        words => {
            if engine::run::<Hybrid>(words.join(" ").as_bytes()) > 0 {
                return USAGE_STATUS.into();
            }
        }
    }
    ExitCode::SUCCESS
}

fn misuse(problem: &str, argument: &str) -> ExitCode {
    eprintln!("error: {problem} '{argument}'\n\n{USAGE}");
    USAGE_STATUS.into()
}
