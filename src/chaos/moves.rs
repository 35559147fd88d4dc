//! A move.

use std::fmt;

use super::{Kind, Square};

/// A move that is legal in the position that gave it. `Display` writes it as UCI does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub struct Move {
    /// The square of the piece that moves; in castling, the King's.
    pub origin: Square,
    /// The square on which it lands.
    pub target: Square,
    /// Its kind before the move.
    pub kind: Kind,
    /// Its kind after the move, which differs in a promotion.
    pub becomes: Kind,
    /// The kind of the piece that is captured.
    pub victim: Option<Kind>,
    pub(super) is_en_passant: bool,
    /// The centipawns that the mover wins, with blasts, raised pawn and Heads.
    pub(super) swing: i16,
}

impl Move {
    /// What a pawn is promoted to.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        (self.becomes != self.kind).then_some(self.becomes)
    }

    #[inline(always)]
    pub(super) fn is_castling(self) -> bool {
        self.kind == Kind::King && self.origin.file().abs_diff(self.target.file()) == 2
    }

    /// Whether it is a capture that changes more than its own two squares would in chess.
    #[inline(always)]
    pub(super) fn has_effects(self) -> bool {
        self.victim.is_some_and(|victim| {
            matches!(victim, Kind::Bomber | Kind::Hydra)
                || self.kind == Kind::Necromancer
                || self.is_en_passant
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.origin, self.target)?;
        self.promotion().map_or(Ok(()), |kind| kind.letter().to_ascii_lowercase().fmt(formatter))
    }
}
