//! Who attacks a square, in the position or in one that a move would lead to.

use super::bitboard::{Bitboard, Stack};
use super::geometry::{around, between};
use super::movement::{Shapes, could_attack, ways};
use super::{Cell, Kind, Level, Move, Position, Square};
use crate::cpu::accelerated;
use crate::game::{Game, Side};

/// The pieces of one side, and all that can hinder them. Edit a copy to ask "what if".
#[derive(Clone, Copy)]
pub struct Forces {
    pub side: Side,
    pub pieces: Stack,
    pub occupied: Stack,
    enemy_basilisks: Bitboard,
}

impl Forces {
    /// The pieces that are not frozen.
    #[inline(always)]
    pub fn active(&self) -> Stack {
        let mut active = self.pieces;
        active[Level::Ground] &= !self.enemy_basilisks;
        active
    }

    /// Whether a piece of this side would be frozen on `square`.
    #[inline(always)]
    pub fn would_freeze_on(&self, square: Square) -> bool {
        square.level() == Level::Ground && self.enemy_basilisks.contains(square.cell())
    }

    /// The forces if only the pieces on `squares` were left, of either side.
    #[inline(always)]
    pub fn among(self, squares: Stack) -> Self {
        let enemy_basilisks = self.enemy_basilisks & squares[Level::Underworld];
        Self { pieces: self.pieces & squares, occupied: self.occupied & squares, enemy_basilisks, ..self }
    }

