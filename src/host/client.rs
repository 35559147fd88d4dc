//! The GUI's end of UCI, on top of a [`Process`]. It knows no rules and keeps no clock.

use std::fmt::{Display, Write};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::interrupt::Interrupt;
use super::process::{LINE_LIMIT, LastWords, Launch, Process, ProcessError, Tap};
use crate::game::Variant;
use crate::protocol::{Command, Info, OptionDeclaration, Reply};
use crate::protocol::{Setting, values_of};

/// How long an engine has to leave after `quit`.
const QUIT_GRACE: Duration = Duration::from_millis(500);
/// Options declared after this many are passed over, so that a flood of them takes no memory.
const MAX_OPTIONS: usize = 4096;

/// What went wrong with an engine.
#[derive(Debug, Error)]
pub enum ClientError {
    /// The program could not be started.
    #[error("cannot start '{}': {}", .0.display(), .1)]
    Spawn(PathBuf, io::Error),
    /// An answer never came. Holds its name.
    #[error("no '{0}' came: {1}")]
    Unanswered(&'static str, ProcessError),
    /// The program ran, and did not complete the handshake in time.
    #[error("no 'uciok' came: {timeout}{0}", timeout = ProcessError::Timeout)]
    Mute(LastWords),
    /// Its program, or a file that it reads, is no longer the one with which the match began.
    #[error("{} has changed during the match; restore it to resume", .0.display())]
    Replaced(PathBuf),
    /// A setting was not accepted.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

/// Why a setting does not hold.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum SettingError {
    /// The engine declares no option of this name.
    #[error("it does not have option '{0}'")]
    Unknown(String),
    /// The value does not fit the declaration.
    #[error("option '{name}' takes {allowed}, not '{value}'")]
    Value {
        /// The option.
        name: String,
        /// What it takes.
        allowed: String,
        /// What it was given.
        value: String,
    },
    /// The settings choose a variant other than the one that is played.
    #[error("UCI_Variant is set to '{0}', but the game is {1}; choose the game with -variant")]
    OtherVariant(String, &'static str),
    /// The engine answered with `info string error`.
    #[error("it refused its set-up: {}", .0.replace(char::is_control, " "))]
    Refused(String),
}

/// The end of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The move as the engine wrote it; `None` is `(none)`.
    pub best: Option<String>,
    /// The reply that it expects.
    pub ponder: Option<String>,
    /// The last report with a score for its best line.
    pub info: Info,
}

/// An engine that has completed the handshake. Dropping it kills it; [`Client::quit`] asks first.
pub struct Client {
    process: Process,
    name: Option<String>,
    options: Vec<OptionDeclaration>,
    outgoing: String,
}

impl Client {
    /// Starts an engine and waits for `uciok`.
    pub fn start(
        launch: &Launch,
        interrupt: Interrupt,
        tap: Option<Tap>,
        timeout: Duration,
    ) -> Result<Self, ClientError> {
        let process = Process::spawn(launch, interrupt, tap)
            .map_err(|error| ClientError::Spawn(launch.program.clone(), error))?;
        let mut client = Self { process, name: None, options: Vec::new(), outgoing: String::new() };
        let deadline = Instant::now() + timeout;
        client.queue(Command::Uci);
        loop {
            let reply = client.receive(deadline).map_err(|error| match error {
                ProcessError::Timeout => ClientError::Mute(client.process.last_words()),
                error => ClientError::Unanswered("uciok", error),
            });
            match reply? {
                Reply::Name(name) => client.name = Some(name),
                Reply::Option(option) if client.options.len() < MAX_OPTIONS => client.options.push(option),
                Reply::Error(message) => return Err(SettingError::Refused(message).into()),
                Reply::UciOk => return Ok(client),
                _ => {}
            }
        }
    }

    /// The name that the engine gave.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The options that the engine declared.
    pub fn options(&self) -> &[OptionDeclaration] {
        &self.options
    }

    /// The declaration of an option, named in any case.
    pub fn option(&self, name: &str) -> Option<&OptionDeclaration> {
        self.options.iter().find(|option| option.get_name().eq_ignore_ascii_case(name))
    }

    /// What tells the engine the variant, unless `settings` contradict it. An engine without the
    /// option can play only a usual variant.
    pub fn choice_of(&self, variant: Variant, settings: &[Setting]) -> Result<Option<Setting>, SettingError> {
        const OPTION: &str = "UCI_Variant";
        if let Some(other) = values_of(settings, OPTION).find(|value| !variant.is_called(value)) {
            return Err(SettingError::OtherVariant(other.to_owned(), variant.name));
        }
        Ok((self.option(OPTION).is_some() || !variant.is_usual)
            .then(|| Setting::option(OPTION, variant.name)))
    }

    /// Replaces the observer of the dialogue.
    pub fn set_tap(&mut self, tap: Option<Tap>) {
        self.process.set_tap(tap);
    }

    /// Holds a line back until the next flush or wait, so that several share one write.
    pub fn queue(&mut self, line: impl Display) {
        writeln!(self.outgoing, "{line}").expect("a String takes any text");
    }

