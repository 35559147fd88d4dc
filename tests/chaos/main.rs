//! Chess and its exotic variants: the rules through the library, and play through the programs.

mod effects;
mod notation;
mod obvious;
mod play;
mod properties;
mod variants;

#[path = "../engine/process.rs"]
#[expect(dead_code, reason = "it also serves the engine's own tests")]
mod process;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "it also serves the runner's own tests")]
mod support;

use dragonfish::chaos::Position;
use dragonfish::game::Game;

/// A position with White to move, from pieces such as `"Ka1 kh8"`.
fn placed(pieces: &str) -> Position {
    Position::from_fen(&format!("{} w", board_of(pieces))).unwrap()
}

fn board_of(pieces: &str) -> String {
    let mut grid = obvious::EMPTY;
    for &[letter, file, rank] in pieces.split(' ').map(|text| <&[u8; 3]>::try_from(text.as_bytes()).unwrap())
    {
        grid[usize::from(rank - b'1')][usize::from(file - b'a')] = letter.into();
    }
    obvious::fen_of(&grid)
}
