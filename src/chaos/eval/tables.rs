//! What a piece gains from its square, and from the number of its moves.

use super::Taper;
use crate::chaos::{Kind, Square};
use crate::game::Side;

/// A table as the sum of a value for the file, from the edge inwards, and one for the rank.
type Shape = ([i32; 4], [i32; 8]);

/// For the middlegame and the ending.
const fn shapes(kind: Kind) -> [Shape; 2] {
    match kind {
        Kind::Pawn => {
            [([-8, -2, 2, 6], [0, -4, -4, 0, 8, 22, 45, 0]), ([2, 2, 0, -2], [0, 0, -2, 0, 10, 25, 45, 0])]
        }
        Kind::Knight => [
            ([-25, -6, 4, 8], [-18, -8, 2, 10, 18, 20, 5, -40]),
            ([-22, -6, 6, 12], [-22, -8, 2, 12, 14, 6, -4, -20]),
        ],
        Kind::Bishop | Kind::Necromancer => {
            [([-6, 4, 1, 1], [-10, 4, 7, 6, 6, 8, -6, -18]), ([-8, -2, 2, 5], [-8, -4, 2, 4, 5, 3, 0, -4])]
        }
        Kind::Rook => {
            [([-6, -4, 3, 8], [0, -10, -10, -8, 2, 10, 18, 14]), ([0; 4], [-4, -5, -4, 1, 5, 6, 12, 8])]
        }
        Kind::Queen => [
            ([-3, 0, 1, 2], [2, 5, 1, -3, -4, 0, -8, 0]),
            ([-14, -4, 6, 12], [-24, -16, -2, 10, 16, 14, 14, 6]),
        ],
        Kind::King => [
            ([18, 32, 0, -16], [8, -12, -40, -60, -70, -70, -70, -70]),
            ([-28, -4, 8, 12], [-36, -10, 4, 14, 22, 24, 12, -16]),
        ],
        Kind::Hydra | Kind::Head => [([-10, -3, 3, 6], [-12, -6, 0, 6, 10, 12, 10, 0]); 2],
        // Theirs are among the exotic terms.
        Kind::Bomber | Kind::Assassin | Kind::Phylactery => [([0; 4], [0; 8]); 2],
    }
}

#[inline(always)]
pub fn placement(side: Side, kind: Kind, square: Square) -> Taper {
    /// For the pawns of files d and e in the middlegame, by rank.
    const CENTRE_PAWN: [i32; 8] = [0, -12, 0, 14, 14, 6, 0, 0];

    static TABLES: [[Taper; 64]; Kind::COUNT] = {
        let (mut tables, mut index) = ([[Taper::flat(0); 64]; Kind::COUNT], 0);
        while index < Kind::COUNT * 64 {
            let (kind, square) = (Kind::ALL[index / 64], Square::from_index(index));
            let (file, rank) =
                (if square.file() < 4 { square.file() } else { 7 - square.file() }, square.rank());
            let [middle, end] = shapes(kind);
            let centre = if matches!(kind, Kind::Pawn) && file == 3 { CENTRE_PAWN[rank] } else { 0 };
            tables[index / 64][index % 64] =
                Taper(middle.0[file] + middle.1[rank] + centre, end.0[file] + end.1[rank]);
            index += 1;
        }
        tables
    };
    TABLES[kind as usize][square.seen_by(side).index()]
}

/// Zero at the usual number of moves. Each further move adds less than the one before.
#[inline(always)]
pub fn mobility(kind: Kind, moves: i32) -> Taper {
    /// One more than a Queen can have.
    const LENGTH: usize = 28;

    static TABLES: [[Taper; LENGTH]; Kind::COUNT] = {
        let (mut tables, mut index) = ([[Taper::flat(0); LENGTH]; Kind::COUNT], 0);
        while index < Kind::COUNT * LENGTH {
            let (usual, Taper(middle, end)) = match Kind::ALL[index / LENGTH] {
                Kind::Knight | Kind::Hydra => (5, Taper(50, 60)),
                Kind::Bishop | Kind::Necromancer => (6, Taper(55, 75)),
                Kind::Rook => (7, Taper(35, 80)),
                Kind::Queen => (12, Taper(40, 100)),
                _ => (1, Taper::flat(0)),
            };
            let moves = (index % LENGTH) as i32;
            let (surplus, sum) = (moves - usual, moves + usual);
            tables[index / LENGTH][index % LENGTH] = Taper(middle * surplus / sum, end * surplus / sum);
            index += 1;
        }
        tables
    };
    TABLES[kind as usize][(moves as usize).min(LENGTH - 1)]
}
