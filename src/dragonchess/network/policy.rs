//! The learned order of quiet moves. A position has about ninety, and a short search cannot try
//! enough of them to learn which matter. A move's score is a sum of weights, one for each of its facts.

use std::sync::{Arc, LazyLock};

use super::Network;
use super::cover::Cover;
use super::inputs::bearings;
use crate::dragonchess::bitboard::Bitboard;
use crate::dragonchess::squares::Squares;
use crate::dragonchess::{Cell, Kind, Level, Move, Position, Square};
use crate::game::{Game, Hint, Side};

/// The facts of one move.
pub const FACTS: usize = 6;
/// How many facts there are in all.
pub const INPUTS: usize = 2 * Move::CLASSES + 4 * KINDS * 256;
/// The kinds, rounded up so that an index needs no check.
const KINDS: usize = Move::CLASSES / Square::SLOTS;
/// What stands for 1 in a weight. A difference of 1 makes a move e times as likely to be the best.
const ONE: f32 = 256.0;

/// The weights, in whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::dragonchess) struct Policy(pub(super) Box<[i16; INPUTS]>);

impl Policy {
    pub(super) fn zero() -> Self {
        Self(vec![0; INPUTS].try_into().expect("the lengths are equal"))
    }

    pub(super) fn quantise(weights: &[f32]) -> Self {
        let mut policy = Self::zero();
        policy.0.iter_mut().zip(weights).for_each(|(word, weight)| *word = (weight * ONE).round() as i16);
        policy
    }

    pub(super) fn weights(&self) -> Vec<f32> {
        self.0.iter().map(|&word| f32::from(word) / ONE).collect()
    }

    /// That of the built-in network, which also serves the 25 weights and networks that have none.
    #[inline]
    pub fn built_in() -> &'static Self {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(Network::embedded);
        NETWORK.policy().expect("the built-in network has a policy")
    }

    #[inline(always)]
    pub fn hints(&self, position: &Position) -> impl Fn(Move) -> Hint {
        let terrain = Terrain::of(position);
        #[inline(always)]
        move |quiet| {
            let mut promise = 0;
            for fact in terrain.facts(quiet) {
                promise += i32::from(self.0[fact]);
            }
            let marks = terrain.marks(quiet.class());
            Hint { promise, checks: marks & CHECKS != 0, is_safe: marks & ATTACKED == 0 }
        }
    }
}

/// The marks of a square that the enemy attacks, and of one from which a piece would give check.
const ATTACKED: usize = 1 << 2;
const CHECKS: usize = 1 << 5;

/// What a position's squares hold in store for the pieces of the side to move.
pub struct Terrain {
    /// A bit each: attacked by a pawn or from afar, by a minor officer, by any piece; guarded
    /// once, and twice.
    marks: [u8; Square::SLOTS],
    /// Where each kind would attack the King, a major officer, and another that it could win.
    aims: [ClassSet; 3],
    bearings: &'static [u8; Cell::SLOTS],
    /// Turns Scarlet's ranks into Gold's.
    mirror: usize,
}

impl Terrain {
    /// Surveys a position.
    pub fn of(position: &Position) -> Self {
        with_widest!(S => Self::survey::<S>(position))
    }

    #[inline(always)]
    fn survey<S: Squares>(position: &Position) -> Self {
        let side = position.side_to_move();
        let cover = Side::in_turn(
            #[inline(always)]
            |side| {
                let mut cover = Cover::<S>::of_pawns(position.pawn_attacks(side).all().into());
                let lodged = S::lodge(&mut cover);
                position.for_each_reach(
                    side,
                    #[inline(always)]
                    |piece| lodged.add(&piece),
                );
                cover
            },
        );
        let (own, enemy) = (&cover[side], &cover[!side]);
        let marks = S::interleave([enemy.for_nothing(), enemy.by_minors, enemy.once, own.once, own.twice]);

        let officers = position.of_side(!side) & !position.pawns();
        let majors = officers & position.majors();
        let minors = officers & !majors & !*position.of_kind(Kind::King);
        let mut aims = [ClassSet::default(); 3];
        let targets = [position.king(!side).into(), majors, minors & !enemy.once.into()];
        for (aims, targets) in aims.iter_mut().zip(std::hint::black_box(&targets[..])) {
            for square in targets.squares() {
                position.for_each_attacking(
                    side,
                    square,
                    #[inline(always)]
                    |kind, level, cells| aims.add(kind, level, cells),
                );
            }
        }
        // Pawns and Dragons win even an officer that is defended, and a Basilisk freezes it.
        Position::for_each_raiding(
            side,
            minors,
            #[inline(always)]
            |kind, level, cells| aims[2].add(kind, level, cells),
        );
        aims[1].add(Kind::Basilisk, Level::Underworld, majors[Level::Ground]);
        aims[2].add(Kind::Basilisk, Level::Underworld, minors[Level::Ground]);

        Self { marks, aims, bearings: bearings(side, position.king(!side).cell()), mirror: [0, 7][side] }
    }

    /// The inputs that are on for a quiet move: for its target and for its origin, the square, its
    /// marks and its bearing to the enemy King, each together with the piece's kind.
    #[inline(always)]
    pub fn facts(&self, quiet: Move) -> [usize; FACTS] {
        let (target, origin) = (quiet.class(), quiet.class_of_return());
        let by_kind = |table: usize, fact: usize| {
            2 * Move::CLASSES + (table * KINDS + target / Square::SLOTS) * 256 + fact
        };
        let bearing = |class: usize| usize::from(self.bearings[class % Cell::SLOTS]);
        let is_aloft = |class: usize| !class & Cell::SLOTS;
        [
            target ^ self.mirror,
            Move::CLASSES + (origin ^ self.mirror),
            by_kind(0, self.marks(target)),
            by_kind(1, self.marks[origin % Square::SLOTS].into()),
            by_kind(2, bearing(target) | is_aloft(target)),
            by_kind(3, bearing(origin) | is_aloft(origin)),
        ]
    }

    /// The marks of a square for one kind of piece.
    #[inline(always)]
    fn marks(&self, class: usize) -> usize {
        let [king, major, minor] = &self.aims;
        usize::from(self.marks[class % Square::SLOTS])
            | king.bit(class) << 5
            | major.bit(class) << 6
            | minor.bit(class) << 7
    }
}

/// A set of squares for each kind, laid out so that a move's class is the place of its bit.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct ClassSet([[Bitboard; 4]; KINDS]);

impl ClassSet {
    #[inline(always)]
    fn add(&mut self, kind: Kind, level: Level, cells: Bitboard) {
        self.0[kind as usize][level as usize] |= cells;
    }

    #[inline(always)]
    fn bit(&self, class: usize) -> usize {
        let words: &[u32; Move::CLASSES / 32] = bytemuck::cast_ref(&self.0);
        (words[class / 32] >> (class % 32) & 1) as usize
    }
}
