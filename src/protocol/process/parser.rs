//! The parser thread: acts at once on what cannot wait, and queues the rest.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use crossbeam_channel::Sender;

use super::control::{Control, Finish, ReadyTicket};
use crate::protocol::{Command, Dialect, Go, MAX_LINE_BYTES, MoveList, Query, Refusal};
use crate::search::Signals;

/// Work for the search thread.
pub enum Job {
    Identify(Dialect),
    Debug(bool),
    Ready(ReadyTicket),
    SetOption { name: String, value: Option<String> },
    NewGame,
    SetPosition { fen: Option<String>, moves: MoveList },
    Search(Box<Go>, Arc<Signals>),
    Query(Query),
    Perft(u32, Arc<Signals>),
    Draw,
    Eval,
    Bench(Option<u32>),
    Help,
    Refuse(Refusal),
}

/// Reads until `quit` or the end of input. Dropping `jobs` then lets the search thread finish.
pub fn read_commands(input: impl Read, control: &Control, jobs: Sender<Job>) {
    let mut input = BufReader::new(LineFeeds(input));
    let mut line = Vec::new();
    loop {
        match read_line(&mut input, &mut line) {
            Ok(()) if line.is_empty() => break,
            Ok(()) => log::debug!("received: {}", line.trim_ascii_end().escape_ascii()),
            Err(error) => {
                log::error!("cannot read standard input: {error}");
                break;
            }
        }
        let job = match Command::parse(&line) {
            Ok(Some(Command::Quit)) => return control.stop(|finish| finish != Finish::Completion),
            Ok(command) => command.and_then(|command| dispatch(command, control)),
            Err(refusal) => Some(Job::Refuse(refusal)),
        };
        if let Some(job) = job {
            jobs.send(job).expect("the search thread outlives the channel");
        }
    }
    control.stop(|finish| matches!(finish, Finish::Never | Finish::LimitAfterPonderHit));
}

/// Turns each carriage return into a line feed, since UCI lets either end a line.
struct LineFeeds<R>(R);

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}

/// Replaces `line` by the next one. Of a line that is too long, keeps just enough to show that.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    line.clear();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', line).map(drop)
}

/// Does the urgent part of a command, and returns what is left for the search thread.
fn dispatch(command: Command, control: &Control) -> Option<Job> {
    Some(match command {
        Command::Stop => {
            control.stop(|_| true);
            return None;
        }
        Command::PonderHit => {
            control.ponder_hit();
            return None;
        }
        Command::Register(_) | Command::Quit => return None,
        Command::IsReady => Job::Ready(control.ask_ready()?),
        Command::Go(go) => {
            let signals = control.open(Signals::new(go.ponder), Finish::of(&go));
            Job::Search(Box::new(go), signals)
        }
        Command::Perft(depth) => Job::Perft(depth, control.open(Signals::new(false), Finish::Completion)),
        Command::Uci => Job::Identify(Dialect::Uci),
        Command::Ugi => Job::Identify(Dialect::Ugi),
        Command::Query(query) => Job::Query(query),
        Command::Debug(on) => Job::Debug(on),
        Command::SetOption { name, value } => Job::SetOption { name, value },
        Command::NewGame => Job::NewGame,
        Command::Position { fen, moves } => Job::SetPosition { fen, moves },
        Command::Draw => Job::Draw,
        Command::Eval => Job::Eval,
        Command::Bench(depth) => Job::Bench(depth),
        Command::Help => Job::Help,
    })
}
