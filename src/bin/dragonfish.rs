//! The engine: UCI or UGI on standard input and output.

fn main() -> std::process::ExitCode {
    dragonfish::cli::engine::main()
}
