//! A first opinion of quiet moves, from what each side attacks before they are played.

use super::bitboard::Stack;
use super::piece::Class;
use super::{Kind, Level, Move, Position};
use crate::game::{Game, Hint};

/// The attacks that bear on the mover's quiet moves.
pub struct Outlook {
    /// By kind, the squares from which it would attack the enemy King.
    checks: [Stack; Kind::COUNT],
    /// By class, the squares that an enemy of a lower class attacks, or a Dragon from afar.
    dangers: [Stack; 3],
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
        Self { checks: position.checking_squares(side), dangers }
    }

    #[inline(always)]
    pub fn hint(&self, quiet: Move) -> Hint {
        let danger = &self.dangers[quiet.kind().class() as usize];
        Hint {
            checks: self.checks[quiet.kind() as usize].contains(quiet.target()),
            leaves_danger: danger.contains(quiet.origin()),
            enters_danger: danger.contains(quiet.target()),
        }
    }
}
