//! The command line of `dragonfish`.

use std::fmt::Display;
use std::process::ExitCode;
use std::{env, io};

use crate::catalogue;
use crate::engine::{self, Engine};
use crate::protocol::{Command, process};

/// The exit status after arguments that make no sense.
const USAGE_STATUS: u8 = 2;

/// The whole program.
pub fn main() -> ExitCode {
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
    match command {
        ["-h" | "--help", ..] => println!("{}", usage()),
        ["-V" | "--version", ..] => println!("{}", engine::NAME),
        ["--variant"] => return misuse("a name must follow '--variant'"),
        [flag, ..] if flag.starts_with('-') => return misuse(format_args!("unknown flag '{flag}'")),
        [] => _ = process::run(io::stdin().lock(), Engine::new(variant)),
        words => {
            let line = words.join(" ");
            // UCI passes over unknown words before a command, but among arguments they are a mistake.
            if let Some(word) = Command::skipped_word(&line) {
                return misuse(format_args!("unknown command '{word}'"));
            }
            if process::run(line.as_bytes(), Engine::new(variant)) > 0 {
                return USAGE_STATUS.into();
            }
        }
    }
    ExitCode::SUCCESS
}

fn usage() -> String {
    format!(
        "\
Usage: dragonfish [--variant NAME] [COMMAND]

Speaks UCI or UGI on standard input and output. Given a COMMAND, such as
'bench', 'go perft 4' or 'help', it answers that one and exits.

  --variant NAME   the game, by default the first of
                   {}
  -h, --help       show this text
  -V, --version    show the version

RUST_LOG=debug copies the dialogue to standard error.",
        catalogue::names()
    )
}

fn misuse(problem: impl Display) -> ExitCode {
    eprintln!("error: {problem}\n\n{}", usage());
    USAGE_STATUS.into()
}
