//! The one way to write an output: it replaces or extends only a file of its own kind, and replaces
//! it only once the new one is whole.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use thiserror::Error;

use super::append::AppendFile;
use crate::record::{epd, pgn, text};

/// A file's kind shows within this many bytes.
const HEAD_BYTES: u64 = 1 << 16;
/// How the first line of a table of games begins.
const CSV_START: &str = "match,game,round,white,black,";

/// What a file holds, as far as its beginning tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The page of a report, on a match or on a tuning run.
    Html,
    /// The figures of a report.
    Json,
    /// A report's table of games.
    Csv,
    /// Games in PGN.
    Pgn,
    /// Positions in EPD or FEN.
    Epd,
    /// `setoption` lines.
    Agent,
    /// A network.
    Network,
    /// The games of `selfplay`.
    SelfPlay,
    /// The journal of a match.
    Journal,
    /// Text of none of the other kinds.
    Log,
}

impl Kind {
    fn of(head: &[u8]) -> Option<Self> {
        match head.first_chunk() {
            Some(b"DFNN") => return Some(Self::Network),
            Some(b"DFSP") => return Some(Self::SelfPlay),
            _ => {}
        }
        let text = text::decode(head);
        let text = text.trim_start();
        let first_key = text.strip_prefix('{').and_then(|object| object.split('"').nth(1));
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        Some(match (first_key, lines.next().unwrap_or_default()) {
            _ if text.contains('\0') => return None,
            (Some("dragonfish_journal"), _) => Self::Journal,
            (Some("dragonfish_report"), _) => Self::Json,
            _ if text.starts_with("<!DOCTYPE html>") && text.contains(r#""brand">Dragonfish<"#) => Self::Html,
            _ if text.starts_with(CSV_START) => Self::Csv,
            _ if pgn::read::begins_with_game(text) => Self::Pgn,
            (_, line) if line.starts_with("setoption") => Self::Agent,
            (_, line) if epd::begins_with_position(line) => Self::Epd,
            _ => Self::Log,
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Html => "an HTML report",
            Self::Json => "a JSON report",
            Self::Csv => "a CSV report",
            Self::Pgn => "a PGN file",
            Self::Epd => "an EPD file",
            Self::Agent => "an agent",
            Self::Network => "a network",
            Self::SelfPlay => "a file of self-play games",
            Self::Journal => "a journal",
            Self::Log => "a text file",
        })
    }
}

/// Why an output was not written. What the file held is still there.
#[derive(Debug, Error)]
#[error("cannot write {}: {fault}", path.display())]
pub struct OutputError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is {found}, not {wanted}; name another file, or remove this one")]
    OtherKind { found: Kind, wanted: Kind },
    #[error("it exists and is not {0}; name another file, or remove this one")]
    Foreign(Kind),
    #[error("it is in UTF-16, and what is added would be in UTF-8; name another file")]
    Utf16,
    #[error("it is a folder")]
    Folder,
}

/// A place where a file of one kind may be written.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

impl Output {
    /// Finds out before the work whether its result can be saved, and at no other file's expense.
    /// The path may also name an empty file, a pipe or a device.
    pub fn new(path: impl Into<PathBuf>, kind: Kind) -> Result<Self, OutputError> {
        let output = Self { path: path.into(), kind };
        output.attempt(
            |_| if output.path.exists() { Ok(()) } else { Ok(draft_for(&output.path).map(drop)?) },
        )?;
        Ok(output)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole file, by way of a draft beside it that a failure removes. Bytes are a [`Read`].
    pub fn replace(&self, mut contents: impl Read) -> Result<(), OutputError> {
        self.attempt(|_| {
            let existing = self.path.metadata().ok();
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                io::copy(&mut contents, &mut File::options().write(true).open(&self.path)?)?;
                return Ok(());
            }
            // A link stays a link.
            let target = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
            let mut draft = draft_for(&target)?;
            io::copy(&mut contents, draft.as_file_mut())?;
            if let Some(existing) = existing {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            draft.as_file().sync_all()?;
            Ok(draft.persist(target).map(drop).map_err(io::Error::from)?)
        })
    }

    /// Opens or creates the file, for a stream of lines at its end.
    pub fn append(&self) -> Result<File, OutputError> {
        self.open_end(|path| File::options().append(true).create(true).open(path))
    }

    /// Opens or creates the file, for adding whole pieces to its end.
    pub fn grow(&self) -> Result<AppendFile, OutputError> {
        self.open_end(AppendFile::open)
    }

    fn open_end<T>(&self, open: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, OutputError> {
        self.attempt(|head| match encoding_rs::Encoding::for_bom(head) {
            Some((encoding, _)) if encoding != encoding_rs::UTF_8 => Err(Fault::Utf16),
            _ => Ok(open(&self.path)?),
        })
    }

    /// An error of this output, for a write to its end that failed.
    pub fn error(&self, cause: io::Error) -> OutputError {
        OutputError { path: self.path.clone(), fault: cause.into() }
    }

    /// Checks the kind anew, since hours may have passed, and then works with the file's beginning.
    fn attempt<T>(&self, work: impl FnOnce(&[u8]) -> Result<T, Fault>) -> Result<T, OutputError> {
        let done = self.checked_head().and_then(|head| work(&head));
        done.map_err(|fault| OutputError { path: self.path.clone(), fault })
    }

    fn checked_head(&self) -> Result<Vec<u8>, Fault> {
        let mut head = Vec::new();
        if self.path.is_dir() {
            return Err(Fault::Folder);
        } else if self.path.is_file() {
            // Opening it for writing respects a file that its owner has protected.
            let file = File::options().read(true).write(true).open(&self.path)?;
            file.take(HEAD_BYTES).read_to_end(&mut head)?;
        }
        match Kind::of(&head) {
            found if found == Some(self.kind) || head.trim_ascii().is_empty() => Ok(head),
            None | Some(Kind::Log) => Err(Fault::Foreign(self.kind)),
            Some(found) => Err(Fault::OtherKind { found, wanted: self.kind }),
        }
    }
}

/// A file in the folder of `target`, with the permissions of any new file, that goes when it is dropped.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".dragonfish-").make_in(folder, |path| File::create_new(path))
}
