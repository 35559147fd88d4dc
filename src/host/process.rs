//! An untrusted child process that speaks in lines. Every wait has a deadline, and memory is bounded.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::process::{Child, ExitStatus};
use std::time::Instant;

use super::interrupt::Interrupt;
pub use super::last_words::LastWords;
use super::last_words::Listener;
pub use super::launch::Launch;
pub use super::process_error::ProcessError;
use super::system::{Input, Output, Tree};

/// A line of this many bytes or more is skipped.
pub const LINE_LIMIT: usize = 1 << 16;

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

/// A running program. Dropping it kills it, and all that it has started.
pub struct Process {
    family: Family,
    input: Option<Input>,
    output: Output,
    errors: Option<Listener>,
    lines: LineBuffer,
    interrupt: Interrupt,
    tap: Option<Tap>,
}

impl Process {
    /// Starts a program.
    pub fn spawn(launch: &Launch, interrupt: Interrupt, tap: Option<Tap>) -> io::Result<Self> {
        let (child, tree) = Tree::spawn(launch.command()?)?;
        let mut family = Family { child, tree, status: None };
        let input = family.child.stdin.take().map(Input::new).transpose()?;
        let output = Output::new(family.child.stdout.take().expect("standard output is piped"))?;
        let errors = family.child.stderr.take().map(Listener::new).transpose()?;
        Ok(Self { family, input, output, errors, lines: LineBuffer::new(), interrupt, tap })
    }

    /// Sends whole lines, each with its line feed.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), ProcessError> {
        if let Some(tap) = &mut self.tap {
            lines.lines().for_each(|line| tap(Direction::Sent, line));
        }
        let input = self.input.as_mut().ok_or(io::Error::from(ErrorKind::BrokenPipe))?;
        match input.write(lines.as_bytes(), &self.interrupt.0, deadline) {
            Err(ProcessError::Io(error)) if error.kind() == ErrorKind::BrokenPipe => Err(self.ended()),
            written => written,
        }
    }

    /// Waits for the next line, and returns it without the white space at its end.
    pub fn receive(&mut self, deadline: Instant) -> Result<Cow<'_, str>, ProcessError> {
        let range = loop {
            if let Some(range) = self.lines.next_line() {
                break range;
            }
            if self.lines.fill(|space| self.output.read(space, &self.interrupt.0, deadline))? == 0 {
                return Err(self.ended());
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

    /// Kills the process and all that it has started. One that had exited keeps its own status.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        self.family.kill()
    }

    /// Kills the process, and gives the end of its standard error, unless a file took that.
    pub fn last_words(&mut self) -> LastWords {
        self.family.kill().ok().and(self.errors.as_ref()).map(Listener::last_words).unwrap_or_default()
    }

    fn ended(&mut self) -> ProcessError {
        self.kill().map_or_else(ProcessError::Io, |status| ProcessError::Ended(status, self.last_words()))
    }
}

/// A child and its descendants, which end when this is dropped.
struct Family {
    child: Child,
    tree: Tree,
    status: Option<ExitStatus>,
}

impl Family {
    fn kill(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        self.tree.kill();
        // The child may have left its tree.
        self.child.kill()?;
        Ok(*self.status.insert(self.child.wait()?))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if let Err(error) = self.kill() {
            log::warn!("cannot end process {}: {error}", self.child.id());
        }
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
    fn fill<E>(&mut self, read: impl FnOnce(&mut [u8]) -> Result<usize, E>) -> Result<usize, E> {
        if self.unread.len() == LINE_LIMIT {
            (self.unread, self.skipping) = (0..0, true);
        }
        let kept = self.unread.len();
        self.bytes.copy_within(self.unread.clone(), 0);
        self.unread = 0..kept;
        let count = read(&mut self.bytes[kept..])?;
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
                while buffer.fill(|space| io::Read::read(&mut chunk, space)).unwrap() > 0 {
                    while let Some(range) = buffer.next_line() {
                        lines.push(String::from_utf8_lossy(&buffer.bytes[range]).into_owned());
                    }
                }
            }
            assert_eq!(lines, ["first", "", "last"]);
        }
    }
}
