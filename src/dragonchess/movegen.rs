//! Legal moves: listed, counted, or looked up one at a time.
//!
//! Most pieces cannot expose their King, so their moves pass untested and can be counted as sets.
//! The King, the pieces that may be pinned, and all pieces in check have each move tested.

use super::bitboard::{Bitboard, Stack};
use super::movement::{marches, ways};
use super::squares::Squares;
use super::{Cell, Kind, Level, Move, Position, Square};
use crate::cpu::accelerated;
use crate::game::{Game, Selection};

/// The squares that moves may go to.
#[derive(Clone, Copy)]
struct Targets {
    empty: Stack,
    /// Apart from `empty`, because a promotion is noisy without being a capture.
    empty_for_warriors: Bitboard,
    enemies: Stack,
}

impl Targets {
    #[inline(always)]
    fn of(position: &Position, selection: Selection) -> Self {
        let (empty, enemies) = (!position.occupied(), position.of_side(!position.side_to_move()));
        let (empty, empty_for_warriors, enemies) = match selection {
            Selection::All => (empty, empty[Level::Ground], enemies),
            Selection::Noisy => (Stack::EMPTY, empty[Level::Ground] & Bitboard::END_RANKS, enemies),
            Selection::Quiet => (empty, empty[Level::Ground] & !Bitboard::END_RANKS, Stack::EMPTY),
        };
        Self { empty, empty_for_warriors, enemies }
    }

    fn within(self, squares: Stack) -> Self {
        Self {
            empty: self.empty & squares,
            empty_for_warriors: self.empty_for_warriors & squares[Level::Ground],
            enemies: self.enemies & squares,
        }
    }

    #[inline(always)]
    fn empty_for(&self, kind: Kind, level: Level) -> Bitboard {
        if kind == Kind::Warrior { self.empty_for_warriors } else { self.empty[level] }
    }
}

/// Receives moves a set at a time.
trait Sink {
    /// Takes the moves to `cells`, of which `describe` builds the one to a given cell.
    fn take(&mut self, cells: Bitboard, describe: impl Fn(Cell) -> Move);
}

struct Counter<S: Squares>(S::Tally);

impl<S: Squares> Sink for Counter<S> {
    #[inline(always)]
    fn take(&mut self, cells: Bitboard, _: impl Fn(Cell) -> Move) {
        S::add_to(&mut self.0, cells);
    }
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn take(&mut self, cells: Bitboard, describe: impl Fn(Cell) -> Move) {
        for cell in cells {
            self.push(describe(cell));
        }
    }
}

/// Keeps the move that comes after so many others, and builds no other.
struct Nth {
    /// Wraps around once the move is found, and is then larger than any set.
    to_skip: usize,
    found: Option<Move>,
}

impl Sink for Nth {
    #[inline(always)]
    fn take(&mut self, cells: Bitboard, describe: impl Fn(Cell) -> Move) {
        let count = cells.count() as usize;
        if self.to_skip < count {
            self.found = cells.into_iter().nth(self.to_skip).map(describe);
        }
        self.to_skip = self.to_skip.wrapping_sub(count);
    }
}

/// Passes on only the moves that leave the King safe.
struct Tested<'a, S> {
    position: &'a Position,
    sink: &'a mut S,
}

impl<S: Sink> Sink for Tested<'_, S> {
    #[inline(always)]
    fn take(&mut self, cells: Bitboard, describe: impl Fn(Cell) -> Move) {
        for cell in cells {
            if self.position.is_safe(describe(cell)) {
                self.sink.take(cell.into(), &describe);
            }
        }
    }
}

impl Position {
    pub(super) fn list_legal(&self, selection: Selection, moves: &mut Vec<Move>) {
        if selection != Selection::Quiet {
            accelerated(
                #[inline(always)]
                || self.legal(Selection::Noisy, moves),
            );
        }
        if selection != Selection::Noisy {
            accelerated(
                #[inline(always)]
                || self.legal(Selection::Quiet, moves),
            );
        }
    }

    /// Appends every legal move, piece by piece. This takes one pass, where putting the noisy ones
    /// first takes two.
    pub fn list_by_piece(&self, moves: &mut Vec<Move>) {
        accelerated(
            #[inline(always)]
            || self.legal(Selection::All, moves),
        );
    }

    /// The move at this place in [`Position::list_by_piece`], found as fast as the moves are counted.
    pub fn nth_by_piece(&self, index: usize) -> Option<Move> {
        accelerated(
            #[inline(always)]
            || {
                let mut nth = Nth { to_skip: index, found: None };
                self.legal(Selection::All, &mut nth);
                nth.found
            },
        )
    }

