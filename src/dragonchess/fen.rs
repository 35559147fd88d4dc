//! Reading and writing FEN.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Cell, Level, Piece, Setup, SetupError, Square};
use crate::game::Side;

/// The position in which a game begins.
pub const START_FEN: &str = "2g3r3g1/s1s1s1s1s1s1/12/12/12/12/S1S1S1S1S1S1/2G3R3G1\
    |ouhtcmkpthuo/wwwwwwwwwwww/12/12/12/12/WWWWWWWWWWWW/OUHTCMKPTHUO\
    |2b3e3b1/1d1d1d1d1d1d/12/12/12/12/1D1D1D1D1D1D/2B3E3B1 w - - 0 1";

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum FenError {
    #[error("the board needs 3 levels joined by '|', not {0}")]
    LevelCount(usize),
    #[error("level {level} needs 8 ranks joined by '/', not {count}")]
    RankCount { level: u8, count: usize },
    #[error("rank {rank} of level {level}, '{text}', does not describe 12 squares")]
    RankWidth { level: u8, rank: u8, text: String },
    #[error("'{0}' is not the letter of a piece")]
    UnknownPiece(char),
    #[error("the side to move, w or b, is missing")]
    MissingSide,
    #[error("the side to move is w or b, not '{0}'")]
    UnknownSide(String),
    #[error("expected '-', as there is no castling or en passant, not '{0}'")]
    NotADash(String),
    #[error("the {name} is a whole number from 0 to {}, not '{text}'", u32::MAX)]
    Counter { name: &'static str, text: String },
    #[error("'{0}' follows the sixth and last field")]
    ExtraField(String),
    #[error(transparent)]
    Illegal(#[from] SetupError),
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        let mut fields = fen.split_whitespace();
        let pieces = parse_board(fields.next().unwrap_or_default())?;
        let side_to_move = match fields.next().ok_or(FenError::MissingSide)? {
            "w" | "g" | "W" | "G" => Side::White,
            "b" | "s" | "B" | "S" => Side::Black,
            other => return Err(FenError::UnknownSide(other.into())),
        };
        if let Some(other) = fields.by_ref().take(2).find(|&field| field != "-") {
            return Err(FenError::NotADash(other.into()));
        }
        let mut counter = |name, default| match fields.next() {
            Some(text) => text.parse().map_err(|_| FenError::Counter { name, text: text.into() }),
            None => Ok(default),
        };
        let (ply_clock, move_number) = (counter("ply clock", 0)?, counter("move number", 1)?.max(1));
        match fields.next() {
            Some(extra) => Err(FenError::ExtraField(extra.into())),
            None => Ok(Self { pieces, side_to_move, ply_clock, move_number }),
        }
    }
}

fn parse_board(board: &str) -> Result<Vec<(Piece, Square)>, FenError> {
    let count = board.split('|').count();
    if count != Level::ALL.len() {
        return Err(FenError::LevelCount(count));
    }
    let mut pieces = Vec::new();
    for (level, ranks) in Level::ALL.into_iter().rev().zip(board.split('|')) {
        let count = ranks.split('/').count();
        if count != usize::from(Cell::RANKS) {
            return Err(FenError::RankCount { level: level.number(), count });
        }
        for (rank, text) in (0..Cell::RANKS).rev().zip(ranks.split('/')) {
            parse_rank(level, rank, text, &mut pieces)?;
        }
    }
    Ok(pieces)
}

fn parse_rank(level: Level, rank: u8, text: &str, pieces: &mut Vec<(Piece, Square)>) -> Result<(), FenError> {
    let wrong_width = || FenError::RankWidth { level: level.number(), rank: rank + 1, text: text.into() };
    let (mut file, mut gap) = (0u8, 0u8);
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as u8);
            continue;
        }
        let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
        let cell = Cell::new(file.saturating_add(gap), rank).ok_or_else(wrong_width)?;
        pieces.push((piece, Square::new(level, cell)));
        (file, gap) = (cell.file() + 1, 0);
    }
    if file.saturating_add(gap) == Cell::FILES { Ok(()) } else { Err(wrong_width()) }
}

impl fmt::Display for Setup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = [[None; Cell::FILES as usize]; 3 * Cell::RANKS as usize];
        for &(piece, square) in &self.pieces {
            let row = square.level() as u8 * Cell::RANKS + square.cell().rank();
            rows[usize::from(row)][usize::from(square.cell().file())] = Some(piece);
        }
        for (index, row) in rows.iter().enumerate().rev() {
            for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(piece) => formatter.write_char(piece.letter())?,
                    None => write!(formatter, "{}", run.len())?,
                }
            }
            formatter.write_char(match index {
                0 => ' ',
                _ if index % usize::from(Cell::RANKS) == 0 => '|',
                _ => '/',
            })?;
        }
        write!(formatter, "{} - - {} {}", ['w', 'b'][self.side_to_move], self.ply_clock, self.move_number)
    }
}
