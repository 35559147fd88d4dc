//! Dragonchess as planes and actions.

use std::sync::LazyLock;

use super::Either;
use super::encoding::{Encoding, Sight, Spatial, Stroke};
use super::playout::{AnyPlayout, Playout};
use crate::dragonchess::{Cell, Classical, Kind, Level, Move, Piece, Position, Square};
use crate::game::{Evaluator, Side};

const FROZEN: usize = 0;

static ENCODING: LazyLock<Encoding> = LazyLock::new(|| {
    let range = |kind, origin| Piece { side: Side::White, kind }.range(origin);
    let can_stand = |kind: usize, level: usize| {
        let mut squares = Square::all().filter(|square| square.level() == Level::ALL[level]);
        squares.any(|origin| range(Kind::ALL[kind], origin).next().is_some())
    };
    let from = |origin| {
        let targets = Kind::ALL.into_iter().flat_map(move |kind| range(kind, origin));
        targets.map(move |target| stroke(origin, target, false, Side::White))
    };
    Encoding::new::<Position>(can_stand, Square::all().flat_map(from).collect())
});

impl Spatial for Position {
    const KINDS: usize = Kind::COUNT;
    const MARKS: &'static [&'static str] = &["frozen"];
    const PROMOTIONS: &'static [char] = &['h'];

    fn letter(kind: usize) -> char {
        Kind::ALL[kind].letter()
    }

    #[inline]
    fn encoding() -> &'static Encoding {
        &ENCODING
    }

    #[inline]
    fn survey(&self, viewer: Side, mut visit: impl FnMut(Sight, usize)) {
        self.for_each_piece(
            #[inline(always)]
            |Piece { side, kind }, square| {
                visit(Sight::Piece(side, kind as usize), number(square, viewer));
                let above = Square::new(Level::Ground, square.cell());
                if kind == Kind::Basilisk && self.is_frozen(above) {
                    visit(Sight::Mark(FROZEN), number(above, viewer));
                }
            },
        );
    }

    #[inline]
    fn stroke(legal: Move, viewer: Side) -> Stroke {
        stroke(legal.origin(), legal.target(), legal.is_promotion(), viewer)
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        self.list_by_piece(moves);
    }

    fn nth_move(&self, index: usize) -> Option<Move> {
        self.nth_by_piece(index)
    }

    fn erase(playout: Playout<Self>) -> AnyPlayout {
        Either::Dragonchess(playout)
    }
}

#[inline(always)]
fn stroke(origin: Square, target: Square, promotes: bool, viewer: Side) -> Stroke {
    Stroke { promotion: promotes.into(), origin: number(origin, viewer), target: number(target, viewer) }
}

#[inline(always)]
fn number(square: Square, viewer: Side) -> usize {
    let row =
        square.level() as usize * usize::from(Cell::RANKS) + usize::from(square.cell().rank_for(viewer));
    row * usize::from(Cell::FILES) + usize::from(square.cell().file())
}

/// The eleven terms of the classical evaluation by name, for the side to move, with every weight at 100.
pub fn terms(position: &Position) -> Vec<(&'static str, f64)> {
    static UNWEIGHTED: LazyLock<Classical> = LazyLock::new(|| {
        let mut evaluator = Classical::default();
        (0..Classical::WEIGHTS.len()).for_each(|index| evaluator.set_weight(index, 100.0));
        evaluator
    });
    UNWEIGHTED.explain(position)
}
