//! A move, and what it does to the board.

use std::fmt;

use super::{Kind, Level, Piece, Square};
use crate::game::Side;

/// A move that is legal in the position that gave it. `Display` writes it as the protocol does.
// From the low bits up: origin, target, the mover's kind, and the victim's kind plus one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

const KIND_SHIFT: u32 = 2 * Square::BITS;
const VICTIM_SHIFT: u32 = KIND_SHIFT + 4;

impl Move {
    pub(super) const CLASSES: usize = 1 << (VICTIM_SHIFT - Square::BITS);

    #[inline(always)]
    pub(super) const fn new(kind: Kind, origin: Square, target: Square, victim: Option<Kind>) -> Self {
        let victim = match victim {
            Some(victim) => victim as u32 + 1,
            None => 0,
        };
        let squares = origin.index() as u32 | (target.index() as u32) << Square::BITS;
        Self(squares | (kind as u32) << KIND_SHIFT | victim << VICTIM_SHIFT)
    }

    /// The square of the piece that moves.
    #[inline(always)]
    pub const fn origin(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    /// The square that is moved to or captured on.
    #[inline(always)]
    pub const fn target(self) -> Square {
        Square::from_index((self.0 >> Square::BITS) as usize)
    }

    /// The kind of the piece that moves.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind::from_index((self.0 >> KIND_SHIFT) as u8 % 16)
    }

    /// The kind of the piece that is captured.
    #[inline(always)]
    pub const fn victim(self) -> Option<Kind> {
        match self.0 >> VICTIM_SHIFT {
            0 => None,
            code => Some(Kind::from_index(code as u8 - 1)),
        }
    }

    /// Whether a Dragon captures without moving.
    #[inline(always)]
    pub const fn is_from_afar(self) -> bool {
        matches!((self.kind(), self.target().level()), (Kind::Dragon, Level::Ground))
    }

    /// Whether a Warrior reaches the last rank and becomes a Hero.
    #[inline(always)]
    pub const fn is_promotion(self) -> bool {
        matches!((self.kind(), self.target().cell().rank()), (Kind::Warrior, 0 | 7))
    }

    /// The mover's kind and the target as one number below [`Move::CLASSES`].
    #[inline(always)]
    pub(super) const fn class(self) -> usize {
        (self.0 >> Square::BITS) as usize % Self::CLASSES
    }

    /// The kind of the mover once it has moved.
    #[inline(always)]
    pub(super) const fn resulting_kind(self) -> Kind {
        if self.is_promotion() { Kind::Hero } else { self.kind() }
    }

    /// Tells what leaves and enters the board when `side` plays this move.
    #[inline(always)]
    pub(super) fn for_each_change(self, side: Side, mut visit: impl FnMut(Change, Piece, Square)) {
        if let Some(kind) = self.victim() {
            visit(Change::Removed, Piece { side: !side, kind }, self.target());
        }
        if !self.is_from_afar() {
            visit(Change::Removed, Piece { side, kind: self.kind() }, self.origin());
            visit(Change::Added, Piece { side, kind: self.resulting_kind() }, self.target());
        }
    }
}

/// What happens to a piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It arrives there.
    Added,
    /// It leaves or is captured.
    Removed,
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.origin().fmt(formatter)?;
        self.target().fmt(formatter)?;
        if self.is_promotion() { formatter.write_str("h") } else { Ok(()) }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
