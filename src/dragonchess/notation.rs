//! Moves as text, and the diagram of a position.

use std::fmt;

use super::piece::colour;
use super::{Cell, Kind, Level, Move, Piece, Position, Square, published};
use crate::game::{Game, Numbering};

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum MoveError {
    #[error("'{text}' is not a move, which is two squares such as 2g22g3")]
    Malformed { text: String },
    #[error("'{text}' is not a move such as 2g22g3, W2g3 or Wg3M")]
    Unreadable { text: String },
    #[error("'{text}' is illegal: no piece of {side} can move so")]
    NoSuchMove { text: String, side: &'static str },
    #[error("'{text}' is illegal: {side} has no piece on {origin}")]
    NoPiece { text: String, side: &'static str, origin: Square },
    #[error("'{text}' is illegal: the piece on {origin} is the {kind}")]
    OtherPiece { text: String, kind: Kind, origin: Square },
    #[error("'{text}' is illegal: the {kind} on {origin} is frozen")]
    Frozen { text: String, kind: Kind, origin: Square },
    #[error("'{text}' is illegal: the {kind} on {origin} cannot go to {target}")]
    OutOfReach { text: String, kind: Kind, origin: Square, target: Square },
    #[error("'{text}' is illegal: it leaves the King in check")]
    ExposesKing { text: String },
    #[error("'{text}' is illegal: it is not a promotion")]
    NotAPromotion { text: String },
}

/// What the text of a move says, in either notation.
struct Written {
    kind: Option<Kind>,
    origin: Square,
    target: Square,
    promotes: bool,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        let kind = text.chars().next().filter(char::is_ascii_alphabetic).and_then(Kind::from_letter);
        let (origin, rest) = text[usize::from(kind.is_some())..].split_at_checked(3)?;
        let (target, rest) = rest.strip_prefix(['-', 'x', 'X']).unwrap_or(rest).split_at_checked(3)?;
        let promotes = match rest.strip_suffix(['+', '#']).unwrap_or(rest) {
            "" => false,
            "h" | "H" | "=h" | "=H" => true,
            _ => return None,
        };
        Some(Self { kind, origin: origin.parse().ok()?, target: target.parse().ok()?, promotes })
    }
}

pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let Some(written @ Written { origin, target, .. }) = Written::parse(text) else {
        return Err(MoveError::Malformed { text: text.into() });
    };
    let side = position.side_to_move();
    let Some(Piece { kind, .. }) = position.piece_on(origin).filter(|piece| piece.side == side) else {
        return Err(MoveError::NoPiece { text: text.into(), side: colour(side), origin });
    };
    Err(match position.candidate(origin, target) {
        _ if written.kind.is_some_and(|named| named != kind) => {
            MoveError::OtherPiece { text: text.into(), kind, origin }
        }
        None if position.is_frozen(origin) => MoveError::Frozen { text: text.into(), kind, origin },
        None => MoveError::OutOfReach { text: text.into(), kind, origin, target },
        Some(found) if !position.is_safe(found) => MoveError::ExposesKing { text: text.into() },
        Some(found) if written.promotes && !found.is_promotion() => {
            MoveError::NotAPromotion { text: text.into() }
        }
        Some(legal) => return Ok(legal),
    })
}

pub fn fitting_moves(position: &Position, text: &str, numbering: Numbering) -> Result<Vec<Move>, MoveError> {
    // For a move in our own notation, the reason of a refusal is more exact.
    if numbering == Numbering::Upward && Written::parse(text).is_some() {
        return Ok(vec![parse_move(position, text)?]);
    }
    published::fitting(position, text, numbering)
}

pub fn readable(position: &Position, legal: Move, numbering: Numbering) -> String {
    let mut after = position.clone();
    after.make(legal);
    let link = if legal.victim().is_some() { 'x' } else { '-' };
    let promotion = if legal.is_promotion() { "=H" } else { "" };
    let mark = match after.in_check() {
        true if after.count_moves() == 0 => "#",
        true => "+",
        false => "",
    };
    let [origin, target] = [legal.origin(), legal.target()].map(|square| match numbering {
        Numbering::Upward => square,
        Numbering::Downward => Square::new(Level::ALL[2 - square.level() as usize], square.cell()),
    });
    format!("{}{origin}{link}{target}{promotion}{mark}", legal.kind().letter())
}

/// The three levels side by side, from the sky down.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LEVELS: [Level; 3] = [Level::Sky, Level::Ground, Level::Underworld];
        writeln!(formatter, "  {:27}{:27}1 underworld", "3 sky", "2 ground")?;
        for rank in (0..Cell::RANKS).rev() {
            let rows = LEVELS.map(|level| {
                let cells = (0..Cell::FILES).filter_map(|file| Cell::new(file, rank));
                let letters =
                    cells.map(|cell| self.piece_on(Square::new(level, cell)).map_or('.', Piece::letter));
                format!("{}{}", rank + 1, letters.flat_map(|letter| [' ', letter]).collect::<String>())
            });
            writeln!(formatter, "{}", rows.join("  "))?;
        }
        formatter.write_str(&["  a b c d e f g h i j k l"; 3].join("  "))
    }
}
