//! A first opinion of quiet moves, from what each side attacks before they are played.

use super::bitboard::{Bitboard, Stack};
use super::piece::Class;
use super::{Kind, Level, Move, Position, Square};
use crate::game::{Game, Hint};

/// The attacks that bear on the mover's quiet moves.
pub struct Outlook {
    /// Where each kind would attack the enemy King.
    checks: ClassSet,
    /// Where each kind is attacked by an enemy of a lower class, or by a Dragon from afar.
    dangers: ClassSet,
}

/// A set of squares for each kind, laid out so that a move's class is the place of its bit.
struct ClassSet([[Bitboard; 4]; Move::CLASSES / Square::SLOTS]);

impl ClassSet {
    #[inline(always)]
    fn new(squares: impl Fn(Kind) -> Stack) -> Self {
        let mut set = Self(Default::default());
        for kind in Kind::ALL {
            set.0[kind as usize][..3].copy_from_slice(&Level::ALL.map(|level| squares(kind)[level]));
        }
        set
    }

    #[inline(always)]
    fn contains(&self, class: usize) -> bool {
        let words: &[u32; Move::CLASSES / 32] = bytemuck::cast_ref(&self.0);
        words[class / 32] >> (class % 32) & 1 != 0
    }
}

impl Outlook {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let side = position.side_to_move();
        let (mut for_minors, mut by_minors) = (position.pawn_attacks(!side).all(), Stack::EMPTY);
        position.for_each_reach(
            !side,
            #[inline(always)]
            |piece| {
                if piece.kind == Kind::Dragon {
                    for_minors[Level::Ground] |= piece.attacks[Level::Ground];
                } else if piece.kind.class() == Class::Minor {
                    by_minors = by_minors | piece.attacks;
                }
            },
        );
        let dangers = [Stack::EMPTY, for_minors, for_minors | by_minors];
        let checks = position.checking_squares(side);
        Self {
            checks: ClassSet::new(
                #[inline(always)]
                |kind| checks[kind as usize],
            ),
            dangers: ClassSet::new(
                #[inline(always)]
                |kind| dangers[kind.class() as usize],
            ),
        }
    }

    #[inline(always)]
    pub fn hint(&self, quiet: Move) -> Hint {
        Hint {
            checks: self.checks.contains(quiet.class()),
            leaves_danger: self.dangers.contains(quiet.class_of_return()),
            enters_danger: self.dangers.contains(quiet.class()),
        }
    }
}
