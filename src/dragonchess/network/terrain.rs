//! What the policy can be told of a quiet move, and the number of each such fact.

use super::cover::Cover;
use super::inputs::bearings;
use super::situation::king_zone;
use crate::dragonchess::bitboard::{Bitboard, Stack};
use crate::dragonchess::squares::Squares;
use crate::dragonchess::{Cell, Kind, Level, MAX_PIECES, Move, Position, Square};
use crate::game::{Game, Side};

/// The facts of one move: six for its target, six for its origin, and its aims.
pub const FACTS: usize = 13;
/// How many facts there are in all.
pub const INPUTS: usize = AIMS + KINDS * 16 * MARKS;

// Each size is rounded up to a power of two, so that no index needs a check.
const KINDS: usize = Move::CLASSES / Square::SLOTS;
/// A bit each: attacked by a pawn or from afar, by a minor officer, by any piece; guarded once, and twice.
const MARKS: usize = 32;
const ATTACKED: u8 = 1 << 2;
/// How far the game has gone.
const PHASES: usize = 4;
/// Three degrees of danger to the King, and three to the officers.
const ALARMS: usize = 16;
/// Moves are judged by where they lie from the enemy King and Dragon, our King, and the last move.
const LANDMARKS: usize = 4;
/// The bearing to a landmark that is not there.
const NOWHERE: u8 = 127;

// The first fact of each family. Each end of a move has a kind on a square in each phase, a kind on a
// level at a bearing to each landmark, and a kind with the square's marks at each alarm.
const PLACES: usize = 0;
const BEARINGS: usize = PLACES + PHASES * Move::CLASSES;
const SURROUNDINGS: usize = BEARINGS + LANDMARKS * Move::CLASSES;
const FACTS_OF_AN_END: usize = SURROUNDINGS + ALARMS * KINDS * MARKS;
const AIMS: usize = 2 * FACTS_OF_AN_END;

/// What a position's squares hold in store for the pieces of the side to move.
pub struct Terrain {
    marks: [u8; Square::SLOTS],
    /// Where each kind would attack the King, a major officer, and another that it could win; and where
    /// it would guard an officer that hangs.
    aims: [ClassSet; 4],
    bearings: [[u8; Cell::SLOTS]; LANDMARKS],
    side: Side,
    phase: usize,
    alarm: usize,
}

impl Terrain {
    /// It is too large to be moved at no cost, so it is made first and then filled by [`Terrain::survey`].
    #[inline(always)]
    pub fn blank() -> Self {
        let (aims, bearings) = ([ClassSet::default(); _], [[NOWHERE; _]; _]);
        Self { marks: [0; _], aims, bearings, side: Side::White, phase: 0, alarm: 0 }
    }

    /// Fills a blank terrain from the position that `last_move` led to.
    pub fn survey(&mut self, position: &Position, last_move: Option<Move>) {
        self.side = position.side_to_move();
        with_widest!(S => self.survey_with::<S>(position, last_move));
    }

    #[inline(always)]
    fn survey_with<S: Squares>(&mut self, position: &Position, last_move: Option<Move>) {
        let (side, covers) = (self.side, Cover::<S>::of_both(position));
        let (own, enemy) = (&covers[side], &covers[!side]);
        self.marks = S::interleave([enemy.for_nothing(), enemy.by_minors, enemy.once, own.once, own.twice]);

        let dragons = (position.of_side(!side) & *position.of_kind(Kind::Dragon))[Level::Sky];
        let landmarks = [
            Some(position.king(!side).cell()),
            dragons.into_iter().next(),
            Some(position.king(side).cell()),
            last_move.map(|played| played.target().cell()),
        ];
        for (table, landmark) in self.bearings.iter_mut().zip(landmarks) {
            if let Some(cell) = landmark {
                *table = *bearings(side, cell);
            }
        }
        self.phase = ((2 * MAX_PIECES - position.occupied().count() as usize) / 8).min(PHASES - 1);

        let officers = !(position.pawns() | *position.of_kind(Kind::King));
        let (ours, majors) = (S::from(position.of_side(side) & officers), S::from(position.majors()));
        let hanging = ours & enemy.once & !own.once;
        let threatened = hanging | ours & (enemy.for_nothing() | enemy.by_minors & majors);
        let siege = (S::from(king_zone(position, side)) & enemy.once).size().div_ceil(2).min(2);
        self.alarm =
            4 * siege + usize::from(!threatened.is_empty()) + usize::from(!(threatened & majors).is_empty());

        let theirs = position.of_side(!side) & officers;
        self.take_aim(position, theirs, enemy.once.into(), hanging.into());
    }

    #[inline(always)]
    fn take_aim(&mut self, position: &Position, enemy_officers: Stack, defended: Stack, hanging: Stack) {
        let (side, aims) = (self.side, &mut self.aims);
        let (majors, minors) = (enemy_officers & position.majors(), enemy_officers & !position.majors());
        let targets = [position.king(!side).into(), majors, minors & !defended, hanging];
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
    }

    /// The facts of a quiet move.
    pub fn facts(&self, quiet: Move) -> [usize; FACTS] {
        let mut facts = self.departure(quiet.kind(), quiet.origin()).into_iter().chain(self.arrival(quiet));
        [(); FACTS].map(|()| facts.next().expect("the lengths add up"))
    }

    /// The facts of a move's origin.
    #[inline(always)]
    pub(super) fn departure(&self, kind: Kind, origin: Square) -> [usize; 6] {
        self.end(FACTS_OF_AN_END, kind as usize * Square::SLOTS + origin.index())
    }

    /// The facts of a move's target, and of its aims.
    #[inline(always)]
    pub(super) fn arrival(&self, quiet: Move) -> [usize; 7] {
        let class = quiet.class();
        let aims = self.aims.iter().fold(class / Square::SLOTS, |aims, set| 2 * aims + set.bit(class));
        let mut facts = [AIMS + aims * MARKS + self.marks_at(class); 7];
        facts[..6].copy_from_slice(&self.end(0, class));
        facts
    }

    /// `class` stands for a kind on a square.
    #[inline(always)]
    fn end(&self, first: usize, class: usize) -> [usize; 6] {
        // The last three bits are the rank, which Scarlet counts from the other edge.
        let place = self.phase % PHASES * Move::CLASSES + (class ^ (7 * self.side as usize));
        let surroundings =
            (self.alarm % ALARMS * KINDS + class / Square::SLOTS) * MARKS + self.marks_at(class);
        let bearing = |landmark: usize| {
            let table = class / Cell::SLOTS * LANDMARKS + landmark;
            first + BEARINGS + table * Cell::SLOTS + usize::from(self.bearings[landmark][class % Cell::SLOTS])
        };
        [
            first + PLACES + place,
            first + SURROUNDINGS + surroundings,
            bearing(0),
            bearing(1),
            bearing(2),
            bearing(3),
        ]
    }

    /// Whether the piece attacks the enemy King from its target.
    #[inline(always)]
    pub(super) fn checks(&self, quiet: Move) -> bool {
        self.aims[0].bit(quiet.class()) != 0
    }

    /// Whether no enemy attacks the target.
    #[inline(always)]
    pub(super) fn is_safe(&self, quiet: Move) -> bool {
        self.marks[quiet.class() % Square::SLOTS] & ATTACKED == 0
    }

    #[inline(always)]
    fn marks_at(&self, class: usize) -> usize {
        usize::from(self.marks[class % Square::SLOTS]) % MARKS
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
