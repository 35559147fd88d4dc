//! Seeded positions for the property tests.

use dragonfish::dragonchess::{Cell, Kind, Level, Piece, Position, Setup, Square};
use dragonfish::game::{Game, Side};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Half from random games, half composed, with the pieces packed around the Kings.
pub fn positions(count: usize) -> Vec<Position> {
    let mut random = ChaCha8Rng::seed_from_u64(1985);
    let mut positions = Vec::new();
    let mut game = Position::start();
    while positions.len() < count {
        for _ in 0..3 {
            match game.legal_moves().choose(&mut random) {
                Some(&chosen) if game.move_number() < 300 => drop(game.make(chosen)),
                _ => game = Position::start(),
            }
        }
        positions.extend([game.clone(), composed(&mut random)]);
    }
    positions
}

fn composed(random: &mut ChaCha8Rng) -> Position {
    loop {
        let (width, depth) = (random.random_range(3..=12), random.random_range(3..=8));
        let (left, bottom) = (random.random_range(0..=12 - width), random.random_range(0..=8 - depth));
        let mut pieces: Vec<(Piece, Square)> = Vec::new();
        for index in 0..random.random_range(3..60) {
            let kind = if index < 2 { Kind::King } else { *Kind::ALL[..14].choose(random).unwrap() };
            let cell =
                Cell::new(left + random.random_range(0..width), bottom + random.random_range(0..depth));
            let square = Square::new(*levels_of(kind).choose(random).unwrap(), cell.unwrap());
            let stranded = kind == Kind::Warrior && [0, 7].contains(&square.cell().rank());
            if !stranded && pieces.iter().all(|&(_, taken)| taken != square) {
                pieces.push((Piece { side: Side::BOTH[index % 2], kind }, square));
            }
        }
        let side_to_move = *Side::BOTH.choose(random).unwrap();
        if let Ok(position) = (Setup { pieces, side_to_move, ply_clock: 0, move_number: 1 }).try_into() {
            return position;
        }
    }
}

pub fn levels_of(kind: Kind) -> &'static [Level] {
    match kind {
        Kind::Dragon => &[Level::Sky],
        Kind::Sylph | Kind::Griffon => &[Level::Sky, Level::Ground],
        Kind::Oliphant | Kind::Unicorn | Kind::Thief | Kind::Warrior => &[Level::Ground],
        Kind::Elemental | Kind::Dwarf => &[Level::Ground, Level::Underworld],
        Kind::Basilisk => &[Level::Underworld],
        _ => &Level::ALL,
    }
}

/// The same position with the colours and the ends of the board exchanged.
pub fn mirrored(position: &Position) -> Position {
    let mut setup = Setup::from(position);
    setup.side_to_move = !setup.side_to_move;
    for (piece, square) in &mut setup.pieces {
        piece.side = !piece.side;
        *square = mirrored_square(*square);
    }
    setup.try_into().unwrap()
}

pub fn mirrored_square(square: Square) -> Square {
    Square::new(square.level(), Cell::new(square.cell().file(), 7 - square.cell().rank()).unwrap())
}

/// A position with Gold to move, from pieces such as `"K2a1 k2l8"`.
pub fn placed(pieces: &str) -> Position {
    let piece =
        |text: &str| (Piece::from_letter(text.as_bytes()[0].into()).unwrap(), text[1..].parse().unwrap());
    let pieces = pieces.split(' ').map(piece).collect();
    Setup { pieces, side_to_move: Side::White, ply_clock: 0, move_number: 1 }.try_into().unwrap()
}
