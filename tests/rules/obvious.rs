//! A slow move generator that reads like the rules and shares nothing with the fast one.

use std::collections::{BTreeMap, BTreeSet};

use dragonfish::dragonchess::{Kind, Piece, Position, Square};
use dragonfish::game::{Game, Side};

use crate::samples::positions;

/// Level from 1, then file and rank from 0.
type Point = (i32, i32, i32);
type Board = BTreeMap<Point, Piece>;

fn point(square: Square) -> Point {
    (square.level().number().into(), square.cell().file().into(), square.cell().rank().into())
}

fn can_go(board: &Board, from: Point, to: Point) -> bool {
    let Piece { side, kind } = board[&from];
    let ((level, file, rank), (to_level, to_file, to_rank)) = (from, to);
    let below = board.get(&(1, file, rank));
    let frozen = level == 2 && below == Some(&Piece { side: !side, kind: Kind::Basilisk });
    if frozen || board.get(&to).is_some_and(|piece| piece.side == side) {
        return false;
    }
    let captures = board.contains_key(&to);
    let empty = |point| !board.contains_key(&point);
    let (levels, files, ranks) = ((to_level - level).abs(), (to_file - file).abs(), (to_rank - rank).abs());
    let forward = (to_rank - rank) * side.sign();
    let (long, short) = (files.max(ranks), files.min(ranks));
    let leap = (long, short);
    let (straight, orthogonal, diagonal) = (leap == (0, 0), leap == (1, 0), leap == (1, 1));
    let clear = || {
        let step = ((to_file - file).signum(), (to_rank - rank).signum());
        (1..long).all(|n| empty((level, file + n * step.0, rank + n * step.1)))
    };
    let (rook, bishop) = (short == 0 && clear(), short == long && clear());
    let slant = forward == 1 && files == 1;
    let ahead = forward == 1 && files == 0;

    match (kind, level, to_level) {
        (Kind::Sylph, 3, 3) => (slant && !captures) || (ahead && captures),
        (Kind::Sylph, 3, 2) | (Kind::Dwarf, 1, 2) => straight && captures,
        (Kind::Sylph, 2, 3) => !captures && (straight || (to_file % 2 == 0 && to_rank == [1, 6][side])),
        (Kind::Griffon, 3, 3) => leap == (3, 2),
        (Kind::Griffon, _, 2 | 3) => diagonal,
        (Kind::Dragon, 3, 3) => bishop || orthogonal,
        (Kind::Dragon, 3, 2) => captures && (straight || orthogonal),
        (Kind::Oliphant, 2, 2) => rook,
        (Kind::Unicorn, 2, 2) => leap == (2, 1),
        (Kind::Thief, 2, 2) => bishop,
        (Kind::Hero, 2, 2) => diagonal || leap == (2, 2),
        (Kind::Hero, ..) => levels == 1 && diagonal,
        (Kind::Cleric, ..) => (levels == 0 && long == 1) || (levels == 1 && straight),
        (Kind::Mage, 2, 2) => rook || bishop,
        (Kind::Mage, ..) if levels == 0 => orthogonal,
        (Kind::Mage, ..) => straight && (levels == 1 || empty((2, file, rank))),
        (Kind::King, 2, 2) => long == 1,
        (Kind::King, ..) => levels == 1 && straight,
        (Kind::Paladin, ..) if levels == 0 => long == 1 || (level == 2 && leap == (2, 1)),
        (Kind::Paladin, ..) => leap == (3 - levels, 0),
        (Kind::Warrior, 2, 2) => (ahead && !captures) || (slant && captures),
        (Kind::Basilisk, 1, 1) => ahead || slant || (forward == -1 && files == 0 && !captures),
        (Kind::Elemental, 1, 1) => (rook && long <= 2) || (diagonal && !captures),
        (Kind::Elemental, 1, 2) => captures && orthogonal && empty((1, to_file, to_rank)),
        (Kind::Elemental, 2, 1) => orthogonal && below.is_none(),
        (Kind::Dwarf, 2, 1) => straight && !captures,
        (Kind::Dwarf, ..) if levels == 0 && captures => slant,
        (Kind::Dwarf, ..) if levels == 0 => orthogonal && forward >= 0,
        _ => false,
    }
}

fn in_check(board: &Board, side: Side) -> bool {
    let (&king, _) = board.iter().find(|(_, piece)| **piece == Piece { side, kind: Kind::King }).unwrap();
    board.keys().any(|&from| can_go(board, from, king))
}

fn legal_moves(board: &Board, side: Side) -> BTreeSet<(Point, Point)> {
    let mut moves = BTreeSet::new();
    for (&from, &piece) in board.iter().filter(|(_, piece)| piece.side == side) {
        for to in Square::all().map(point).filter(|&to| can_go(board, from, to)) {
            let mut after = board.clone();
            after.remove(&to);
            if !(piece.kind == Kind::Dragon && to.0 == 2) {
                after.remove(&from);
                after.insert(to, piece);
            }
            if !in_check(&after, side) {
                moves.insert((from, to));
            }
        }
    }
    moves
}

fn board(position: &Position) -> Board {
    position.pieces().map(|(piece, square)| (point(square), piece)).collect()
}

#[test]
fn the_fast_generator_agrees() {
    let mut checks = 0;
    for position in positions(3000) {
        let (board, side) = (board(&position), position.side_to_move());
        let mut fast: Vec<_> =
            position.legal_moves().iter().map(|m| (point(m.origin()), point(m.target()))).collect();
        fast.sort_unstable();
        assert_eq!(fast, Vec::from_iter(legal_moves(&board, side)), "{position:?}");
        assert_eq!(position.count_moves(), fast.len(), "{position:?}");
        assert_eq!(position.in_check(), in_check(&board, side), "{position:?}");
        checks += usize::from(position.in_check());
    }
    assert!(checks > 300, "only {checks} of the positions were checks");
}
