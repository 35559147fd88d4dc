//! The fifteen kinds of piece.

use std::fmt;

use crate::game::Side;

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[repr(u8)]
pub enum Kind {
    Sylph,
    Griffon,
    Dragon,
    Oliphant,
    Unicorn,
    Hero,
    Thief,
    Cleric,
    Mage,
    Paladin,
    Warrior,
    Basilisk,
    Elemental,
    Dwarf,
    King,
}

impl Kind {
    /// The number of kinds.
    pub const COUNT: usize = 15;
    /// Every kind: the fourteen that have a weight, in the weights' order, and then the King.
    pub const ALL: [Self; Self::COUNT] = {
        use Kind::*;
        [
            Sylph, Griffon, Dragon, Oliphant, Unicorn, Hero, Thief, Cleric, Mage, Paladin, Warrior, Basilisk,
            Elemental, Dwarf, King,
        ]
    };

    /// The kind at this place in [`Kind::ALL`], or beyond that the King. A `match` or a lookup
    /// here would put a jump or a load into every use of a move.
    #[inline(always)]
    pub(super) const fn from_index(index: u8) -> Self {
        let index = if index < Self::King as u8 { index } else { Self::King as u8 };
        // SAFETY: the discriminants are the bytes from zero to the King's.
        unsafe { std::mem::transmute(index) }
    }

    /// The kind's upper-case letter.
    pub const fn letter(self) -> char {
        b"SGROUHTCMPWBEDK"[self as usize] as char
    }

    /// The kind that a letter of either case names.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// How much it is worth, roughly. The King counts with the pawns: it never enters danger.
    #[inline(always)]
    pub(super) const fn class(self) -> Class {
        match self {
            Self::Sylph | Self::Warrior | Self::Dwarf | Self::King => Class::Pawn,
            Self::Mage | Self::Paladin | Self::Dragon => Class::Major,
            _ => Class::Minor,
        }
    }

    /// Whether this is a Sylph, Warrior or Dwarf: the pawns of the three levels.
    #[inline(always)]
    pub const fn is_pawn(self) -> bool {
        matches!(self, Self::Sylph | Self::Warrior | Self::Dwarf)
    }
}

/// Kinds of about the same worth, the cheapest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Pawn,
    Minor,
    Major,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// What it is.
    pub kind: Kind,
}

impl Piece {
    /// The piece's letter in a FEN: upper case for Gold.
    pub const fn letter(self) -> char {
        match self.side {
            Side::White => self.kind.letter(),
            Side::Black => self.kind.letter().to_ascii_lowercase(),
        }
    }

    /// The piece that a letter of a FEN names.
    pub fn from_letter(letter: char) -> Option<Self> {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        Kind::from_letter(letter).map(|kind| Self { side, kind })
    }
}

/// Gygax's name for a side.
pub(super) fn colour(side: Side) -> &'static str {
    ["Gold", "Scarlet"][side]
}
