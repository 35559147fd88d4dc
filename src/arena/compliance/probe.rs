//! A dialogue with the engine under test, which remembers its latest lines.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io;
use std::time::{Duration, Instant};

use thiserror::Error;

use crate::host::interrupt::Interrupt;
use crate::host::process::{Launch, Process, ProcessError};
use crate::protocol::{Command, Info, Reply};

/// The longest wait for any answer.
const PATIENCE: Duration = Duration::from_secs(5);
/// How many lines a failure shows, and how many characters of each.
const TRANSCRIPT_LINES: usize = 6;
const EXCERPT_CHARACTERS: usize = 200;
/// Replies to one command beyond this many push out the oldest, so that a flood takes no memory.
const KEPT_REPLIES: usize = 4096;

/// How an engine fails a check.
#[derive(Debug, Error)]
pub enum Failure {
    #[error("no {0} came: {1}")]
    Unanswered(&'static str, ProcessError),
    #[error("{0}")]
    Wrong(String),
}

pub type Verdict<T = ()> = Result<T, Failure>;

/// Fails with `fault` unless `holds`.
pub fn require(holds: bool, fault: impl Display) -> Verdict {
    if holds { Ok(()) } else { Err(Failure::Wrong(fault.to_string())) }
}

/// The start of an engine's text, made safe for a terminal.
pub fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars().take(EXCERPT_CHARACTERS) {
        match character {
            ' '..='~' => shown.push(character),
            _ => shown.extend(character.escape_default()),
        }
    }
    if text.chars().nth(EXCERPT_CHARACTERS).is_some() { shown + "..." } else { shown }
}

/// What an engine said up to and including a `bestmove`.
#[derive(Default)]
pub struct Search {
    /// The reports that have a score.
    pub reports: Vec<Info>,
    pub best: Option<String>,
    pub ponder: Option<String>,
}

pub struct Probe {
    process: Process,
    transcript: VecDeque<String>,
    /// The replies to `uci`.
    pub introduction: Vec<Reply>,
}

impl Probe {
    pub fn spawn(launch: &Launch, interrupt: Interrupt) -> io::Result<Self> {
        let process = Process::spawn(launch, interrupt, None).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start '{}': {error}", launch.program.display()))
        })?;
        Ok(Self { process, transcript: VecDeque::new(), introduction: Vec::new() })
    }

    pub fn shake_hands(&mut self) -> Verdict {
        self.send(Command::Uci)?;
        self.introduction = self.replies("'uciok'", |reply| *reply == Reply::UciOk)?;
        Ok(())
    }

    /// The latest lines in both directions, oldest first.
    pub fn transcript(&self) -> impl Iterator<Item = &String> {
        self.transcript.iter()
    }

    fn record(&mut self, arrow: char, line: &str) {
        if self.transcript.len() == TRANSCRIPT_LINES {
            self.transcript.pop_front();
        }
        self.transcript.push_back(format!("{arrow} {}", excerpt(line)));
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, lines: impl Display) -> Verdict {
        let lines = format!("{lines}\n");
        lines.split_terminator('\n').for_each(|line| self.record('>', line));
        self.process
            .send(&lines, Instant::now() + PATIENCE)
            .map_err(|error| Failure::Unanswered("answer", error))
    }

    /// Reads lines until `read` makes something of one.
    pub fn read_until<T>(
        &mut self,
        awaited: &'static str,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Verdict<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.process.receive(deadline).map_err(|error| Failure::Unanswered(awaited, error))?;
            let line = line.into_owned();
            self.record('<', &line);
            if let Some(found) = read(&line) {
                return Ok(found);
            }
        }
    }

    /// The replies up to and including the first that `is_last`.
    fn replies(&mut self, awaited: &'static str, is_last: impl Fn(&Reply) -> bool) -> Verdict<Vec<Reply>> {
        let mut replies = VecDeque::new();
        self.read_until(awaited, |line| {
            if replies.len() == KEPT_REPLIES {
                replies.pop_front();
            }
            replies.push_back(Reply::parse(line)?);
            replies.back().is_some_and(&is_last).then_some(())
        })?;
        Ok(replies.into())
    }

    /// Sends `isready`, which must be answered before any `bestmove`. Returns the first error.
    pub fn synchronize(&mut self) -> Verdict<Option<String>> {
        self.send(Command::IsReady)?;
        let replies =
            self.replies("'readyok'", |reply| matches!(reply, Reply::ReadyOk | Reply::BestMove { .. }))?;
        require(replies.last() == Some(&Reply::ReadyOk), "a 'bestmove' came where none was due")?;
        Ok(replies
            .into_iter()
            .find_map(|reply| if let Reply::Error(cause) = reply { Some(cause) } else { None }))
    }

    /// Waits for the next `bestmove`.
    pub fn await_move(&mut self) -> Verdict<Search> {
        let mut search = Search::default();
        for reply in self.replies("'bestmove'", |reply| matches!(reply, Reply::BestMove { .. }))? {
            match reply {
                Reply::Info(info) if info.score.is_some() => search.reports.push(info),
                Reply::BestMove { best, ponder } => (search.best, search.ponder) = (best, ponder),
                _ => {}
            }
        }
        Ok(search)
    }

    /// Waits for the engine to exit with status 0, after closing its input if asked to.
    pub fn await_exit(&mut self, close_input: bool) -> Verdict {
        if close_input {
            self.process.close_input();
        }
        match self.read_until("exit", |_| None) {
            // An engine that has only closed its output so far is killed, and has no status.
            Err(Failure::Unanswered(_, ProcessError::Ended(status, _))) => {
                require(status.code().is_none_or(|code| code == 0), format_args!("it ended with {status}"))
            }
            other => other,
        }
    }
}
