//! The file from which a match resumes and is reported: a header, then one JSON line a game.
//!
//! A line is written in one piece, so a killed runner leaves at worst a torn last line. Readers
//! ignore that line, and resuming removes it.

mod header;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use thiserror::Error;

pub use header::{Build, Header, Upgrade};

use super::GameRecord;
use crate::stats::Sprt;

/// The version of the format that this release writes.
pub const VERSION: u32 = 1;
/// Some thirty times the length of the longest game that the rules allow.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// How the first line that we write begins.
const SIGNATURE: &[u8] = br#"{"dragonfish_journal":"#;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl Header {
    /// The header of the journal at `path`, if one was begun. A resumed match takes its seed from it.
    pub fn stored(path: &Path) -> Result<Option<Self>, JournalError> {
        if !path.is_file() {
            return Ok(None);
        }
        Lines::open(path).and_then(|mut lines| lines.header()).map_err(|fault| fault.at(path))
    }
}

/// Whether the file is a journal, even a damaged or newer one, so that nothing else may be written to it.
pub fn is_journal(path: &Path) -> bool {
    match Header::stored(path) {
        Ok(header) => header.is_some(),
        Err(error) => matches!(error.fault, Fault::Version(_) | Fault::Damaged(..)),
    }
}

/// Why a journal could not be read or written.
#[derive(Debug, Error)]
#[error("journal {}: {fault}", path.display())]
pub struct JournalError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with a journal.
#[derive(Debug, Error)]
pub enum Fault {
    /// The system refused, for instance because the disk is full.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("this is not a journal: it does not begin with a journal's header in UTF-8")]
    Foreign,
    /// The file has a later format.
    #[error("it has format {0}, and this release reads formats up to {VERSION}")]
    Version(u64),
    /// The line with this number cannot be read, for the reason given.
    #[error("line {0} is damaged: {1}")]
    Damaged(u64, String),
    /// The header differs in the setting described.
    #[error("it belongs to another match ({0}); repeat that command, or name another file")]
    OtherMatch(String),
    /// The player with this name is no longer the one that played the stored games, in the part described.
    #[error(
        "its games were played by another build of engine '{0}': {1} has changed; restore that, name \
         another journal, or add -upgrade to count both builds as one player"
    )]
    Rebuilt(String, String),
    /// Another process holds the file.
    #[error("another runner is writing to it")]
    Locked,
}

impl Fault {
    /// The error of the journal at `path`.
    pub fn at(self, path: &Path) -> JournalError {
        JournalError { path: path.to_owned(), fault: self }
    }
}

/// The games of a journal, read one at a time. The journal may still be growing.
#[derive(Debug)]
pub struct JournalReader {
    path: PathBuf,
    header: Header,
    lines: Lines,
}

impl JournalReader {
    /// Opens a journal and reads its header.
    pub fn open(path: &Path) -> Result<Self, JournalError> {
        let reader = Lines::open(path).and_then(|mut lines| {
            let header = lines.header()?.ok_or(Fault::Foreign)?;
            Ok(Self { path: path.to_owned(), header, lines })
        });
        reader.map_err(|fault| fault.at(path))
    }

    /// The match that the games belong to.
    pub fn header(&self) -> &Header {
        &self.header
    }
}

impl Iterator for JournalReader {
    type Item = Result<GameRecord, JournalError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.game(&self.header).map_err(|fault| fault.at(&self.path)).transpose()
    }
}

/// Reads JSON lines, and keeps track of where the sound part of the file ends.
#[derive(Debug)]
pub(crate) struct Lines {
    source: BufReader<File>,
    line: Vec<u8>,
    number: u64,
    pub sound_bytes: u64,
    /// Whether the sound part ends within a line, as some editors leave a file.
    pub lacks_newline: bool,
}

impl Lines {
    fn open(path: &Path) -> Result<Self, Fault> {
        Ok(Self::new(File::open(path)?))
    }

    pub fn new(file: File) -> Self {
        let source = BufReader::with_capacity(1 << 16, file);
        Self { source, line: Vec::new(), number: 0, sound_bytes: 0, lacks_newline: false }
    }

    /// The header; `None` if the file is empty, or was torn within its first line.
    pub fn header(&mut self) -> Result<Option<Header>, Fault> {
        let first: Value = match self.parse_next() {
            Ok(Some(first)) => first,
            Ok(None) if SIGNATURE.starts_with(&self.line) => return Ok(None),
            Ok(None) | Err(Fault::Damaged(..)) if !self.line.starts_with(SIGNATURE) => {
                return Err(Fault::Foreign);
            }
            Ok(None) => return Ok(None),
            Err(fault) => return Err(fault),
        };
        let version = first.get("dragonfish_journal").ok_or(Fault::Foreign)?;
        let version = version.as_u64().ok_or_else(|| self.damaged(format!("{version} is not a version")))?;
        if version > VERSION.into() {
            return Err(Fault::Version(version));
        }
        let header = Header::deserialize(first).map_err(|error| self.damaged(error))?;
        header.sprt.map(Sprt::validated).transpose().map_err(|error| self.damaged(error))?;
        Ok(Some(header))
    }

    pub fn game(&mut self, header: &Header) -> Result<Option<GameRecord>, Fault> {
        let Some(game) = self.parse_next::<GameRecord>()? else { return Ok(None) };
        let [white, black] = game.players;
        if white == black || white.max(black) >= header.players.len() {
            return Err(self.damaged(format!("{white} and {black} are not two of the header's players")));
        }
        if game.number == 0 {
            return Err(self.damaged("games are numbered from 1"));
        }
        Ok(Some(game))
    }

    /// The next line that is not blank; `None` at the end of the file, or at a torn last line.
    fn parse_next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Fault> {
        loop {
            self.line.clear();
            self.number += 1;
            let length = (&mut self.source).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line)? as u64;
            if length == MAX_LINE_BYTES {
                return Err(self.damaged(format!("it is longer than {} MiB", MAX_LINE_BYTES >> 20)));
            }
            let complete = self.line.ends_with(b"\n");
            let text = self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii();
            let value = match serde_json::from_slice(text) {
                Ok(value) => Some(value),
                Err(error) if !complete && !error.is_data() => return Ok(None),
                Err(_) if text.is_empty() => None,
                Err(error) => return Err(self.damaged(error.to_string().replace(" line 1 ", " "))),
            };
            self.sound_bytes += length;
            self.lacks_newline = !complete;
            if value.is_some() {
                return Ok(value);
            }
        }
    }

    fn damaged(&self, cause: impl ToString) -> Fault {
        Fault::Damaged(self.number, cause.to_string())
    }
}
