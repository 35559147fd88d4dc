//! The engine process, which answers the commands of `protocol.md` on standard output.
//!
//! The parser thread reads lines and sends typed jobs over a channel to the search thread, which
//! does them in order. The parser never waits for a job, so `stop`, `ponderhit` and `isready` reach
//! a search whatever is queued behind it.

mod control;
mod inspect;
mod output;
mod parser;
mod session;
mod translate;

use std::io::Read;
use std::{panic, process, thread};

use crate::engine::Engine;
use crate::game::Variant;
use crate::protocol::{Go, MoveList, Reply};
use control::Control;
use session::Session;

/// Room for the deepest search. Only the pages that it uses take memory.
const SEARCH_STACK_BYTES: usize = 16 << 20;

/// The exit status after a panic, which is also the Rust runtime's.
const PANIC_STATUS: i32 = 101;

/// A player from outside the crate. The engine keeps the rules for it and scores its moves, and
/// offers no option but `UCI_Variant`.
pub trait Guest: Send {
    /// Its `id name` and `id author`.
    fn identity(&self) -> [String; 2];
    /// Hears of each position that the engine has accepted.
    fn follow(&mut self, variant: Variant, fen: Option<&str>, moves: &MoveList);
    /// Its move, or `None` in a finished game.
    fn choose(&mut self, go: &Go) -> Result<Option<String>, String>;
}

/// Answers the commands in `input` until `quit` or its end, and returns how many were refused.
///
/// This is the whole life of a process: it exits if standard output closes or any thread panics.
pub fn run(input: impl Read, engine: Engine) -> usize {
    run_for(None, input, engine)
}

/// As [`run`], but a guest, if there is one, chooses the moves.
pub fn run_for(guest: Option<Box<dyn Guest>>, input: impl Read, engine: Engine) -> usize {
    exit_on_panic();
    let control = &Control::default();
    let (sender, jobs) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        let search_thread = thread::Builder::new()
            .name("search".to_owned())
            .stack_size(SEARCH_STACK_BYTES)
            .spawn_scoped(scope, move || Session::new(control, engine, guest).serve(jobs))
            .expect("the search thread should start");
        parser::read_commands(input, control, sender);
        search_thread.join().expect("a panic ends the process")
    })
}

/// Without this, the other threads would live on and a GUI would wait for a move that never comes.
fn exit_on_panic() {
    let print_to_standard_error = panic::take_hook();
    panic::set_hook(Box::new(move |fault| {
        print_to_standard_error(fault);
        output::send(Reply::error(format_args!("internal fault: {fault}")));
        process::exit(PANIC_STATUS);
    }));
}
