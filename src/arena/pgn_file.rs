//! The PGN file of a match, which a resumed match brings level with its journal.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::game::Game;
use crate::record::GameRecord;
use crate::record::journal::{JournalError, JournalReader};
use crate::record::pgn::write::{ID_TAG, PgnWriter, ReplayError};

/// Why games could not be added to a PGN file.
#[derive(Debug, Error)]
pub enum PgnFileError {
    /// The system refused, for instance because the disk is full.
    #[error("PGN file {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// A game of the journal is damaged.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The journal cannot be read.
    #[error(transparent)]
    Journal(#[from] JournalError),
}

/// A file to which games are appended. What it held before is never changed.
#[derive(Debug)]
pub struct PgnFile {
    path: PathBuf,
    file: File,
    writer: PgnWriter,
}

impl PgnFile {
    /// Opens or creates the file, and empties it unless `append` is set.
    pub fn open(path: &Path, append: bool, writer: PgnWriter) -> Result<Self, PgnFileError> {
        let open = || {
            let file = File::options().read(true).append(true).create(true).open(path)?;
            if !append && file.metadata()?.is_file() {
                file.set_len(0)?;
            }
            Ok(file)
        };
        let file = open().map_err(|error| PgnFileError::Io(path.to_owned(), error))?;
        Ok(Self { path: path.to_owned(), file, writer })
    }

    /// Adds a game after a blank line.
    pub fn append<G: Game>(&mut self, game: &GameRecord) -> Result<(), PgnFileError> {
        let text = self.writer.write::<G>(game)?;
        self.separator()
            .and_then(|gap| self.write(&[gap, text.as_bytes()].concat()))
            .map_err(|e| self.fault(e))
    }

    /// Adds the games of `journal` that the file lacks, and completes one that was cut off.
    pub fn catch_up<G: Game>(&mut self, journal: &Path) -> Result<(), PgnFileError> {
        let (mut present, tail) = self.survey().map_err(|error| self.fault(error))?;
        if !tail.is_empty() {
            for game in JournalReader::open(journal)? {
                let game = game?;
                let id = self.writer.id(&game);
                if !present.contains(&id)
                    && let Some(rest) = self.writer.write::<G>(&game)?.as_bytes().strip_prefix(&*tail)
                {
                    self.write(rest).map_err(|error| self.fault(error))?;
                    present.insert(id);
                    break;
                }
            }
        }
        for game in JournalReader::open(journal)? {
            let game = game?;
            if present.insert(self.writer.id(&game)) {
                self.append::<G>(&game)?;
            }
        }
        Ok(())
    }

    /// The identities of the whole games in the file, and whatever follows the last of them.
    fn survey(&self) -> io::Result<(HashSet<String>, Vec<u8>)> {
        let (mut present, mut tail, mut id) = (HashSet::new(), Vec::new(), None);
        if !self.file.metadata()?.is_file() {
            return Ok((present, tail));
        }
        let (mut source, mut line) = (BufReader::new(File::open(&self.path)?), Vec::new());
        let id_start = format!("[{ID_TAG} \"");
        while source.read_until(b'\n', &mut line)? > 0 {
            let content = line.trim_ascii();
            if let Some(value) = content.strip_prefix(id_start.as_bytes()) {
                id = value.strip_suffix(b"\"]").map(|value| String::from_utf8_lossy(value).into_owned());
            }
            let has_result =
                ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|end| content.ends_with(end.as_bytes()));
            if has_result && !content.starts_with(b"[") {
                present.extend(id.take());
                tail.clear();
            } else if !(content.is_empty() && tail.is_empty()) {
                tail.extend_from_slice(&line);
            }
            line.clear();
        }
        Ok((present, tail))
    }

    /// The line feeds that the file lacks to end in a blank line.
    fn separator(&self) -> io::Result<&'static [u8]> {
        let Some(offset) = self.file.metadata()?.len().checked_sub(2) else { return Ok(b"") };
        let mut end = [0; 2];
        self.file.read_exact_at(&mut end, offset)?;
        Ok(&b"\n\n"[end.iter().rev().take_while(|&&byte| byte == b'\n').count()..])
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        // Should taking a part back fail too, resuming completes it.
        self.file.write_all(bytes).inspect_err(|_| drop(self.file.set_len(length)))
    }

    fn fault(&self, error: io::Error) -> PgnFileError {
        PgnFileError::Io(self.path.clone(), error)
    }
}
