//! The squares that one side attacks, by the worth of the attacker.

use crate::dragonchess::bitboard::{Bitboard, Stack};
use crate::dragonchess::piece::Class;
use crate::dragonchess::reach::Reach;
use crate::dragonchess::squares::Squares;
use crate::dragonchess::{Kind, Level, Position};
use crate::game::Side;

#[derive(Clone, Copy)]
pub struct Cover<S> {
    pub by_pawns: S,
    pub by_minors: S,
    pub by_majors: S,
    /// By any piece, the King too; and by two or more, the pawns counting as one.
    pub once: S,
    pub twice: S,
    /// The ground that its Dragons strike.
    pub from_afar: Bitboard,
}

impl<S: Squares> Cover<S> {
    #[inline(always)]
    pub fn of_pawns(by_pawns: S) -> Self {
        let none = Stack::EMPTY.into();
        Self {
            by_pawns,
            by_minors: none,
            by_majors: none,
            once: by_pawns,
            twice: none,
            from_afar: Bitboard::EMPTY,
        }
    }

    /// By side.
    #[inline(always)]
    pub fn of_both(position: &Position) -> [Self; 2] {
        Side::in_turn(
            #[inline(always)]
            |side| {
                let mut cover = Self::of_pawns(position.pawn_attacks(side).all().into());
                let lodged = S::lodge(&mut cover);
                position.for_each_reach(
                    side,
                    #[inline(always)]
                    |piece| lodged.add(&piece),
                );
                cover
            },
        )
    }

    #[inline(always)]
    pub fn add(&mut self, piece: &Reach<S>) {
        match piece.kind.class() {
            Class::Minor => self.by_minors = self.by_minors | piece.attacks,
            Class::Major => self.by_majors = self.by_majors | piece.attacks,
            Class::Pawn => debug_assert_eq!(piece.kind, Kind::King),
        }
        self.twice = self.twice | self.once & piece.attacks;
        self.once = self.once | piece.attacks;
        self.from_afar |= piece.from_afar;
    }

    /// Where even a defended officer is lost: to a pawn, or to a Dragon from afar.
    #[inline(always)]
    pub fn for_nothing(&self) -> S {
        let mut struck = Stack::EMPTY;
        struck[Level::Ground] = self.from_afar;
        self.by_pawns | struck.into()
    }
}
