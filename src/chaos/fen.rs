//! Reading and writing FEN, and drawing a position.

use std::fmt;

use super::board::Board;
use super::square::{Bitboard, END_RANKS, count, forward, rank};
use super::{Kind, Piece, Position, Square};
use crate::game::Side;

/// Each letter of the castling field, with the square of its Rook.
const CASTLINGS: [(char, Square); 4] =
    [('K', Square::new(7, 0)), ('Q', Square::new(0, 0)), ('k', Square::new(7, 7)), ('q', Square::new(0, 7))];

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum FenError {
    #[error("the board needs 8 ranks joined by '/', not {0}")]
    RankCount(usize),
    #[error("rank {rank}, '{text}', does not describe 8 squares")]
    RankWidth { rank: usize, text: String },
    #[error("'{0}' is not the letter of a piece")]
    UnknownPiece(char),
    #[error("the {field} is {wanted}, not '{text}'")]
    Field { field: &'static str, wanted: &'static str, text: String },
    #[error("'{0}' follows the sixth and last field")]
    ExtraField(String),
    #[error("{side} has {count} Kings, not one")]
    KingCount { side: Side, count: i32 },
    #[error("the pawn on {0} stands on the first or last rank")]
    PawnOnEndRank(Square),
    #[error("no pawn has just passed {0}")]
    EnPassant(Square),
    #[error("{0} is in check but not to move")]
    WaitingSideInCheck(Side),
}

/// The fields after the side to move may be left out. A right to castle that the board rules out is
/// dropped, as chess engines drop it: editors often leave `KQkq` standing.
pub fn read(fen: &str) -> Result<Position, FenError> {
    let mut fields = fen.split_whitespace();
    let [board, turn, castling, passed, ply_clock, move_number] =
        ["", "", "-", "-", "0", "1"].map(|default| fields.next().unwrap_or(default));
    let wrong = |field, wanted, text: &str| FenError::Field { field, wanted, text: text.into() };

    let board = read_board(board)?;
    let turn = match turn {
        "w" | "W" => Side::White,
        "b" | "B" => Side::Black,
        _ => return Err(wrong("side to move", "w or b", turn)),
    };
    let rooks = castling.chars().try_fold(0, |rooks, letter| Some(rooks | castling_rook(letter)?.bit()));
    let rooks = or_dash(castling, rooks)
        .ok_or_else(|| wrong("castling field", "'-' or of KQkq or HAha", castling))?;
    let passed = or_dash(passed, Square::parse(passed).map(Square::bit))
        .ok_or_else(|| wrong("en passant field", "'-' or a square", passed))?;
    let counter =
        |name, text: &str| text.parse().map_err(|_| wrong(name, "a whole number from 0 to 65535", text));
    let counters: (u16, u16) = (counter("ply clock", ply_clock)?, counter("move number", move_number)?);
    if let Some(extra) = fields.next() {
        return Err(FenError::ExtraField(extra.into()));
    }

    validate(&board, turn, passed)?;
    let mut position = Position::new(board, turn, rooks, passed);
    (position.ply_clock, position.move_number) = (counters.0, counters.1.max(1));
    Ok(position)
}

/// The Rook that a letter of the castling field names, by its wing or by its file.
fn castling_rook(letter: char) -> Option<Square> {
    let by_file = "HAha".chars().zip(CASTLINGS).map(|(file, (_, rook))| (file, rook));
    CASTLINGS.into_iter().chain(by_file).find(|&(own, _)| own == letter).map(|(_, rook)| rook)
}

fn or_dash(text: &str, set: Option<Bitboard>) -> Option<Bitboard> {
    if text == "-" { Some(0) } else { set }
}

fn rights(rooks: Bitboard) -> impl Iterator<Item = char> {
    CASTLINGS.into_iter().filter(move |(_, rook)| rooks & rook.bit() != 0).map(|(letter, _)| letter)
}

fn read_board(text: &str) -> Result<Board, FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    let mut board = Board::EMPTY;
    for (rank, text) in text.rsplit('/').enumerate() {
        let mut file = 0;
        for letter in text.chars() {
            if let Some(gap) = letter.to_digit(10) {
                file += gap as usize;
                continue;
            }
            let Piece { side, kind } = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
            if file < 8 {
                board.put(side, kind, Square::new(file, rank));
            }
            file += 1;
        }
        if file != 8 {
            return Err(FenError::RankWidth { rank: rank + 1, text: text.into() });
        }
    }
    Ok(board)
}

fn validate(board: &Board, turn: Side, passed: Bitboard) -> Result<(), FenError> {
    for side in Side::BOTH {
        // The side to move may just have lost its King in a blast.
        let count = count(board.pieces(side, Kind::King));
        if count > 1 || (count == 0 && side != turn) {
            return Err(FenError::KingCount { side, count });
        }
    }
    if let Some(square) = Square::first(board.of_kind(Kind::Pawn) & END_RANKS) {
        return Err(FenError::PawnOnEndRank(square));
    }
    let behind_pawns = forward(turn, board.pieces(!turn, Kind::Pawn)) & rank(turn, 5);
    if let Some(square) = Square::first(passed & (board.occupied() | !behind_pawns)) {
        return Err(FenError::EnPassant(square));
    }
    if board.may_follow_move_of(!turn) { Ok(()) } else { Err(FenError::WaitingSideInCheck(!turn)) }
}

/// The letters of a rank, with a dot for an empty square.
fn row(position: &Position, rank: usize) -> [char; 8] {
    std::array::from_fn(|file| position.board.piece_on(Square::new(file, rank)).map_or('.', Piece::letter))
}

pub fn write(position: &Position) -> String {
    let shorten = |run: &[char]| if run[0] == '.' { char::from(b'0' + run.len() as u8) } else { run[0] };
    let write_rank = |rank| row(position, rank).chunk_by(|&a, &b| [a, b] == ['.'; 2]).map(shorten).collect();
    let ranks: Vec<String> = (0..8).rev().map(write_rank).collect();
    let castling =
        if position.castling == 0 { "-".into() } else { rights(position.castling).collect::<String>() };
    let passed = Square::first(position.en_passant).map_or("-".into(), |square| square.to_string());
    let Position { turn, ply_clock, move_number, .. } = *position;
    format!("{} {} {castling} {passed} {ply_clock} {move_number}", ranks.join("/"), ['w', 'b'][turn])
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            writeln!(formatter, "{} {}", rank + 1, row(self, rank).map(String::from).join(" "))?;
        }
        formatter.write_str("  a b c d e f g h")
    }
}
