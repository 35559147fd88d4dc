//! The 25 weights: percentages of the values that were transferred from chess.

use crate::game::Parameter;

/// How many of the weights scale piece values. They come first, in the order of `Kind::ALL`.
pub const PIECE_WEIGHTS: usize = 14;

/// The terms, in the order of their weights.
#[derive(Clone, Copy)]
pub enum Term {
    Material,
    PieceSquare,
    Mobility,
    KingSafety,
    Threats,
    Passed,
    PawnCount,
    Imbalance,
    Space,
    BoardActivity,
    DragonCenter,
}

impl Term {
    pub const COUNT: usize = 11;
}

/// The defaults are those of the `evolved` agent.
pub const WEIGHTS: [Parameter; PIECE_WEIGHTS + Term::COUNT] = [
    piece("WeightSylph", 46),
    piece("WeightGriffon", 126),
    piece("WeightDragon", 292),
    piece("WeightOliphant", 38),
    piece("WeightUnicorn", 50),
    piece("WeightHero", 69),
    piece("WeightThief", 40),
    piece("WeightCleric", 152),
    piece("WeightMage", 158),
    piece("WeightPaladin", 424),
    piece("WeightWarrior", 38),
    piece("WeightBasilisk", 55),
    piece("WeightElemental", 163),
    piece("WeightDwarf", 217),
    term("WeightMaterial", 100),
    term("WeightPieceSquare", 252),
    term("WeightMobility", 93),
    term("WeightKingSafety", 295),
    term("WeightThreats", 247),
    term("WeightPassed", 238),
    term("WeightPawnCount", 66),
    term("WeightImbalance", 11),
    term("WeightSpace", 216),
    term("WeightBoardActivity", 165),
    term("WeightDragonCenter", 234),
];

const fn piece(name: &'static str, default: i32) -> Parameter {
    Parameter { name, default, min: 0, max: 1000 }
}

const fn term(name: &'static str, default: i32) -> Parameter {
    Parameter { name, default, min: -1000, max: 1000 }
}
