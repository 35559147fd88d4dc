//! An untrusted child process that speaks in lines. Every wait has a deadline, and memory is bounded.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Instant;
use std::{env, fs};

use rustix::event::{PollFd, PollFlags};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, kill_process_group};
use thiserror::Error;

use super::interrupt::{Interrupt, poll_until};

/// A line of this many bytes or more is skipped.
pub const LINE_LIMIT: usize = 1 << 16;

/// How to start a program. No shell is involved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// A path from `directory` or from the current directory, or else a name to find on `PATH`.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Where it runs, if not in the current directory.
    pub directory: Option<PathBuf>,
    /// The file to which its standard error is appended, which is otherwise discarded.
    pub stderr: Option<PathBuf>,
}

impl Launch {
    /// Runs `program` without arguments.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// A checksum of the program's file, if that can be read.
    pub fn checksum(&self) -> Option<u32> {
        let on_path = || {
            let directories = env::var_os("PATH")?;
            env::split_paths(&directories).map(|path| path.join(&self.program)).find(|path| path.is_file())
        };
        Some(crc32fast::hash(&fs::read(self.local_file().or_else(on_path)?).ok()?))
    }

    /// The program's file, unless it is to be found on `PATH`.
    fn local_file(&self) -> Option<PathBuf> {
        let in_directory = self.directory.iter().map(|directory| directory.join(&self.program));
        in_directory.chain([self.program.clone()]).find(|path| path.is_file())
    }

    fn command(&self) -> io::Result<Command> {
        let naming = |path: &Path, error: io::Error| {
            io::Error::new(error.kind(), format!("{}: {error}", path.display()))
        };
        let directory = self.directory.as_deref().unwrap_or(Path::new("."));
        directory.metadata().map_err(|error| naming(directory, error))?;
        let stderr = match &self.stderr {
            Some(path) => {
                File::options().create(true).append(true).open(path).map_err(|e| naming(path, e))?.into()
            }
            None => Stdio::null(),
        };
        let mut command = Command::new(self.local_file().map_or(Ok(self.program.clone()), path::absolute)?);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        if self.directory.is_some() {
            command.current_dir(directory);
        }
        // A group of its own keeps Ctrl-C from it, and lets us end its children with it.
        command.process_group(0);
        Ok(command)
    }
}

/// Which way a line travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the process.
    Sent,
    /// From the process.
    Received,
}

/// Sees every line that passes to or from one process.
pub type Tap = Box<dyn FnMut(Direction, &str) + Send>;

/// Why a line could not be sent or received.
#[derive(Debug, Error)]
pub enum ProcessError {
    /// The deadline passed.
    #[error("it did not answer in time")]
    Timeout,
    /// The process closed a pipe, and has been ended.
    #[error("it ended ({0})")]
    Ended(ExitStatus),
    /// The [`Interrupt`] was triggered.
    #[error("interrupted")]
    Interrupted,
    /// The system refused an operation on a pipe.
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// A running program. Dropping it kills its whole process group.
///
/// The caller's thread polls the pipes, so a line costs no hand-over between threads.
pub struct Process {
    child: Child,
    status: Option<ExitStatus>,
    input: Option<ChildStdin>,
    output: ChildStdout,
    lines: LineBuffer,
    interrupt: Interrupt,
    tap: Option<Tap>,
}

impl Process {
    /// Starts a program.
    pub fn spawn(launch: &Launch, interrupt: Interrupt, tap: Option<Tap>) -> io::Result<Self> {
        let mut child = launch.command()?.spawn()?;
        let input = child.stdin.take().expect("standard input is piped");
        let output = child.stdout.take().expect("standard output is piped");
        let unblocked = ioctl_fionbio(&input, true);
        let lines = LineBuffer::new();
        let process = Self { child, status: None, input: Some(input), output, lines, interrupt, tap };
        unblocked?;
        Ok(process)
    }

