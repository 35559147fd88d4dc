//! Where a side's pieces bear, for all that judges a position without listing its moves.

use super::bitboard::{Bitboard, Stack};
use super::movement::{Shapes, marches, ways};
use super::{Cell, Kind, Level, Position};
use crate::game::Side;

/// A piece that is no pawn and not frozen.
pub struct Reach {
    pub kind: Kind,
    pub level: Level,
    pub cell: Cell,
    /// The squares on which it could capture.
    pub attacks: Stack,
    /// Where it can move or capture, whatever becomes of its King.
    pub destinations: Stack,
}

/// The squares that a side's pawns attack.
#[derive(Default)]
pub struct PawnAttacks {
    /// From the same level.
    pub level: Stack,
    /// From above or below.
    pub vertical: Stack,
}

impl PawnAttacks {
    #[inline(always)]
    pub fn all(&self) -> Stack {
        self.level | self.vertical
    }
}

impl Position {
    /// Visits the officers and the King. Inlined, `visit` sees each kind and level as a constant.
    #[inline(always)]
    pub(super) fn for_each_reach(&self, side: Side, mut visit: impl FnMut(Reach)) {
        let forces = self.forces(side);
        let (active, occupied) = (forces.active(), forces.occupied);
        each_station!(KIND, FROM, {
            if const { !KIND.is_pawn() } {
                for cell in self.of_kind(KIND)[FROM] & active[FROM] {
                    let (mut attacks, mut destinations) = (Stack::EMPTY, Stack::EMPTY);
                    each_way!(KIND, FROM, TO, WAYS, {
                        attacks[TO] = WAYS.captures.reach(side, cell, TO, &occupied);
                        destinations[TO] = if const { WAYS.are_alike() } {
                            attacks[TO] & !forces.pieces[TO]
                        } else {
                            attacks[TO] & occupied[TO] & !forces.pieces[TO]
                                | WAYS.moves.reach(side, cell, TO, &occupied) & !occupied[TO]
                        };
                    });
                    visit(Reach { kind: KIND, level: FROM, cell, attacks, destinations });
                }
            }
        });
    }

    #[inline(always)]
    pub(super) fn pawn_attacks(&self, side: Side) -> PawnAttacks {
        let active = self.forces(side).active();
        let mut attacks = PawnAttacks::default();
        each_station!(KIND, FROM, {
            if const { marches(KIND, FROM) } {
                let pawns: Bitboard = self.of_kind(KIND)[FROM] & active[FROM];
                each_way!(KIND, FROM, TO, WAYS, {
                    let map = if TO == FROM { &mut attacks.level } else { &mut attacks.vertical };
                    map[TO] |= WAYS.captures.reach_together(side, pawns);
                });
            }
        });
        attacks
    }

    /// By kind, the squares from which a piece of `side` would attack the enemy King.
    #[inline(always)]
    pub(super) fn checking_squares(&self, side: Side) -> [Stack; Kind::COUNT] {
        let (king, occupied) = (self.king(!side), self.occupied());
        let mut squares = [Stack::EMPTY; Kind::COUNT];
        each_level!(TO, {
            if king.level() == TO {
                each_station!(KIND, FROM, {
                    const BACK: Shapes = ways(KIND, FROM, TO).captures.reversed();
                    if const { BACK.exist() } {
                        squares[KIND as usize][FROM] = BACK.reach(!side, king.cell(), FROM, &occupied);
                    }
                });
            }
        });
        squares
    }
}
