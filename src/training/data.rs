//! The file of self-play games, at four bytes a position. `docs/network.md` has the layout.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use nom::bytes::complete::tag;
use nom::multi::length_count;
use nom::number::complete::{le_i8, le_u8, le_u16, le_u32, le_u64};
use nom::{IResult, Parser};
use thiserror::Error;

use crate::dragonchess::{Move, Position};
use crate::game::{Game, PackedMove, Tactics};
use crate::host::append::AppendFile;
use crate::host::output::Output;

const MAGIC: &[u8] = b"DFSP";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 24;
/// The bytes of a game before its plies, and of the checksum after them.
const GAME_FRAME: usize = 12;

/// The most plies that a game has.
pub const MAX_PLIES: usize = 400;
/// The largest size of a score, which also stands for a mate.
pub const MAX_SCORE: i32 = (1 << (31 - PackedMove::BITS)) - 1;

/// A file of games that cannot be used.
#[derive(Debug, Error)]
#[error("{}: {fault}", path.display())]
pub struct DataError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a file of self-play games")]
    Foreign,
    #[error("it has version {0} of the format, and this program reads version {VERSION}")]
    Version(u32),
    #[error("the game at byte {0} is damaged; cutting the file to that size keeps those before it")]
    Damaged(u64),
    #[error("game {0} has an illegal move")]
    Illegal(u32),
    #[error("its games were played with another {0}; name a new file")]
    OtherRun(&'static str),
    #[error("another process is writing to it")]
    Locked,
}

impl Fault {
    fn at(self, path: &Path) -> DataError {
        DataError { path: path.to_owned(), fault: self }
    }
}

/// All that decides the games of a file, besides their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Header {
    /// The seed of the openings.
    pub seed: u64,
    /// The nodes for each move.
    pub nodes: u32,
    /// A fingerprint of the evaluation.
    pub player: u32,
}

/// A move, below the mover's score for the position before it.
#[derive(Clone, Copy)]
pub struct Ply(u32);

impl Ply {
    /// A score beyond [`MAX_SCORE`] counts as that.
    pub fn new(played: PackedMove, score: i32) -> Self {
        Self(played.0 | (score.clamp(-MAX_SCORE, MAX_SCORE) << PackedMove::BITS) as u32)
    }

    fn played(self) -> PackedMove {
        PackedMove(self.0 % (1 << PackedMove::BITS))
    }

    /// In the evaluation's own centipawns.
    pub fn score(self) -> i32 {
        self.0 as i32 >> PackedMove::BITS
    }
}

/// A game from the start position.
pub struct Record {
    /// Its place in its run, from 0.
    pub number: u32,
    /// 1 if White won, −1 if Black did, and 0 for a draw.
    pub result: i8,
    /// How many of the plies were drawn at random, and have no score.
    pub opening: u8,
    /// All of them, the random ones first.
    pub plies: Vec<Ply>,
}

impl Record {
    /// The positions that have a score.
    pub fn positions(&self) -> u64 {
        self.plies.len().saturating_sub(self.opening.into()) as u64
    }

