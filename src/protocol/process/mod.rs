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
use crate::protocol::Reply;
use control::Control;
use session::Session;

/// Room for the deepest search. Only the pages that it uses take memory.
const SEARCH_STACK_BYTES: usize = 16 << 20;

/// The exit status after a panic, which is also the Rust runtime's.
const PANIC_STATUS: i32 = 101;

/// Answers the commands in `input` until `quit` or its end, and returns how many were refused.
///
/// This is the whole life of a process: it exits if standard output closes or any thread panics.
pub fn run(input: impl Read, engine: Engine) -> usize {
    exit_on_panic();
    let control = &Control::default();
    let (sender, jobs) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        let search_thread = thread::Builder::new()
            .name("search".to_owned())
            .stack_size(SEARCH_STACK_BYTES)
            .spawn_scoped(scope, move || Session::new(control, engine).serve(jobs))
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
