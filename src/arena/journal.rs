//! Writing a [journal](crate::record::journal), and resuming one.

use std::fs::TryLockError;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::host::append::AppendFile;
use crate::record::GameRecord;
use crate::record::journal::{Fault, Header, JournalError, Lines};

/// A journal open for writing, which no other runner can open meanwhile.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    file: AppendFile,
}

impl Journal {
    /// Begins a journal, or resumes the one at `path` and hands its games to `replay` in the order
    /// in which they were written. A file that is refused stays as it was.
    pub fn open(path: &Path, header: &Header, replay: impl FnMut(GameRecord)) -> Result<Self, JournalError> {
        Self::resume(path, header, replay).map_err(|fault| fault.at(path))
    }

    /// Adds a game. If that fails, the journal still holds exactly the earlier ones.
    pub fn append(&mut self, game: &GameRecord) -> Result<(), JournalError> {
        self.write_line(game).map_err(|error| Fault::Io(error).at(&self.path))
    }

    fn resume(path: &Path, header: &Header, mut replay: impl FnMut(GameRecord)) -> Result<Self, Fault> {
        let mut file = AppendFile::open_locked(path).map_err(|error| match error {
            TryLockError::WouldBlock => Fault::Locked,
            TryLockError::Error(error) => error.into(),
        })?;
        let size = file.size()?;
        let mut lines = Lines::new(file.reader()?);
        let stored = if size == 0 { None } else { lines.header()? };
        if let Some(stored) = &stored {
            stored.admit(header)?;
            while let Some(game) = lines.game(header)? {
                replay(game);
            }
        }

        if lines.sound_bytes < size {
            file.truncate(lines.sound_bytes)?;
        }
        if lines.lacks_newline {
            file.append(b"\n")?;
        }
        let mut journal = Self { path: path.to_owned(), file };
        if stored.is_none() {
            journal.write_line(&header.first_line())?;
        }
        Ok(journal)
    }

    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.file.append(&line)
    }
}
