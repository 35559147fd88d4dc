//! A first opinion of quiet moves, from what each side attacks before they are played.

use super::bitboard::{Bitboard, Stack};
use super::movement::{Shapes, marches, ways};
use super::{Kind, Move, Position};
use crate::game::{Game, Hint};

/// The attacks that bear on the mover's quiet moves.
pub struct Outlook {
    /// By kind, the squares from which it would attack the enemy King.
    checks: [Stack; Kind::COUNT],
    /// By kind, the squares that a much cheaper enemy attacks, or a Dragon from afar.
    dangers: [Stack; 3],
}

/// Pawns, then minor officers, then the Mage, Paladin and Dragon.
#[inline(always)]
const fn tier(kind: Kind) -> usize {
    match kind {
        Kind::Sylph | Kind::Warrior | Kind::Dwarf | Kind::King => 0,
        Kind::Mage | Kind::Paladin | Kind::Dragon => 2,
        _ => 1,
    }
}

impl Outlook {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let side = position.side_to_move();
        let (enemy, king) = (position.forces(!side), position.king(!side));
        let (mut checks, mut attacks) = ([Stack::EMPTY; Kind::COUNT], [Stack::EMPTY; 2]);
        each_level!(TO, {
            if king.level() == TO {
                each_station!(KIND, FROM, {
                    const BACK: Shapes = ways(KIND, FROM, TO).captures.reversed();
                    if const { BACK.exist() } {
                        checks[KIND as usize][FROM] = BACK.reach(!side, king.cell(), FROM, &enemy.occupied);
                    }
                });
            }
        });
        each_station!(KIND, FROM, {
            let pieces: Bitboard = position.of_kind(KIND)[FROM] & enemy.active()[FROM];
            each_way!(KIND, FROM, TO, WAYS, {
                if const { marches(KIND, FROM) } {
                    attacks[0][TO] |= WAYS.captures.reach_together(!side, pieces);
                } else if const { tier(KIND) == 1 || matches!((KIND, TO), (Kind::Dragon, super::Level::Ground)) }
                {
                    for cell in pieces {
                        attacks[tier(KIND) % 2][TO] |= WAYS.captures.reach(!side, cell, TO, &enemy.occupied);
                    }
                }
            });
        });
        Self { checks, dangers: [Stack::EMPTY, attacks[0], attacks[0] | attacks[1]] }
    }

    #[inline(always)]
    pub fn hint(&self, quiet: Move) -> Hint {
        let danger = &self.dangers[tier(quiet.kind())];
        Hint {
            checks: self.checks[quiet.kind() as usize].contains(quiet.target()),
            leaves_danger: danger.contains(quiet.origin()),
            enters_danger: danger.contains(quiet.target()),
        }
    }
}
