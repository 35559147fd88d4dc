//! The terms that follow the position move by move: what is on the board, and where.

use super::{Census, tables};
use crate::dragonchess::{Change, Kind, Piece, Square};
use crate::game::Side;

/// Parts of a centipawn in a weighted piece value.
pub const PRECISION: f64 = 1024.0;

const PAWN_SURPLUS: i32 = 10;
/// Two Thieves cover both colours, like two bishops.
const THIEF_PAIR: i32 = 40;
/// Two Oliphants or two Unicorns partly do the same job.
const REDUNDANT_PAIR: i32 = -12;
/// For each officer that a side has gained by giving up pawns.
const OFFICER_FOR_PAWNS: i32 = 25;

/// The value of the piece's counterpart in chess, as the paper assigns them.
pub const fn transferred_value(kind: Kind) -> i32 {
    match kind {
        Kind::Sylph | Kind::Warrior | Kind::Dwarf => 100,
        Kind::Griffon | Kind::Unicorn | Kind::Basilisk => 320,
        Kind::Cleric | Kind::Mage | Kind::Elemental => 330,
        Kind::Oliphant | Kind::Hero | Kind::Thief | Kind::Paladin => 500,
        Kind::Dragon => 900,
        Kind::King => 0,
    }
}

/// Running sums, Gold's less Scarlet's, and counts of the pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub(super) material: i32,
    pub(super) piece_square: i32,
    pub(super) dragon_center: i32,
    pub(super) census: Census,
    /// By side and kind.
    counts: [[i8; Kind::COUNT]; 2],
}

impl Tally {
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        change: Change,
        piece: Piece,
        square: Square,
        values: &[i32; Kind::COUNT],
    ) {
        let step = if change == Change::Added { 1 } else { -1 };
        let sign = i32::from(step) * piece.side.sign();
        self.material += sign * values[piece.kind as usize];
        self.piece_square += sign * tables::piece_square(piece, square.cell());
        if piece.kind == Kind::Dragon {
            self.dragon_center += sign * tables::dragon_center(square.cell());
        }
        self.counts[piece.side][piece.kind as usize] += step;
        self.census.record(change, piece);
    }

    #[inline(always)]
    fn count(&self, side: Side, kind: Kind) -> i32 {
        self.counts[side][kind as usize].into()
    }

    #[inline(always)]
    fn pawns(&self, side: Side) -> i32 {
        self.count(side, Kind::Sylph) + self.count(side, Kind::Warrior) + self.count(side, Kind::Dwarf)
    }

    #[inline(always)]
    pub(super) fn pawn_count(&self) -> i32 {
        PAWN_SURPLUS * (self.pawns(Side::White) - self.pawns(Side::Black))
    }

    #[inline(always)]
    pub(super) fn imbalance(&self) -> i32 {
        let score = |side: Side| {
            let pair = |kind| i32::from(self.count(side, kind) >= 2);
            let officers_gained = self.census.officers[side] - self.census.officers[!side];
            let pawns_given = self.pawns(!side) - self.pawns(side);
            THIEF_PAIR * pair(Kind::Thief)
                + REDUNDANT_PAIR * (pair(Kind::Oliphant) + pair(Kind::Unicorn))
                + OFFICER_FOR_PAWNS * officers_gained.min(pawns_given).max(0)
        };
        score(Side::White) - score(Side::Black)
    }
}
