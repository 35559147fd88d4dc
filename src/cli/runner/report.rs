//! `dragonfish-match report`.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::PathBuf;

use thiserror::Error;

use crate::host::meter::Meter;
use crate::host::output::{Kind, Output, OutputError};
use crate::report::{Format, Listing, ListingError, MergeError, Merged, Summary};

const HELP: &str = "\
Merges journals and prints the standings, a cross table, endings and game lengths.

Usage: dragonfish-match report JOURNAL... [-json FILE] [-html FILE] [-csv FILE] [-pgn FILE]

  -json FILE   also write the figures as JSON
  -html FILE   also write one self-contained page with charts
  -csv FILE    also write a table with a row for each game
  -pgn FILE    also write the games
  -help        print this text

A FILE of `-` is standard output, which then carries nothing else. The shards of a match
are joined by game number, and different matches by player. A player whose program, files or
settings differ from those of a namesake is kept apart, under a numbered name.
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
    /// The games cannot be listed.
    #[error(transparent)]
    Listing(#[from] ListingError),
    /// An output cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// Standard output or a temporary file cannot be written.
    #[error("cannot write the report: {0}")]
    Io(#[from] io::Error),
}

#[derive(Clone, Copy)]
enum Content {
    Figures(Format),
    Games(Listing),
}

/// Runs the subcommand with the arguments that follow `report`.
pub fn run(arguments: &[String]) -> Result<(), ReportError> {
    let mut journals = Vec::new();
    // An output of `None` is standard output.
    let mut outputs: Vec<(Content, Option<Output>)> = Vec::new();
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let (content, kind) = match argument.strip_prefix("--").or(argument.strip_prefix('-')) {
            Some("json") => (Content::Figures(Format::Json), Kind::Json),
            Some("html") => (Content::Figures(Format::Html), Kind::Html),
            Some("csv") => (Content::Games(Listing::Csv), Kind::Csv),
            Some("pgn") => (Content::Games(Listing::Pgn), Kind::Pgn),
            Some("help" | "h") => return write(None, HELP.as_bytes()),
            Some(_) => return Err(ReportError::Usage(format!("`{argument}` is not a flag of report"))),
            None => {
                journals.push(PathBuf::from(argument));
                continue;
            }
        };
        let file = arguments.next().filter(|file| *file == "-" || !file.starts_with('-'));
        let file = file.ok_or_else(|| ReportError::Usage(format!("{argument} needs a file")))?;
        let output = (file != "-").then(|| Output::new(file, kind)).transpose()?;
        if outputs
            .iter()
            .any(|(_, taken)| taken.as_ref().map(Output::path) == output.as_ref().map(Output::path))
        {
            return Err(ReportError::Usage(format!("`{file}` is named for two outputs")));
        }
        outputs.push((content, output));
    }
    if journals.is_empty() {
        return Err(ReportError::Usage("name at least one journal".into()));
    }
    if outputs.iter().all(|(_, output)| output.is_some()) {
        outputs.push((Content::Figures(Format::Text), None));
    }

    let merged = Merged::read(&journals)?;
    let summary = Summary::new(&merged);
    outputs.iter().try_for_each(|(content, output)| match *content {
        Content::Figures(format) => write(output.as_ref(), format.render(&summary).as_bytes()),
        Content::Games(listing) => write(output.as_ref(), list(&merged, listing)?),
    })
}

/// The games may not fit in memory, so they wait in a file that has no name and so cannot be left behind.
fn list(merged: &Merged, listing: Listing) -> Result<impl Read, ReportError> {
    let mut spool = BufWriter::new(tempfile::tempfile()?);
    let meter = Meter::new(merged.games(), "games");
    listing.write(merged, &mut spool, |games| meter.advance(games))?;
    spool.rewind()?;
    Ok(spool.into_parts().0)
}

fn write(output: Option<&Output>, mut contents: impl Read) -> Result<(), ReportError> {
    let Some(output) = output else {
        return match io::copy(&mut contents, &mut io::stdout()).and_then(|_| io::stdout().flush()) {
            // A reader such as `head` has seen all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        };
    };
    Ok(output.replace(contents)?)
}
