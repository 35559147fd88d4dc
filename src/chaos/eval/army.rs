//! One pass over a side's pieces, and the terms that follow from where they reach.

use super::{Taper, tables};
use crate::chaos::board::Board;
use crate::chaos::square::{Bitboard, FILE_A, ahead, beside, count, rank, squares};
use crate::chaos::{Kind, Square, attacks};
use crate::game::Side;

const BISHOP_PAIR: Taper = Taper(25, 55);
/// For a Rook on a file without pawns of its own side, and again without any.
const OPEN_FILE: [Taper; 2] = [Taper(14, 8), Taper(20, 0)];
/// For a Knight on a guarded square that no enemy pawn can ever attack.
const OUTPOST: Taper = Taper(24, 16);
const THREAT_BY_PAWN: Taper = Taper(50, 38);
const THREAT_BY_LESSER_PIECE: Taper = Taper(36, 26);
const HANGING: Taper = Taper(16, 22);

/// What is known of one side.
pub struct Army {
    pub side: Side,
    pub king: Square,
    /// The squares that each kind attacks.
    pub reach: [Bitboard; Kind::COUNT],
    /// The squares that any piece attacks.
    pub covered: Bitboard,
    /// The squares that two or more attack.
    pub covered_twice: Bitboard,
    /// How hard the pieces bear on the squares around the enemy King.
    pub pressure: i32,
    pub phase: i32,
    pub material: Taper,
    pub placement: Taper,
    pub activity: Taper,
}

impl Army {
    #[inline(always)]
    pub fn survey(board: &Board, side: Side, kings: [Square; 2], values: &[Taper; Kind::COUNT]) -> Self {
        let (pawns, enemy_pawns) = (board.pieces(side, Kind::Pawn), board.pieces(!side, Kind::Pawn));
        let (by_pawns, by_king) = (attacks::of_pawns(side, pawns), attacks::within(1, kings[side]));
        let mut army = Self {
            side,
            king: kings[side],
            reach: [0; Kind::COUNT],
            covered: by_pawns | by_king,
            covered_twice: by_pawns & by_king,
            pressure: 0,
            phase: 0,
            material: values[Kind::Pawn as usize] * count(pawns),
            placement: tables::placement(side, Kind::King, kings[side]),
            activity: BISHOP_PAIR * i32::from(count(board.pieces(side, Kind::Bishop)) > 1),
        };
        army.reach[Kind::Pawn as usize] = by_pawns;
        for square in squares(pawns) {
            army.placement += tables::placement(side, Kind::Pawn, square);
        }

        let free = !(pawns | kings[side].bit() | attacks::of_pawns(!side, enemy_pawns));
        let zone = attacks::within(1, kings[!side]);
        // The loop is unrolled, so that each kind gets code of its own.
        macro_rules! add {
            ($($kind:ident),*) => {$(
                for square in squares(board.pieces(side, Kind::$kind)) {
                    army.material += values[Kind::$kind as usize];
                    army.add(Kind::$kind, square, board.occupied(), free, zone);
                }
            )*};
        }
        add!(Knight, Bishop, Rook, Queen, Head, Bomber, Hydra, Necromancer, Assassin, Phylactery);

        for rook in squares(board.pieces(side, Kind::Rook)) {
            let file = FILE_A << rook.file();
            army.activity += OPEN_FILE[0] * i32::from(file & pawns == 0)
                + OPEN_FILE[1] * i32::from(file & (pawns | enemy_pawns) == 0);
        }
        let outposts =
            (rank(side, 3) | rank(side, 4) | rank(side, 5)) & by_pawns & !beside(ahead(!side, enemy_pawns));
        army.activity += OUTPOST * count(outposts & board.pieces(side, Kind::Knight));
        army
    }

    #[inline(always)]
    fn add(&mut self, kind: Kind, square: Square, occupied: Bitboard, free: Bitboard, zone: Bitboard) {
        let (phase, menace) = match kind {
            Kind::Knight => (1, 14),
            Kind::Bishop | Kind::Necromancer | Kind::Hydra => (1, 10),
            Kind::Rook => (2, 12),
            Kind::Queen | Kind::Assassin => (4, 16),
            _ => (0, 6),
        };
        let reach = attacks::of(self.side, kind, square, occupied);
        self.reach[kind as usize] |= reach;
        self.covered_twice |= self.covered & reach;
        self.covered |= reach;
        self.phase += phase;
        self.pressure += menace * i32::from(reach & zone != 0) + 5 * count(reach & zone);
        self.placement += tables::placement(self.side, kind, square);
        self.activity += tables::mobility(kind, count(reach & free));
    }

    /// For the enemy pieces that a lesser one attacks, or that nothing defends.
    #[inline(always)]
    pub fn threats(&self, board: &Board, enemy: &Self) -> Taper {
        let (reach, prey) = (|kind| self.reach[kind as usize], |kind| board.pieces(enemy.side, kind));
        let greatest = prey(Kind::Queen) | prey(Kind::Assassin);
        let outranked = (reach(Kind::Knight) | reach(Kind::Bishop)) & (prey(Kind::Rook) | greatest)
            | (reach(Kind::Rook) | reach(Kind::Hydra) | reach(Kind::Necromancer)) & greatest;
        let hanging = board.of_side(enemy.side) & !enemy.king.bit() & self.covered & !enemy.covered;
        THREAT_BY_PAWN * count(reach(Kind::Pawn) & board.officers(enemy.side) & !prey(Kind::Bomber))
            + THREAT_BY_LESSER_PIECE * count(outranked)
            + HANGING * count(hanging)
    }
}