    /// Visits each ply that has a score, with its index, the position before it and its move.
    /// Tells whether all the moves were legal; it stops at one that is not.
    pub fn replay(&self, mut visit: impl FnMut(usize, &Position, Move)) -> bool {
        static START: LazyLock<Position> = LazyLock::new(Position::start);
        let mut position = START.clone();
        self.plies.iter().enumerate().all(|(index, ply)| {
            let Some(played) = position.unpack(ply.played()) else { return false };
            if index >= self.opening.into() {
                visit(index, &position, played);
            }
            position.make(played);
            true
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend([self.result as u8, self.opening]);
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        bytes.extend(self.plies.iter().flat_map(|ply| ply.0.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a game whose checksum is right.
    fn parse(bytes: &[u8]) -> Option<(&[u8], Self)> {
        let parsed: IResult<_, _> =
            (le_u32, le_i8, le_u8, length_count(le_u16, le_u32.map(Ply)), le_u32).parse(bytes);
        let (rest, (number, result, opening, plies, checksum)) = parsed.ok()?;
        let is_sound = crc32fast::hash(&bytes[..bytes.len() - rest.len() - size_of::<u32>()]) == checksum;
        is_sound.then_some((rest, Self { number, result, opening, plies }))
    }

    fn stated_plies(bytes: &[u8]) -> Option<usize> {
        Some(u16::from_le_bytes(*bytes.get(6..)?.first_chunk()?).into())
    }

    /// Whether this end of a file is a game whose writing was cut short, or the zeros that a crash
    /// leaves. A sound game further on shows that it is neither.
    fn is_torn(bytes: &[u8]) -> bool {
        let Some(plies) = Self::stated_plies(bytes) else { return true };
        let is_short = plies <= MAX_PLIES && bytes.len() < GAME_FRAME + size_of::<Ply>() * plies;
        let hides_game = || (0..bytes.len()).any(|start| Self::parse(&bytes[start..]).is_some());
        bytes.iter().all(|&byte| byte == 0) || (is_short && !hides_game())
    }
}

/// The games of a file, one at a time. If the file is growing, they are those that it had when opened.
pub struct Reader {
    path: PathBuf,
    source: BufReader<File>,
    header: Header,
    /// Where the next game begins.
    offset: u64,
    end: u64,
}

impl Reader {
    /// Opens a file and reads its header.
    pub fn open(path: &Path) -> Result<Self, DataError> {
        let reader = File::open(path).map_err(Fault::from).and_then(|file| Self::of(path, file));
        reader.map_err(|fault| fault.at(path))
    }

    fn of(path: &Path, file: File) -> Result<Self, Fault> {
        let end = file.metadata()?.len();
        let (mut source, mut bytes) = (BufReader::new(file), Vec::new());
        source.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let parsed: IResult<_, _> = (tag(MAGIC), le_u32, le_u64, le_u32, le_u32).parse(&bytes[..]);
        let (_, (_, version, seed, nodes, player)) = parsed.map_err(|_| Fault::Foreign)?;
        if version != VERSION {
            return Err(Fault::Version(version));
        }
        let (header, offset) = (Header { seed, nodes, player }, HEADER_BYTES as u64);
        Ok(Self { path: path.to_owned(), source, header, offset, end })
    }

    /// What the games were played with.
    pub fn header(&self) -> Header {
        self.header
    }

    /// The byte at which the next game begins.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The game at an earlier [`Reader::offset`].
    pub fn game_at(&mut self, offset: u64) -> Result<Record, DataError> {
        self.offset = offset;
        let sought = self.source.seek(SeekFrom::Start(offset)).map_err(Fault::from);
        let game = sought.and_then(|_| self.read_game()?.ok_or(Fault::Damaged(offset)));
        game.map_err(|fault| fault.at(&self.path))
    }

    /// The error for a game of this file that fails [`Record::replay`].
    pub fn illegal(&self, game: &Record) -> DataError {
        Fault::Illegal(game.number).at(&self.path)
    }

    /// The next game; `None` at the end of the file, or at a torn last game.
    fn read_game(&mut self) -> Result<Option<Record>, Fault> {
        let (mut rest, mut bytes) = (self.source.by_ref().take(self.end - self.offset), Vec::new());
        rest.by_ref().take(GAME_FRAME as u64).read_to_end(&mut bytes)?;
        let length = Record::stated_plies(&bytes).unwrap_or(0) * size_of::<Ply>();
        rest.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        if let Some((_, game)) = Record::parse(&bytes) {
            self.offset += bytes.len() as u64;
            return Ok(Some(game));
        }
        rest.read_to_end(&mut bytes)?;
        self.end = self.offset;
        if Record::is_torn(&bytes) { Ok(None) } else { Err(Fault::Damaged(self.offset)) }
    }
}

impl Iterator for Reader {
    type Item = Result<Record, DataError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().map_err(|fault| fault.at(&self.path)).transpose()
    }
}

/// A file open for more games, which nobody else can write to meanwhile.
pub(super) struct Writer {
    path: PathBuf,
    file: AppendFile,
}

impl Writer {
    /// Begins a file, or resumes it and shows its games to `recall`. A file that is refused stays as it was.
    pub fn open(output: &Output, header: Header, recall: impl FnMut(Record)) -> Result<Self, DataError> {
        let path = output.path();
        let file = AppendFile::open_locked(path).map_err(|error| match error {
            TryLockError::WouldBlock => Fault::Locked.at(path),
            TryLockError::Error(error) => Fault::Io(error).at(path),
        })?;
        let mut writer = Self { path: path.to_owned(), file };
        writer.resume(header, recall).map_err(|fault| fault.at(path))?;
        Ok(writer)
    }

    pub fn append(&mut self, game: &Record) -> Result<(), DataError> {
        self.file.append(&game.to_bytes()).map_err(|error| Fault::from(error).at(&self.path))
    }

    fn resume(&mut self, header: Header, mut recall: impl FnMut(Record)) -> Result<(), Fault> {
        let Header { seed, nodes, player } = header;
        if self.file.size()? == 0 {
            let fields = [
                MAGIC,
                &VERSION.to_le_bytes(),
                &seed.to_le_bytes(),
                &nodes.to_le_bytes(),
                &player.to_le_bytes(),
            ];
            return Ok(self.file.append(&fields.concat())?);
        }
        let mut reader = Reader::of(&self.path, self.file.reader()?)?;
        let stored = reader.header;
        let changes = [
            (stored.seed != seed, "seed"),
            (stored.nodes != nodes, "-nodes"),
            (stored.player != player, "evaluation"),
        ];
        if let Some((_, setting)) = changes.into_iter().find(|&(differs, _)| differs) {
            return Err(Fault::OtherRun(setting));
        }
        while let Some(game) = reader.read_game()? {
            recall(game);
        }
        Ok(self.file.truncate(reader.offset)?)
    }
}
