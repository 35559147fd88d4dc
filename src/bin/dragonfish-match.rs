//! The match runner.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    dragonfish::cli::runner::main(env::args_os()).into()
}
