//! Files that grow at their end, a whole piece at a time.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::system::open_alone;

/// A file that is open for appending, which others may read meanwhile.
#[derive(Debug)]
pub struct AppendFile {
    file: File,
    /// On Windows a handle that only appends cannot shorten its file, so a shared one is opened again.
    shared_path: Option<PathBuf>,
}

impl AppendFile {
    /// Opens or creates a file to which others may append as well.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        Ok(Self { file, shared_path: Some(path.to_owned()) })
    }

    /// Opens or creates a file that no other caller of this function can open meanwhile.
    ///
    /// It waits up to a second, because a killed program's lock lasts until the system has cleared it away.
    pub fn open_locked(path: &Path) -> Result<Self, TryLockError> {
        for _ in 0..50 {
            match open_alone(path) {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
                opened => return opened.map(|file| Self { file, shared_path: None }),
            }
        }
        Err(TryLockError::WouldBlock)
    }

    /// The file's length in bytes, which is zero for a pipe or a device.
    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// A handle that reads from the start. It shares its position with this one, so read before appending.
    pub fn reader(&self) -> io::Result<File> {
        let mut reader = self.file.try_clone()?;
        reader.rewind().map(|()| reader)
    }

    /// Adds all of these bytes or, unless even taking them back fails, none.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        // A pipe has no end to seek, and nothing to take back.
        let end = self.file.seek(SeekFrom::End(0));
        self.file.write_all(bytes).inspect_err(|_| drop(end.and_then(|end| self.truncate(end))))
    }

    /// Cuts the file to this length.
    pub fn truncate(&mut self, size: u64) -> io::Result<()> {
        match &self.shared_path {
            Some(path) => File::options().write(true).open(path)?.set_len(size),
            None => self.file.set_len(size),
        }
    }
}