    /// Sends whole lines, each with its line feed, in one write if the pipe has room.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), ProcessError> {
        if let Some(tap) = &mut self.tap {
            lines.lines().for_each(|line| tap(Direction::Sent, line));
        }
        let mut rest = lines.as_bytes();
        while !rest.is_empty() {
            let input = self.input.as_mut().ok_or(io::Error::from(ErrorKind::BrokenPipe))?;
            match input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock => wait(input, PollFlags::OUT, &self.interrupt, deadline)?,
                    ErrorKind::BrokenPipe => return Err(ProcessError::Ended(self.kill()?)),
                    _ => return Err(error.into()),
                },
            }
        }
        Ok(())
    }

    /// Waits for the next line, and returns it without the white space at its end.
    pub fn receive(&mut self, deadline: Instant) -> Result<Cow<'_, str>, ProcessError> {
        let range = loop {
            if let Some(range) = self.lines.next_line() {
                break range;
            }
            wait(&self.output, PollFlags::IN, &self.interrupt, deadline)?;
            if self.lines.fill(&mut self.output)? == 0 {
                return Err(ProcessError::Ended(self.kill()?));
            }
        };
        let line = String::from_utf8_lossy(self.lines.bytes[range].trim_ascii_end());
        if let Some(tap) = &mut self.tap {
            tap(Direction::Received, &line);
        }
        Ok(line)
    }

    /// Replaces the observer of the lines.
    pub fn set_tap(&mut self, tap: Option<Tap>) {
        self.tap = tap;
    }

    /// Closes its standard input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Kills the process group and reaps the process. One that had exited keeps its own status.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // Until the leader is reaped its number cannot be reused, so this is still our group. It
        // may be empty, and the leader may have left it.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        self.child.kill()?;
        Ok(*self.status.insert(self.child.wait()?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Err(error) = self.kill() {
            log::warn!("cannot end process {}: {error}", self.child.id());
        }
    }
}

/// Waits until a pipe is ready. The deadline comes first, so that a flood cannot outlast it.
fn wait(
    pipe: &impl AsFd,
    event: PollFlags,
    interrupt: &Interrupt,
    until: Instant,
) -> Result<(), ProcessError> {
    let mut watched = [PollFd::new(pipe, event), PollFd::new(interrupt, PollFlags::IN)];
    match poll_until(&mut watched, until)? {
        false => Err(ProcessError::Timeout),
        true if watched[1].revents().is_empty() => Ok(()),
        true => Err(ProcessError::Interrupted),
    }
}

/// Cuts a stream into lines within a fixed space.
struct LineBuffer {
    bytes: Box<[u8]>,
    unread: Range<usize>,
    /// Whether the unread bytes begin inside a line that was too long.
    skipping: bool,
}

impl LineBuffer {
    fn new() -> Self {
        Self { bytes: vec![0; LINE_LIMIT].into(), unread: 0..0, skipping: false }
    }

    fn next_line(&mut self) -> Option<Range<usize>> {
        loop {
            let start = self.unread.start;
            let end = start + memchr::memchr(b'\n', &self.bytes[self.unread.clone()])?;
            self.unread.start = end + 1;
            if !std::mem::take(&mut self.skipping) {
                return Some(start..end);
            }
        }
    }

    /// Reads once, after every whole line has been taken.
    fn fill(&mut self, source: &mut impl Read) -> io::Result<usize> {
        if self.unread.len() == LINE_LIMIT {
            (self.unread, self.skipping) = (0..0, true);
        }
        let kept = self.unread.len();
        self.bytes.copy_within(self.unread.clone(), 0);
        self.unread = 0..kept;
        let count = source.read(&mut self.bytes[kept..])?;
        self.unread.end += count;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_line_is_skipped_whole_however_the_stream_is_cut() {
        let stream = format!("first\n{}bestmove inside\n\nlast\n", "x".repeat(2 * LINE_LIMIT));
        for piece in [7, 4096, LINE_LIMIT, stream.len()] {
            let (mut buffer, mut lines) = (LineBuffer::new(), Vec::new());
            for mut chunk in stream.as_bytes().chunks(piece) {
                while buffer.fill(&mut chunk).unwrap() > 0 {
                    while let Some(range) = buffer.next_line() {
                        lines.push(String::from_utf8_lossy(&buffer.bytes[range]).into_owned());
                    }
                }
            }
            assert_eq!(lines, ["first", "", "last"]);
        }
    }
}
