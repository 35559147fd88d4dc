//! Noticing that a player's program, or a file that it reads, has changed during a match.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// A file's length and time of change. While they stay, it need not be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    /// The stamp of a regular file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(Self(metadata.len(), metadata.modified().ok()))
    }
}

/// The files that must stay as they are, with their checksums.
#[derive(Debug, Default)]
pub struct Seals(Mutex<HashMap<PathBuf, (Stamp, u32)>>);

impl Seals {
    /// Seals a file, unless it is sealed already or cannot be read, and gives its checksum.
    pub fn seal(&self, path: &Path) -> Option<u32> {
        let mut seals = self.lock();
        if !seals.contains_key(path) {
            seals.insert(path.to_owned(), (Stamp::of(path)?, checksum(path).ok()?));
        }
        Some(seals[path].1)
    }

    /// Whether a file was sealed, and now holds something else or is gone.
    pub fn is_broken(&self, path: &Path) -> bool {
        let mut seals = self.lock();
        let Some((stamp, sealed)) = seals.get_mut(path) else { return false };
        match Stamp::of(path) {
            Some(now) if now == *stamp || checksum(path).is_ok_and(|sum| sum == *sealed) => *stamp = now,
            _ => return true,
        }
        false
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<PathBuf, (Stamp, u32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), crc32fast::Hasher::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        let length = chunk.len();
        hasher.update(chunk);
        file.consume(length);
    }
    Ok(hasher.finalize())
}
