//! The board in the browser.

fn main() -> std::process::ExitCode {
    dragonfish::cli::board::run(std::env::args_os().skip(1))
}
