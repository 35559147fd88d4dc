//! The PGN file of a match, which a resumed match brings level with its journal.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use thiserror::Error;

use crate::game::Game;
use crate::host::append::AppendFile;
use crate::host::output::{Kind, Output, OutputError};
use crate::record::GameRecord;
use crate::record::journal::{JournalError, JournalReader};
use crate::record::pgn::write::{ID_TAG, PgnWriter, ReplayError};

/// Why games could not be added to a PGN file.
#[derive(Debug, Error)]
pub enum PgnFileError {
    /// The file holds something else, or the system refused, for instance because the disk is full.
    #[error(transparent)]
    Output(#[from] OutputError),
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
    output: Output,
    file: AppendFile,
    writer: PgnWriter,
}

impl PgnFile {
    /// Opens or creates the file, and empties it unless `append` is set.
    pub fn open(path: &Path, append: bool, writer: PgnWriter) -> Result<Self, PgnFileError> {
        let output = Output::new(path, Kind::Pgn)?;
        if !append {
            output.replace(io::empty())?;
        }
        let file = output.grow()?;
        Ok(Self { output, file, writer })
    }

    /// Adds a game after a blank line.
    pub fn append<G: Game>(&mut self, game: &GameRecord) -> Result<(), PgnFileError> {
        let text = self.writer.write::<G>(game)?;
        self.separator()
            .and_then(|gap| self.file.append(&[gap, text.as_bytes()].concat()))
            .map_err(|e| self.fault(e))
    }

    /// Adds the games of `journal` that the file lacks, and completes one that was cut off.
    pub fn catch_up<G: Game>(&mut self, journal: &Path) -> Result<(), PgnFileError> {
        let (mut present, tail) = self.survey().map_err(|error| self.fault(error))?;
        if !tail.is_empty() {
            self.complete::<G>(journal, &mut present, &tail)?;
        }
        for game in JournalReader::open(journal)? {
            let game = game?;
            if !present.contains(&self.writer.short_id(&game)) && present.insert(self.writer.id(&game)) {
                self.append::<G>(&game)?;
            }
        }
        Ok(())
    }

    /// Writes the rest of the game that begins with `tail`, if the journal has it.
    fn complete<G: Game>(
        &mut self,
        journal: &Path,
        present: &mut HashSet<String>,
        tail: &[u8],
    ) -> Result<(), PgnFileError> {
        for game in JournalReader::open(journal)? {
            let game = game?;
            let [id, short_id] = [self.writer.id(&game), self.writer.short_id(&game)];
            if present.contains(&id) || present.contains(&short_id) {
                continue;
            }
            let text = self.writer.write::<G>(&game)?;
            let short_text = text.replacen(&id, &short_id, 1);
            if let Some(rest) =
                [&text, &short_text].iter().find_map(|text| text.as_bytes().strip_prefix(tail))
            {
                present.insert(id);
                return self.file.append(rest).map_err(|error| self.fault(error));
            }
        }
        Ok(())
    }

    /// The identities of the whole games in the file, and whatever follows the last of them.
    fn survey(&self) -> io::Result<(HashSet<String>, Vec<u8>)> {
        let (mut present, mut tail, mut id) = (HashSet::new(), Vec::new(), None);
        if self.file.size()? == 0 {
            return Ok((present, tail));
        }
        let (mut source, mut line) = (BufReader::new(self.file.reader()?), Vec::new());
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
        let Some(offset) = self.file.size()?.checked_sub(2) else { return Ok(b"") };
        let (mut reader, mut end) = (self.file.reader()?, [0; 2]);
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_exact(&mut end)?;
        Ok(&b"\n\n"[end.iter().rev().take_while(|&&byte| byte == b'\n').count()..])
    }

    fn fault(&self, error: io::Error) -> PgnFileError {
        self.output.error(error).into()
    }
}
