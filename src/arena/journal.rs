//! Writing a [journal](crate::record::journal), and resuming one.

use std::fs::{self, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::host::append::AppendFile;
use crate::host::output::{Kind, Output};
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

    /// Lets the journal at `path`, if there is one, go on with the programs and files that `header` has.
    /// Its own header keeps a note of each that changed.
    pub fn upgrade(path: &Path, header: &Header) -> Result<(), JournalError> {
        Self::rewrite(path, header).map_err(|fault| fault.at(path))
    }

    /// Adds a game. If that fails, the journal still holds exactly the earlier ones.
    pub fn append(&mut self, game: &GameRecord) -> Result<(), JournalError> {
        line(game).and_then(|line| self.file.append(&line)).map_err(|error| Fault::Io(error).at(&self.path))
    }

    fn rewrite(path: &Path, header: &Header) -> Result<(), Fault> {
        if !path.is_file() {
            return Ok(());
        }
        let file = lock(path)?;
        let mut lines = Lines::new(file.reader()?);
        let Some(stored) = lines.header()? else { return Ok(()) };
        let header_bytes = lines.sound_bytes as usize;
        let mut games = 0;
        while lines.game(&stored)?.is_some() {
            games += 1;
        }
        let Some(upgraded) = stored.upgraded(header, games)? else { return Ok(()) };
        let (first, old) = (line(&upgraded.first_line())?, fs::read(path)?);
        // Windows replaces no file that is open.
        drop((lines, file));
        let output = Output::new(path, Kind::Journal);
        Ok(output
            .and_then(|output| output.replace(first.chain(&old[header_bytes..])))
            .map_err(io::Error::other)?)
    }

    fn resume(path: &Path, header: &Header, mut replay: impl FnMut(GameRecord)) -> Result<Self, Fault> {
        let mut file = lock(path)?;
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
        if stored.is_none() {
            file.append(&line(&header.first_line())?)?;
        }
        Ok(Self { path: path.to_owned(), file })
    }
}

fn lock(path: &Path) -> Result<AppendFile, Fault> {
    AppendFile::open_locked(path).map_err(|error| match error {
        TryLockError::WouldBlock => Fault::Locked,
        TryLockError::Error(error) => error.into(),
    })
}

fn line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
