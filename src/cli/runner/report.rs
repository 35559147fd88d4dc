//! `dragonfish-match report`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::record::journal::is_journal;
use crate::report::{Format, MergeError, Merged, Summary};

const HELP: &str = "\
Merges journals and prints the standings, a cross table, endings and game lengths.

Usage: dragonfish-match report JOURNAL... [-json FILE] [-html FILE]

  -json FILE   also write the figures as JSON
  -html FILE   also write one self-contained page with charts
  -help        print this text

A FILE of `-` is standard output, which then carries nothing else. The shards of a match
are joined by game number, and different matches by the players' names.
";

/// Why no report was made.
#[derive(Debug, Error)]
pub enum ReportError {
    /// The command line is wrong in the way described.
    #[error("{0}; see `dragonfish-match report -help`")]
    Usage(String),
    /// The journals cannot be read together.
    #[error(transparent)]
    Merge(#[from] MergeError),
    /// An output would replace this journal.
    #[error("{} is a journal, and a report would overwrite it", .0.display())]
    WouldOverwrite(PathBuf),
    /// This output cannot be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// Runs the subcommand with the arguments that follow `report`.
pub fn run(arguments: &[String]) -> Result<(), ReportError> {
    let standard_output = Path::new("-");
    let mut journals = Vec::new();
    let mut outputs: Vec<(Format, &Path)> = Vec::new();
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let format = match argument.strip_prefix("--").or(argument.strip_prefix('-')) {
            Some("json") => Format::Json,
            Some("html") => Format::Html,
            Some("help" | "h") => return write(standard_output, HELP),
            Some(_) => return Err(ReportError::Usage(format!("`{argument}` is not a flag of report"))),
            None => {
                journals.push(PathBuf::from(argument));
                continue;
            }
        };
        let file = arguments.next().filter(|file| *file == "-" || !file.starts_with('-'));
        let path = Path::new(file.ok_or_else(|| ReportError::Usage(format!("{argument} needs a file")))?);
        if outputs.iter().any(|&(_, taken)| taken == path) {
            return Err(ReportError::Usage(format!("`{}` is named for two outputs", path.display())));
        }
        if is_journal(path) {
            return Err(ReportError::WouldOverwrite(path.to_owned()));
        }
        outputs.push((format, path));
    }
    if journals.is_empty() {
        return Err(ReportError::Usage("name at least one journal".into()));
    }
    if outputs.iter().all(|&(_, path)| path != standard_output) {
        outputs.push((Format::Text, standard_output));
    }

    let merged = Merged::read(&journals)?;
    let summary = Summary::new(&merged);
    outputs.into_iter().try_for_each(|(format, path)| write(path, &format.render(&summary)))
}

fn write(path: &Path, text: &str) -> Result<(), ReportError> {
    let written =
        if path == Path::new("-") { io::stdout().write_all(text.as_bytes()) } else { fs::write(path, text) };
    match written {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| ReportError::Write(path.to_owned(), error)),
    }
}
