//! Moves as text: UCI's `e2e4`, and standard algebraic notation.

use std::borrow::Cow;

use super::movegen::outcomes;
use super::square::{Bitboard, FILE_A, rank, squares};
use super::{Kind, Move, Position, Square};
use crate::game::{Game, Side};

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum MoveError {
    #[error("'{text}' is not a move such as e2e4, e7e8q or Nf3")]
    Malformed { text: String },
    #[error("'{text}' is illegal: no piece of {side} can move so")]
    OutOfReach { text: String, side: Side },
    #[error("'{text}' is illegal: it exposes the King to a check or a blast")]
    ExposesKing { text: String },
    #[error("'{text}' is ambiguous: it could be {first} or {second}")]
    Ambiguous { text: String, first: Move, second: Move },
}

/// What the text of a move says, in either notation.
struct Written {
    /// The squares from which the move could come.
    origins: Bitboard,
    target: Square,
    promotion: Option<Kind>,
}

impl Written {
    fn parse(position: &Position, text: &str) -> Option<Self> {
        let pieces = |kind| position.board.pieces(position.turn, kind);
        let castling = |file| {
            let [home, target] = [4, file].map(|file| Square::new(file, 0).seen_by(position.turn));
            Some(Self { origins: home.bit() & pieces(Kind::King), target, promotion: None })
        };
        let text = match text.trim_end_matches(['+', '#']) {
            "O-O" | "0-0" => return castling(6),
            "O-O-O" | "0-0-0" => return castling(2),
            text => text,
        };
        let promotion = Kind::from_letter(text.chars().last()?.to_ascii_uppercase());
        let text = text[..text.len() - usize::from(promotion.is_some())].trim_end_matches('=');
        let (text, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let kind = text.chars().next().and_then(Kind::from_letter);
        let origin = &text[usize::from(kind.is_some())..];
        let (origin, target) = (origin.strip_suffix(['x', '-']).unwrap_or(origin), Square::parse(target)?);
        let named = pieces(kind.unwrap_or(Kind::Pawn));
        let origins = match *origin.as_bytes() {
            [] if kind.is_none() => named & FILE_A << target.file(),
            [] => named,
            [file @ b'a'..=b'h'] => named & FILE_A << (file - b'a'),
            [digit @ b'1'..=b'8'] => named & rank(Side::White, (digit - b'1').into()),
            _ => Square::parse(origin)?.bit() & kind.map_or(!0, pieces),
        };
        Some(Self { origins, target, promotion })
    }

    /// The moves that fit, safe or not. A promotion that names no piece fits all four.
    fn candidates(&self, position: &Position) -> impl Iterator<Item = Move> {
        squares(self.origins).flat_map(move |origin| {
            let kinds = position.board.kind_on(origin).map_or(&[][..], |kind| outcomes(kind, self.target));
            (kinds.iter().filter_map(move |&becomes| position.candidate(origin, self.target, becomes)))
                .filter(|found| self.promotion.is_none() || found.promotion() == self.promotion)
        })
    }
}

pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let written =
        Written::parse(position, &plain(text)).ok_or_else(|| MoveError::Malformed { text: text.into() })?;
    let mut legal = written.candidates(position).filter(|&candidate| position.is_safe(candidate));
    Err(match (legal.next(), legal.next()) {
        (Some(only), None) => return Ok(only),
        (Some(first), Some(second)) => MoveError::Ambiguous { text: text.into(), first, second },
        _ if written.candidates(position).next().is_some() => MoveError::ExposesKing { text: text.into() },
        _ => MoveError::OutOfReach { text: text.into(), side: position.turn },
    })
}

/// The text with letters for the figurines of print, and hyphens for its dashes.
fn plain(text: &str) -> Cow<'_, str> {
    let letter = |sign: char| match "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|figurine| figurine == sign)
    {
        Some(place) => "KQRBN".chars().nth(place % 6),
        None => Some(if sign == '–' { '-' } else { sign }),
    };
    if text.is_ascii() { text.into() } else { text.chars().filter_map(letter).collect() }
}

pub fn write(position: &Position, legal: Move) -> String {
    let Move { origin, target, kind, .. } = legal;
    let mut text = if legal.is_castling() {
        String::from(if target.file() > origin.file() { "O-O" } else { "O-O-O" })
    } else {
        let letter = if kind == Kind::Pawn { String::new() } else { kind.letter().into() };
        let link = if legal.victim.is_some() { "x" } else { "" };
        format!("{letter}{}{link}{target}", distinction(position, legal))
    };
    text.extend(legal.promotion().into_iter().flat_map(|kind| ['=', kind.letter()]));
    let mut after = position.clone();
    after.make(legal);
    text.extend(after.in_check().then(|| if after.count_moves() == 0 { '#' } else { '+' }));
    text
}

/// As much of the origin as tells a move from those of like pieces to the same square.
fn distinction(position: &Position, legal: Move) -> String {
    let Move { origin, target, kind, .. } = legal;
    let origins = position.board.pieces(position.turn, kind) ^ origin.bit();
    let others = Written { origins, target, promotion: None };
    let rivals = others.candidates(position).filter(|&rival| position.is_safe(rival));
    let rivals = rivals.fold(0, |rivals, rival| rivals | rival.origin.bit());
    let part = match kind {
        Kind::Pawn => 0..usize::from(legal.victim.is_some()),
        _ if rivals == 0 => 0..0,
        _ if rivals & FILE_A << origin.file() == 0 => 0..1,
        _ if rivals & rank(Side::White, origin.rank()) == 0 => 1..2,
        _ => 0..2,
    };
    origin.to_string()[part].into()
}
