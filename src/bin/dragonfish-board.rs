//! The board in the browser.

use std::env;
use std::process::ExitCode;

use dragonfish::board::{Config, Presentation, Server, StartError};
use dragonfish::catalogue::Rules;
use dragonfish::cli::board::{self as cli, Request};
use dragonfish::host::interrupt::Interrupt;
use dragonfish::{chaos, dragonchess};

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    match cli::parse(env::args_os().skip(1)) {
        Ok(Request::Help) => println!("{}", cli::HELP),
        Ok(Request::Version) => println!("dragonfish-board {}", env!("CARGO_PKG_VERSION")),
        Ok(Request::Serve(config)) => {
            let serve = match config.rules {
                Rules::Dragonchess => serve::<dragonchess::Position>,
                Rules::Chaos => serve::<chaos::Position>,
            };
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

fn serve<G: Presentation>(config: &Config) -> Result<(), StartError> {
    let server = Server::<G>::bind(config, Interrupt::by_signals()?)?;
    println!("{}", server.address());
    if !config.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        log::warn!("cannot start a browser ({error}); open the address above in one");
    }
    server.run();
    Ok(())
}