    pub(super) fn count_legal(&self) -> usize {
        with_widest!(S => {
            let mut counter = Counter::<S>(Default::default());
            self.legal(Selection::All, &mut counter);
            S::total(counter.0)
        })
    }

    /// The move from `origin` to `target`, if the mover's piece there has it, be it safe or not.
    pub(super) fn candidate(&self, origin: Square, target: Square) -> Option<Move> {
        let forces = self.forces(self.side_to_move());
        let (kind, victim) = (self.kind_on(origin)?, self.kind_on(target));
        if !forces.active().contains(origin) || !target.is_on_board() || forces.pieces.contains(target) {
            return None;
        }
        let ways = ways(kind, origin.level(), target.level());
        let shapes = if victim.is_some() { ways.captures } else { ways.moves };
        let reached = shapes.reach(forces.side, origin.cell(), target.level(), &forces.occupied);
        reached.contains(target.cell()).then(|| Move::new(kind, origin, target, victim))
    }

    #[inline(always)]
    fn legal<S: Sink>(&self, selection: Selection, sink: &mut S) {
        let active = self.forces(self.side_to_move()).active();
        let targets = Targets::of(self, selection);
        if self.in_check() {
            // A Basilisk can also answer a check by freezing.
            let basilisks = *self.of_kind(Kind::Basilisk);
            self.tested_moves(active & basilisks, selection, None, sink);
            self.tested_moves(active & !basilisks, selection, Some(self.check_answers()), sink);
        } else {
            let pinned = self.possibly_pinned(self.side_to_move());
            self.candidates::<false>(active & !pinned, &targets, sink);
            if pinned.any() {
                self.tested_moves(active & pinned, selection, None, sink);
            }
        }
        self.candidates::<true>(active, &targets, &mut Tested { position: self, sink });
    }

    #[inline(never)]
    fn tested_moves(&self, movers: Stack, selection: Selection, within: Option<Stack>, sink: &mut impl Sink) {
        let targets = Targets::of(self, selection);
        let targets = within.map_or(targets, |squares| targets.within(squares));
        self.candidates::<false>(movers, &targets, &mut Tested { position: self, sink });
    }

    /// The moves of the King among `movers`, or else of all the others, whether safe or not.
    #[inline(always)]
    fn candidates<const KING: bool>(&self, movers: Stack, targets: &Targets, sink: &mut impl Sink) {
        let (side, occupied) = (self.side_to_move(), self.occupied());
        each_station!(KIND, FROM, {
            let pieces = self.of_kind(KIND)[FROM] & movers[FROM];
            if const { !KING && marches(KIND, FROM) } {
                each_way!(KIND, FROM, TO, WAYS, {
                    let origin = |target: Cell, step: i32| {
                        Square::new(
                            FROM,
                            Cell::from_index(target.index().wrapping_add_signed(-step as isize)),
                        )
                    };
                    WAYS.captures.for_each_step(
                        side,
                        pieces,
                        #[inline(always)]
                        |step, cells| {
                            sink.take(cells & targets.enemies[TO], |cell| {
                                self.capture(KIND, origin(cell, step), TO, cell)
                            });
                        },
                    );
                    WAYS.moves.for_each_step(
                        side,
                        pieces,
                        #[inline(always)]
                        |step, cells| {
                            sink.take(cells & targets.empty_for(KIND, TO), |cell| {
                                quiet(KIND, origin(cell, step), TO, cell)
                            });
                        },
                    );
                });
            } else if const { KING == matches!(KIND, Kind::King) } {
                for from in pieces {
                    let origin = Square::new(FROM, from);
                    each_way!(KIND, FROM, TO, WAYS, {
                        let captures = WAYS.captures.reach(side, from, TO, &occupied) & targets.enemies[TO];
                        sink.take(captures, |cell| self.capture(KIND, origin, TO, cell));
                        let moves = WAYS.moves.reach(side, from, TO, &occupied) & targets.empty[TO];
                        sink.take(moves, |cell| quiet(KIND, origin, TO, cell));
                    });
                }
            }
        });
    }

    #[inline(always)]
    fn capture(&self, kind: Kind, origin: Square, level: Level, cell: Cell) -> Move {
        let target = Square::new(level, cell);
        Move::new(kind, origin, target, self.kind_on(target))
    }
}

#[inline(always)]
fn quiet(kind: Kind, origin: Square, level: Level, cell: Cell) -> Move {
    Move::new(kind, origin, Square::new(level, cell), None)
}
