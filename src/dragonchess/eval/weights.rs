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

pub const WEIGHTS: [Parameter; PIECE_WEIGHTS + Term::COUNT] = [
    piece("WeightSylph", 70),
    piece("WeightGriffon", 130),
    piece("WeightDragon", 170),
    piece("WeightOliphant", 110),
    piece("WeightUnicorn", 90),
    piece("WeightHero", 90),
    piece("WeightThief", 75),
    piece("WeightCleric", 170),
    piece("WeightMage", 340),
    piece("WeightPaladin", 210),
    piece("WeightWarrior", 100),
    piece("WeightBasilisk", 70),
    piece("WeightElemental", 90),
    piece("WeightDwarf", 90),
    term("WeightMaterial", 100),
    term("WeightPieceSquare", 100),
    term("WeightMobility", 100),
    term("WeightKingSafety", 100),
    term("WeightThreats", 100),
    term("WeightPassed", 100),
    term("WeightPawnCount", 50),
    term("WeightImbalance", 50),
    term("WeightSpace", 50),
    term("WeightBoardActivity", 100),
    term("WeightDragonCenter", 100),
];

const fn piece(name: &'static str, default: i32) -> Parameter {
    Parameter { name, default, min: 0, max: 1000 }
}

const fn term(name: &'static str, default: i32) -> Parameter {
    Parameter { name, default, min: -1000, max: 1000 }
}
