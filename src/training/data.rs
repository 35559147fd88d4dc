//! The file of self-play games, at four bytes a position. `docs/network.md` has the layout.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use nom::bytes::complete::take;
use nom::multi::length_count;
use nom::number::complete::{le_i8, le_u8, le_u16, le_u32, le_u64};
use nom::{IResult, Parser};
use thiserror::Error;

use crate::game::PackedMove;

const MAGIC: &[u8] = b"DFSP";
const VERSION: u32 = 1;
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
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a file of self-play games")]
    Foreign,
    #[error("it has version {0} of the format, and this program reads version {VERSION}")]
    Version(u32),
    #[error("the game at byte {0} is damaged; cutting the file to that size keeps those before it")]
    Damaged(usize),
    #[error("its games were played with another {0}; name a new file")]
    OtherRun(&'static str),
    #[error("another process is writing to it")]
    Locked,
}

impl Fault {
    pub fn at(self, path: &Path) -> DataError {
        DataError { path: path.to_owned(), fault: self }
    }
}

/// All that decides the games of a file, besides their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Header {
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
    pub fn new(played: PackedMove, score: i32) -> Self {
        Self(played.0 | (score.clamp(-MAX_SCORE, MAX_SCORE) << PackedMove::BITS) as u32)
    }

    pub fn played(self) -> PackedMove {
        PackedMove(self.0 % (1 << PackedMove::BITS))
    }

    pub fn score(self) -> i32 {
        self.0 as i32 >> PackedMove::BITS
    }
}

/// A game from the start position.
pub struct Record {
    pub number: u32,
    /// 1 if White won, −1 if Black did, and 0 for a draw.
    pub result: i8,
    /// How many of the plies were drawn at random, and have no score.
    pub opening: u8,
    pub plies: Vec<Ply>,
}

impl Record {
    /// The positions that have a score.
    pub fn positions(&self) -> u64 {
        self.plies.len().saturating_sub(self.opening.into()) as u64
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

    /// Whether this end of a file is a game whose writing was cut short, or the zeros that a crash
    /// leaves. A sound game further on shows that it is neither.
    fn is_torn(bytes: &[u8]) -> bool {
        let Some(&[low, high]) = bytes.get(6..8) else { return true };
        let plies = usize::from(u16::from_le_bytes([low, high]));
        let is_short = plies <= MAX_PLIES && bytes.len() < GAME_FRAME + size_of::<Ply>() * plies;
        let hides_game = || (0..bytes.len()).any(|start| Self::parse(&bytes[start..]).is_some());
        bytes.iter().all(|&byte| byte == 0) || (is_short && !hides_game())
    }
}

/// What a file holds.
pub struct Contents {
    pub header: Header,
    pub games: Vec<Record>,
    /// The length of the file without a torn last game.
    sound_bytes: usize,
}

impl Contents {
    /// Reads a file, which may still be growing.
    pub fn read(path: &Path) -> Result<Self, DataError> {
        File::open(path).map_err(Fault::from).and_then(|file| Self::of(&file)).map_err(|fault| fault.at(path))
    }

    fn of(mut file: &File) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes != MAGIC {
            return Err(Fault::Foreign);
        }
        file.read_to_end(&mut bytes)?;
        let parsed: IResult<_, _> = (take(MAGIC.len()), le_u32, le_u64, le_u32, le_u32).parse(&bytes[..]);
        let (mut rest, (_, version, seed, nodes, player)) = parsed.map_err(|_| Fault::Foreign)?;
        if version != VERSION {
            return Err(Fault::Version(version));
        }
        let mut games = Vec::new();
        while let Some((after, game)) = Record::parse(rest) {
            games.push(game);
            rest = after;
        }
        let sound_bytes = bytes.len() - rest.len();
        if !Record::is_torn(rest) {
            return Err(Fault::Damaged(sound_bytes));
        }
        Ok(Self { header: Header { seed, nodes, player }, games, sound_bytes })
    }
}

/// A file open for more games, which nobody else can write to meanwhile.
pub struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Begins a file, or resumes it and gives its games. A file that is refused stays as it was.
    pub fn open(path: &Path, header: Header) -> Result<(Self, Vec<Record>), DataError> {
        let (file, games) = resume(path, header).map_err(|fault| fault.at(path))?;
        Ok((Self { path: path.to_owned(), file }, games))
    }

    pub fn append(&mut self, game: &Record) -> Result<(), DataError> {
        self.file.write_all(&game.to_bytes()).map_err(|error| Fault::from(error).at(&self.path))
    }
}

fn resume(path: &Path, header: Header) -> Result<(File, Vec<Record>), Fault> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Fault::Locked,
        TryLockError::Error(error) => error.into(),
    })?;
    let Header { seed, nodes, player } = header;
    if file.metadata()?.len() == 0 {
        let fields =
            [MAGIC, &VERSION.to_le_bytes(), &seed.to_le_bytes(), &nodes.to_le_bytes(), &player.to_le_bytes()];
        file.write_all(&fields.concat())?;
        return Ok((file, Vec::new()));
    }
    let Contents { header: stored, games, sound_bytes } = Contents::of(&file)?;
    let changes = [
        (stored.seed != seed, "seed"),
        (stored.nodes != nodes, "-nodes"),
        (stored.player != player, "evaluation"),
    ];
    if let Some((_, setting)) = changes.into_iter().find(|&(differs, _)| differs) {
        return Err(Fault::OtherRun(setting));
    }
    file.set_len(sound_bytes as u64)?;
    Ok((file, games))
}
