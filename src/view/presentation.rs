//! What a game tells the page about its looks.

use serde::Serialize;

use crate::game::Game;

/// A game that the board can show.
///
/// A square is named by its level's [`Level::prefix`], a file from `a` and a rank from `1`.
pub trait Presentation: Game {
    /// The shape of the board, and the kinds of piece.
    const LAYOUT: Layout;
    /// An SVG with a `<symbol id="piece-LETTER">` for each kind.
    const DRAWINGS: &'static str;
    /// CSS with the colours of the sides and levels.
    const THEME: &'static str;

    /// Every piece on the board.
    fn figures(&self) -> Vec<Figure>;
    /// How to draw a legal move.
    fn route(&self, legal: Self::Move) -> Route;
}

/// What stays the same throughout a game.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Layout {
    /// The folder of `assets/board` that has its drawings and colours.
    pub family: &'static str,
    /// The names of the sides, the first mover first.
    pub sides: [&'static str; 2],
    /// The width of each level.
    pub files: u8,
    /// The depth of each level.
    pub ranks: u8,
    /// The levels, from the top down.
    pub levels: &'static [Level],
    /// The kinds of piece, in the order of the guide.
    pub kinds: &'static [Kind],
    /// Whether a position has rights to castle.
    pub castles: bool,
    /// The options that shape the evaluation.
    pub weights: Weights,
}

/// Which of an engine's options get sliders and switches.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Weights {
    /// What the names of the numbers begin with. The rest names a term or a kind of piece.
    pub prefix: &'static str,
    /// Their unit.
    pub unit: &'static str,
    /// The useful part of their range, which a slider covers. Any other value can be typed.
    pub reach: [i32; 2],
    /// The switch for a network, which plays in their place.
    pub network: Option<&'static str>,
    /// The other switches and numbers that belong in an agent beside them.
    pub others: &'static [&'static str],
}

/// One of the boards.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Level {
    /// What the names of its squares begin with.
    pub prefix: &'static str,
    /// Its caption.
    pub name: &'static str,
}

/// A kind of piece, as the guide explains it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Kind {
    /// Its upper-case letter.
    pub letter: char,
    /// Its name.
    pub name: &'static str,
    /// How it moves, in one line.
    pub summary: &'static str,
    /// How it moves in full, as headings with their text.
    pub rules: &'static [(&'static str, &'static str)],
}

/// A piece on its square.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// Where it stands.
    pub square: String,
    /// Its owner, as an index into [`Layout::sides`].
    pub side: usize,
    /// The letter of its kind.
    pub kind: char,
    /// Whether an enemy keeps it from moving.
    pub frozen: bool,
    /// Whether it is in check.
    pub checked: bool,
}

/// The squares of a move, and what happens on them.
#[derive(Clone, Debug, Serialize)]
pub struct Route {
    /// The square of the piece that is picked up.
    pub from: String,
    /// The square on which it is put down.
    pub to: String,
    /// Whether it captures.
    pub capture: bool,
    /// Whether it captures from afar, and so stays where it is.
    pub afar: bool,
    /// The letter of the kind that the piece becomes, if the player has that choice.
    pub promotion: Option<char>,
}
