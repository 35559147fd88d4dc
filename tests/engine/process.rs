//! A running engine, for the tests and the latency benchmark.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{fs, thread};

use dragonfish::protocol::{Info, Reply};

pub const ENGINE: &str = env!("CARGO_BIN_EXE_dragonfish");

/// An engine still alive after this long has hung. It is killed, which fails its test.
const LIFETIME: Duration = Duration::from_secs(600);

pub struct Engine {
    child: Arc<Mutex<Child>>,
    pub input: Option<ChildStdin>,
    pub output: Option<BufReader<ChildStdout>>,
    _ends_watchdog: mpsc::Sender<()>,
}

/// What an engine printed up to and including a `bestmove`.
#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    pub infos: Vec<Info>,
    pub errors: Vec<String>,
    pub best: Option<String>,
    pub ponder: Option<String>,
}

impl Answer {
    pub fn last(&self) -> &Info {
        self.infos.last().expect("a search reports at least once")
    }

    /// The answer without what depends on the machine's speed.
    pub fn untimed(mut self) -> Self {
        self.infos.iter_mut().for_each(|info| (info.time, info.nodes_per_second) = (None, None));
        self
    }
}

impl Engine {
    pub fn start() -> Self {
        Self::spawn(&mut Command::new(ENGINE))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (child.stdin.take(), child.stdout.take().map(BufReader::new));
        let child = Arc::new(Mutex::new(child));
        let watched = Arc::clone(&child);
        let (_ends_watchdog, ended) = mpsc::channel();
        thread::spawn(move || {
            if ended.recv_timeout(LIFETIME) == Err(mpsc::RecvTimeoutError::Timeout) {
                _ = watched.lock().unwrap().kill();
            }
        });
        Self { child, input, output, _ends_watchdog }
    }

    /// Sends commands and a line feed in one write.
    pub fn send(&mut self, commands: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next line, or `None` once the engine has closed its output.
    pub fn line(&mut self) -> Option<String> {
        self.output.as_mut().unwrap().lines().next().map(Result::unwrap)
    }

    /// The lines up to and including the first that contains `wanted`.
    pub fn read_to(&mut self, wanted: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.contains(wanted)) {
            let line = self.line().unwrap_or_else(|| panic!("no '{wanted}' came after {lines:#?}"));
            lines.push(line);
        }
        lines
    }

    /// Sends commands and `isready`, and returns the lines before `readyok`.
    pub fn ask(&mut self, commands: impl AsRef<[u8]>) -> Vec<String> {
        self.send([commands.as_ref(), b"\nisready"].concat());
        let mut lines = self.read_to("readyok");
        lines.pop();
        lines
    }

    /// Sends commands that must be accepted in silence.
    pub fn tell(&mut self, commands: impl AsRef<[u8]>) {
        assert_eq!(self.ask(commands), [""; 0]);
    }

    /// Reads up to the next `bestmove`.
    pub fn answer(&mut self) -> Answer {
        let mut answer = Answer::default();
        for line in self.read_to("bestmove") {
            match Reply::parse(&line) {
                Some(Reply::Info(info)) => answer.infos.push(info),
                Some(Reply::Error(error)) => answer.errors.push(error),
                Some(Reply::BestMove { best, ponder }) => (answer.best, answer.ponder) = (best, ponder),
                _ => panic!("'{line}' does not belong in a search"),
            }
        }
        answer
    }

    /// Sends commands that end in a `go`, and reads its answer.
    pub fn search(&mut self, commands: impl AsRef<[u8]>) -> Answer {
        self.send(commands);
        self.answer()
    }

    /// Reads what is left of the output and waits for the exit, leaving the input as it is.
    pub fn wait(&mut self) -> (Vec<String>, ExitStatus) {
        let lines = self.output.take().into_iter().flat_map(BufRead::lines).map(Result::unwrap).collect();
        loop {
            if let Some(status) = self.child.lock().unwrap().try_wait().unwrap() {
                return (lines, status);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Ends the input, and returns the remaining lines of an engine that must then exit with 0.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let (lines, status) = self.wait();
        assert!(status.success(), "{status} after {lines:#?}");
        lines
    }

    /// A figure of the process's memory, such as `VmRSS`, where the system has `/proc`.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub fn megabytes(&self, field: &str) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.lock().unwrap().id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(field))?;
        Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let mut child = self.child.lock().unwrap();
        _ = child.kill();
        _ = child.wait();
    }
}
