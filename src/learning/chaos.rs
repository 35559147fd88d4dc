//! Chess and its exotic variants as planes and actions.

use std::sync::LazyLock;

use super::Either;
use super::encoding::{Encoding, Sight, Spatial, Stroke};
use super::playout::{AnyPlayout, Playout};
use crate::chaos::{Kind, Move, Position, Square};
use crate::game::Side;

const CASTLING: usize = 0;
const EN_PASSANT: usize = 1;
/// How far an Assassin strikes. Every other leap is shorter.
const LONGEST_LEAP: usize = 3;

static ENCODING: LazyLock<Encoding> = LazyLock::new(|| {
    let mut strokes = Vec::new();
    for origin in 0..Position::SQUARES {
        for target in (0..Position::SQUARES).filter(|&target| target != origin) {
            let (files, ranks) = ((origin % 8).abs_diff(target % 8), (origin / 8).abs_diff(target / 8));
            if files.max(ranks) <= LONGEST_LEAP || files.min(ranks) == 0 || files == ranks {
                strokes.push(Stroke { promotion: 0, origin, target });
            }
            if (origin / 8, target / 8) == (6, 7) && files <= 1 {
                let lesser = 2..=Position::PROMOTIONS.len();
                strokes.extend(lesser.map(|promotion| Stroke { promotion, origin, target }));
            }
        }
    }
    Encoding::new::<Position>(|_, _| true, strokes)
});

impl Spatial for Position {
    const KINDS: usize = Kind::ALL.len();
    const MARKS: &'static [&'static str] = &["castling", "en passant"];
    const PROMOTIONS: &'static [char] = &['q', 'n', 'b', 'r'];

    fn letter(kind: usize) -> char {
        Kind::ALL[kind].letter()
    }

    #[inline]
    fn encoding() -> &'static Encoding {
        &ENCODING
    }

    #[inline]
    fn survey(&self, viewer: Side, mut visit: impl FnMut(Sight, usize)) {
        let pieces =
            self.pieces().map(|(piece, square)| (Sight::Piece(piece.side, piece.kind as usize), square));
        pieces
            .chain(self.castling_rooks().map(|square| (Sight::Mark(CASTLING), square)))
            .chain(self.en_passant_square().map(|square| (Sight::Mark(EN_PASSANT), square)))
            .for_each(|(sight, square)| visit(sight, number(square, viewer)));
    }

    #[inline]
    fn stroke(legal: Move, viewer: Side) -> Stroke {
        let promotion = match legal.promotion() {
            None => 0,
            Some(Kind::Knight) => 2,
            Some(Kind::Bishop) => 3,
            Some(Kind::Rook) => 4,
            Some(_) => 1,
        };
        Stroke { promotion, origin: number(legal.origin, viewer), target: number(legal.target, viewer) }
    }

    fn erase(playout: Playout<Self>) -> AnyPlayout {
        Either::Chaos(playout)
    }
}

#[inline(always)]
fn number(square: Square, viewer: Side) -> usize {
    square.index() ^ (56 * viewer as usize)
}
