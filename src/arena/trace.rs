//! The log of all that the runner and the engines say to each other.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::pool::Trace;
use crate::host::console::Console;
use crate::host::output::{Kind, Output, OutputError};
use crate::host::process::Direction;

/// Where the dialogue with the engines is logged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DebugLog {
    /// Among the other lines.
    Console,
    /// At the end of a file.
    File(PathBuf),
}

impl DebugLog {
    /// Logs each line as cutechess does: `MILLISECONDS >NAME(ID): LINE`, with `<` for an answer.
    pub fn trace(&self, console: &Console) -> Result<Trace, OutputError> {
        let file = match self {
            Self::Console => None,
            Self::File(path) => Some(Output::new(path, Kind::Log)?.append()?),
        };
        let (console, began) = (console.clone(), Instant::now());
        Ok(Arc::new(move |name, id, direction, line| {
            let arrow = if direction == Direction::Sent { '>' } else { '<' };
            let line = format!("{} {arrow}{name}({id}): {line}", began.elapsed().as_millis());
            let written = match file.as_ref() {
                Some(mut file) => file.write_all((line + "\n").as_bytes()),
                None => console.print(line),
            };
            written.unwrap_or_else(|error| log::warn!("cannot write the debug log: {error}"));
        }))
    }
}
