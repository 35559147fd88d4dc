//! The kinds of piece.

use crate::game::Side;

/// A kind of piece. Those that can capture come roughly in the order of what their loss costs,
/// which for a Hydra is its worth less two Heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "docs/chaos.md describes them")]
pub enum Kind {
    Pawn,
    Head,
    Bomber,
    Knight,
    Bishop,
    Hydra,
    Necromancer,
    Rook,
    Queen,
    Assassin,
    King,
    Phylactery,
}

impl Kind {
    pub(super) const COUNT: usize = 12;
    /// Every kind.
    pub const ALL: [Self; Self::COUNT] = {
        use Kind::*;
        [Pawn, Head, Bomber, Knight, Bishop, Hydra, Necromancer, Rook, Queen, Assassin, King, Phylactery]
    };
    pub(super) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    /// Its upper-case letter.
    pub const fn letter(self) -> char {
        b"PDXNBHMRQAKY"[self as usize] as char
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    /// Its value in centipawns for ordering and pruning, which does not follow the options. The
    /// tuner found those of the exotic pieces, and they are the options' defaults.
    #[inline(always)]
    pub(super) const fn worth(self) -> i32 {
        match self {
            Self::Pawn => 100,
            Self::Head => 154,
            Self::Bomber => 239,
            Self::Knight | Self::Bishop => 330,
            Self::Hydra => 703,
            Self::Necromancer => 458,
            Self::Rook => 520,
            Self::Queen => 1000,
            Self::Assassin => 2478,
            Self::King => 10_000,
            Self::Phylactery => 651,
        }
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// What it is.
    pub kind: Kind,
}

impl Piece {
    /// Its letter in FEN: upper case for White.
    pub(super) fn letter(self) -> char {
        [self.kind.letter(), self.kind.letter().to_ascii_lowercase()][self.side]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        let side = Side::BOTH[usize::from(letter.is_ascii_lowercase())];
        Some(Self { side, kind: Kind::from_letter(letter.to_ascii_uppercase())? })
    }
}