    /// The forces after a move of the other side.
    #[inline(always)]
    pub fn after(mut self, enemy_move: Move) -> Self {
        let (origin, target) = (Stack::from(enemy_move.origin()), Stack::from(enemy_move.target()));
        self.pieces = self.pieces & !target;
        self.occupied = if enemy_move.is_from_afar() {
            self.occupied & !target
        } else {
            self.occupied & !origin | target
        };
        let lair = target[Level::Underworld].only_if(enemy_move.kind() == Kind::Basilisk);
        self.enemy_basilisks = self.enemy_basilisks & !origin[Level::Underworld] | lair;
        self
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn forces(&self, side: Side) -> Forces {
        let enemy_basilisks =
            self.of_kind(Kind::Basilisk)[Level::Underworld] & self.of_side(!side)[Level::Underworld];
        Forces { side, pieces: self.of_side(side), occupied: self.occupied(), enemy_basilisks }
    }

    /// Those of `forces` that could capture on `target`: each way of capturing, followed backwards.
    #[inline(always)]
    pub(super) fn attackers(&self, target: Square, forces: &Forces) -> Stack {
        let mut attackers = Stack::EMPTY;
        each_level!(TO, {
            if target.level() == TO {
                each_station!(KIND, FROM, {
                    const BACK: Shapes = ways(KIND, FROM, TO).captures.reversed();
                    if const { BACK.exist() } {
                        let origins = BACK.reach(!forces.side, target.cell(), FROM, &forces.occupied);
                        attackers[FROM] |= origins & self.of_kind(KIND)[FROM];
                    }
                });
            }
        });
        attackers & forces.active()
    }

    /// The pieces that attack the King of `side`.
    #[inline(always)]
    pub(super) fn checkers(&self, side: Side) -> Stack {
        self.attackers(self.king(side), &self.forces(!side))
    }

    /// Whether the move that was just made gave check. Most plainly do not, and skip the full test.
    #[inline(always)]
    pub(super) fn gave_check(&self, played: Move) -> bool {
        let side = self.side_to_move();
        let king = self.king(side);
        let vacated = if played.is_from_afar() { played.target() } else { played.origin() };
        let may_check = could_attack(played.resulting_kind(), played.target(), king)
            | self.may_uncover(vacated, side)
            | (played.victim() == Some(Kind::Basilisk));
        may_check
            && accelerated(
                #[inline(always)]
                || self.checkers(side).any(),
            )
    }

    /// Whether a piece that leaves `vacated` might open a way to the King of `side`.
    #[inline(always)]
    fn may_uncover(&self, vacated: Square, side: Side) -> bool {
        let king = self.king(side).cell();
        let (near, far) = (around(king), around(vacated.cell()));
        let of_kind = |kind| self.of_kind(kind)[Level::Ground];
        let (enemies, mages) = (self.of_side(!side), of_kind(Kind::Mage));
        let rooks = (of_kind(Kind::Oliphant) | mages) & enemies[Level::Ground];
        let bishops =
            (of_kind(Kind::Thief) | mages) & enemies[Level::Ground] | self.of_kind(Kind::Dragon)[Level::Sky];
        let sliders = rooks & (near.file & far.file | near.rank & far.rank)
            | bishops
                & (near.rising_diagonal & far.rising_diagonal | near.falling_diagonal & far.falling_diagonal);
        // The ways that are no slides are blocked in the King's column, or beside it in the underworld.
        let bends = near.orthogonal.only_if(vacated.level() == Level::Underworld) | king.into();
        (sliders | bends & vacated.cell().into()).any()
    }

    /// Whether a move that follows the pieces' patterns leaves the mover's King unattacked.
    #[inline]
    pub(super) fn is_safe(&self, candidate: Move) -> bool {
        let side = self.side_to_move();
        let king = if candidate.kind() == Kind::King { candidate.target() } else { self.king(side) };
        accelerated(
            #[inline(always)]
            || !self.attackers(king, &self.forces(!side).after(candidate)).any(),
        )
    }

    /// The pieces of a side, the King apart, that might uncover an attack on it. All others are free
    /// to move unless there is a check.
    #[inline(always)]
    pub(super) fn possibly_pinned(&self, side: Side) -> Stack {
        use Level::*;

        let (king, enemies) = (self.king(side), self.of_side(!side));
        let (here, near) = (Bitboard::from(king.cell()), around(king.cell()));
        let enemy = |kind, level| self.of_kind(kind)[level] & enemies[level];
        let diagonals = near.rising_diagonal | near.falling_diagonal;

        let mut shields = Stack::EMPTY;
        match king.level() {
            Ground => {
                let mages = enemy(Kind::Mage, Ground);
                let sliders = (enemy(Kind::Oliphant, Ground) | mages) & (near.file | near.rank)
                    | (enemy(Kind::Thief, Ground) | mages) & diagonals;
                shields[Ground] = lone_blockers(king.cell(), sliders, self.occupied()[Ground]);
                shields[Underworld] =
                    here.only_if((enemy(Kind::Elemental, Underworld) & near.orthogonal).any());
            }
            Sky => {
                shields[Sky] =
                    lone_blockers(king.cell(), enemy(Kind::Dragon, Sky) & diagonals, self.occupied()[Sky]);
                shields[Ground] = here;
            }
            Underworld => {
                shields[Underworld] = near.orthogonal;
                shields[Ground] = here;
            }
        }
        // A Basilisk's departure thaws its prisoner, and a Dragon can take an enemy shield from afar.
        shields[Underworld] |= self.of_kind(Kind::Basilisk)[Underworld] & enemies[Ground];
        let enemy_shields = shields[Ground] & enemies[Ground];
        shields[Sky] |= self.of_kind(Kind::Dragon)[Sky].only_if(enemy_shields.any());
        shields & self.of_side(side)
    }

    /// Holds every square on which a piece could capture or block whatever gives check.
    pub(super) fn check_answers(&self) -> Stack {
        let king = self.king(self.side_to_move());
        let checkers = self.checkers(self.side_to_move());
        // A way between levels bends in the column of the King or of the checker.
        let mut answers = Stack::columns(checkers.flattened() | king.cell().into());
        for checker in checkers[king.level()] {
            answers[king.level()] |= between(king.cell(), checker);
        }
        answers
    }
}

/// The pieces that stand alone between `king` and one of `sliders`.
#[inline(always)]
fn lone_blockers(king: Cell, sliders: Bitboard, occupied: Bitboard) -> Bitboard {
    let mut lone = Bitboard::EMPTY;
    for slider in sliders {
        let blockers = between(king, slider) & occupied;
        lone |= blockers.only_if(!blockers.has_several());
    }
    lone
}