    /// Sends the queued lines.
    pub fn flush(&mut self, deadline: Instant) -> Result<(), ProcessError> {
        let sent = self.process.send(&self.outgoing, deadline);
        self.outgoing.clear();
        sent
    }

    /// Flushes, and waits for the next line that is a reply.
    pub fn receive(&mut self, deadline: Instant) -> Result<Reply, ProcessError> {
        self.flush(deadline)?;
        loop {
            if let Some(reply) = Reply::parse(&self.process.receive(deadline)?) {
                return Ok(reply);
            }
        }
    }

    /// Waits until the engine has dealt with all that was sent. Returns its first error, if any.
    pub fn synchronize(&mut self, timeout: Duration) -> Result<Option<String>, ClientError> {
        let deadline = Instant::now() + timeout;
        let mut refusal = None;
        self.queue(Command::IsReady);
        loop {
            match self.receive(deadline).map_err(|error| ClientError::Unanswered("readyok", error))? {
                Reply::Error(message) => refusal = refusal.or(Some(message)),
                Reply::ReadyOk => return Ok(refusal),
                _ => {}
            }
        }
    }

    /// Applies settings, and fails unless each fits its declaration and the engine takes it.
    pub fn configure(&mut self, settings: &[Setting], timeout: Duration) -> Result<(), ClientError> {
        let checked: Result<Vec<_>, _> = settings.iter().map(|setting| self.check(setting)).collect();
        let mut refusal = None;
        for setting in checked? {
            match setting {
                // Its `readyok` must not pass for the one that closes the set-up.
                Setting::Line(line) if line.trim() == "isready" => {
                    refusal = refusal.or(self.synchronize(timeout)?);
                }
                setting => self.queue(setting),
            }
        }
        match refusal.or(self.synchronize(timeout)?) {
            Some(message) => Err(SettingError::Refused(message).into()),
            None => Ok(()),
        }
    }

    /// The setting in the engine's own spelling, if its declaration allows it.
    fn check(&self, setting: &Setting) -> Result<Setting, SettingError> {
        let Setting::Option { name, value } = setting else { return Ok(setting.clone()) };
        let option = self.option(name).ok_or_else(|| SettingError::Unknown(name.clone()))?;
        let (name, value) = (option.get_name().to_owned(), value.as_deref().unwrap_or_default());
        match admit(option, value) {
            Ok(value) => Ok(Setting::Option { name, value }),
            Err(allowed) => Err(SettingError::Value { name, allowed, value: value.to_owned() }),
        }
    }

    /// Flushes, and waits for `bestmove`.
    pub fn await_move(&mut self, deadline: Instant) -> Result<Answer, ProcessError> {
        self.flush(deadline)?;
        // Only the last useful report counts, so reports wait as text and are read from the end.
        let (mut reports, mut info) = (String::with_capacity(1000), None);
        loop {
            let line = self.process.receive(deadline)?;
            if line.trim_ascii_start().starts_with("info") {
                reports.extend([&*line, "\n"]);
                if reports.len() > LINE_LIMIT {
                    info = last_scored(&std::mem::take(&mut reports)).or(info);
                }
            } else if let Some(Reply::BestMove { best, ponder }) = Reply::parse(&line) {
                return Ok(Answer { best, ponder, info: last_scored(&reports).or(info).unwrap_or_default() });
            }
        }
    }

    /// Asks the engine to leave, gives it a moment, and ends whatever is left of it.
    pub fn quit(mut self) {
        let deadline = Instant::now() + QUIT_GRACE;
        self.queue(Command::Quit);
        if self.flush(deadline).is_ok() {
            self.process.close_input();
            while self.process.receive(deadline).is_ok() {}
        }
    }
}

/// The last of these lines that gives a score for the best move.
fn last_scored(reports: &str) -> Option<Info> {
    reports.lines().rev().find_map(|line| match Reply::parse(line)? {
        Reply::Info(info) if info.score.is_some() && info.line_number.unwrap_or(1) <= 1 => Some(info),
        _ => None,
    })
}

/// The value to send for an option, or else a description of what it takes.
fn admit(option: &OptionDeclaration, value: &str) -> Result<Option<String>, String> {
    let among = |choices: &[&str]| match choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)) {
        Some(&choice) => Ok(Some(choice.to_owned())),
        None => Err(choices.join(" or ")),
    };
    match option {
        OptionDeclaration::Button { .. } if matches!(value, "" | "true") => Ok(None),
        OptionDeclaration::Button { .. } => Err("no value".into()),
        OptionDeclaration::Check { .. } => among(&["true", "false"]),
        OptionDeclaration::Combo { var, .. } => among(&var.iter().map(String::as_str).collect::<Vec<_>>()),
        OptionDeclaration::Spin { min, max, .. } => {
            let (min, max) = (min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX));
            match value.parse::<f64>() {
                Ok(number) if (min as f64..=max as f64).contains(&number) => Ok(Some(value.to_owned())),
                _ => Err(format!("a number from {min} to {max}")),
            }
        }
        OptionDeclaration::String { .. } if value.contains(['\n', '\r']) => Err("one line".into()),
        OptionDeclaration::String { .. } => Ok(Some(value.to_owned())),
    }
}
