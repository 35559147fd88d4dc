//! The one place that writes to standard output.

use std::fmt::Display;
use std::io::{self, Write};
use std::process;

/// Writes whole lines and flushes them. Ends the process if nobody can read them.
pub fn send(lines: impl Display) {
    let text = format!("{lines}\n");
    log::debug!("sent: {}", text.trim_end());
    let mut output = io::stdout().lock();
    if let Err(error) = output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        log::error!("cannot write to standard output: {error}");
        process::exit(1);
    }
}

/// Lines that wait to be sent in one write.
#[derive(Default)]
pub struct Batch(Vec<String>);

impl Batch {
    pub fn push(&mut self, line: impl Display) {
        self.0.push(line.to_string());
    }

    pub fn send(&mut self) {
        send(std::mem::take(&mut self.0).join("\n"));
    }
}
