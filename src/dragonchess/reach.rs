//! Where a side's pieces bear, for all that judges a position without listing its moves.

use super::bitboard::{Bitboard, Stack};
use super::movement::{Shapes, marches, spread, ways};
use super::squares::Squares;
use super::{Cell, Kind, Level, Position, Square};
use crate::game::Side;

/// A piece that is no pawn and not frozen.
pub struct Reach<S> {
    pub kind: Kind,
    pub level: Level,
    pub cell: Cell,
    /// The squares on which it could capture.
    pub attacks: S,
    /// Where it can move or capture, whatever becomes of its King.
    pub destinations: S,
    /// The ground that a Dragon strikes; for other pieces, nothing.
    pub from_afar: Bitboard,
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
    pub(super) fn for_each_reach<S: Squares>(&self, side: Side, mut visit: impl FnMut(Reach<S>)) {
        let forces = self.forces(side);
        let (active, occupied) = (forces.active(), forces.occupied);
        let (open, empty) = (!S::from(forces.pieces), !S::from(occupied));
        each_station!(KIND, FROM, {
            if const { !KIND.is_pawn() } {
                for cell in self.of_kind(KIND)[FROM] & active[FROM] {
                    let (mut captures, mut moves, mut are_alike) = (Stack::EMPTY, Stack::EMPTY, true);
                    each_way!(KIND, FROM, TO, WAYS, {
                        captures[TO] = WAYS.captures.reach(side, cell, TO, &occupied);
                        moves[TO] = WAYS.moves.reach(side, cell, TO, &occupied);
                        are_alike &= WAYS.are_alike();
                    });
                    let attacks = S::from(captures);
                    let destinations = if are_alike {
                        attacks & open
                    } else {
                        attacks & open & !empty | S::from(moves) & empty
                    };
                    let from_afar = captures[Level::Ground].only_if(KIND == Kind::Dragon);
                    visit(Reach { kind: KIND, level: FROM, cell, attacks, destinations, from_afar });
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
        let mut squares = [Stack::EMPTY; Kind::COUNT];
        self.for_each_attacking(
            side,
            self.king(!side),
            #[inline(always)]
            |kind, level, cells| squares[kind as usize][level] = cells,
        );
        squares
    }

    /// Visits, by kind and level, the cells from which a piece of `side` would attack `target`.
    #[inline(always)]
    pub(super) fn for_each_attacking(
        &self,
        side: Side,
        target: Square,
        mut visit: impl FnMut(Kind, Level, Bitboard),
    ) {
        let occupied = self.occupied();
        each_level!(TO, {
            if target.level() == TO {
                each_station!(KIND, FROM, {
                    const BACK: Shapes = ways(KIND, FROM, TO).captures.reversed();
                    if const { BACK.exist() } {
                        visit(KIND, FROM, BACK.reach(!side, target.cell(), FROM, &occupied));
                    }
                });
            }
        });
    }

    /// Visits the cells from which a pawn of `side` would attack one of `targets`, or a Dragon from afar.
    #[inline(always)]
    pub(super) fn for_each_raiding(side: Side, targets: Stack, mut visit: impl FnMut(Kind, Level, Bitboard)) {
        each_station!(KIND, FROM, {
            if const { marches(KIND, FROM) } {
                each_way!(KIND, FROM, TO, WAYS, {
                    visit(KIND, FROM, WAYS.captures.reach_together(!side, targets[TO]));
                });
            }
        });
        visit(Kind::Dragon, Level::Sky, targets[Level::Ground] | spread(targets[Level::Ground]));
    }
}
