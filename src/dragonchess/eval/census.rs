//! A rough count of the armies, which tells when a King is hunted.

use crate::dragonchess::piece::Class;
use crate::dragonchess::tactics::worth;
use crate::dragonchess::{Change, Piece};
use crate::game::Side;

/// The least lead of a hunter, in centipawns: more than any one minor officer.
const HUNTERS_LEAD: i32 = 700;

/// Follows the position move by move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// By side, with the King.
    pub pieces: [i32; 2],
    /// By side, the pieces that are neither pawns nor the King.
    pub officers: [i32; 2],
    /// Gold's worth less Scarlet's.
    lead: i32,
}

impl Census {
    #[inline(always)]
    pub fn record(&mut self, change: Change, Piece { side, kind }: Piece) {
        let step = if change == Change::Added { 1 } else { -1 };
        self.pieces[side] += step;
        self.officers[side] += step * i32::from(kind.class() != Class::Pawn);
        self.lead += step * side.sign() * worth(kind);
    }

    /// Whether a King has no officer against some, or one against three, and the enemy has the
    /// means to mate: a clear lead, and at least two pieces beside its own King.
    #[inline(always)]
    pub fn is_hunted(&self, side: Side) -> bool {
        self.officers[side] <= 1
            && 2 * self.officers[side] < self.officers[!side]
            && self.pieces[!side] > 2
            && -side.sign() * self.lead >= HUNTERS_LEAD
    }
}
