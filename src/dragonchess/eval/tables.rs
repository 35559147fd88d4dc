//! What a piece gains from its place alone.

use crate::dragonchess::{Cell, Kind, Piece};

/// An 8×8 chess table, as the sum of a bonus by file, from the edge inwards, and one by rank.
struct Profile {
    files: [i8; 4],
    ranks: [i8; 8],
}

const PAWN: Profile = Profile { files: [0, 0, 2, 4], ranks: [0, 0, 2, 6, 11, 18, 28, 0] };
const KNIGHT: Profile = Profile { files: [0, 8, 14, 18], ranks: [-14, -4, 6, 13, 18, 20, 14, 2] };
const BISHOP: Profile = Profile { files: [0, 5, 9, 12], ranks: [-10, 0, 7, 12, 15, 16, 12, 4] };
const ROOK: Profile = Profile { files: [0, 3, 7, 10], ranks: [-5, -2, 2, 6, 10, 14, 18, 10] };
const QUEEN: Profile = Profile { files: [0, 2, 4, 6], ranks: [-3, 0, 2, 4, 5, 5, 5, 2] };
const KING: Profile = Profile { files: [8, 12, 6, 2], ranks: [12, 2, -10, -18, -24, -28, -30, -30] };

const fn counterpart(kind: Kind) -> Profile {
    match kind {
        Kind::Sylph | Kind::Warrior | Kind::Dwarf => PAWN,
        Kind::Griffon | Kind::Unicorn | Kind::Basilisk => KNIGHT,
        Kind::Cleric | Kind::Mage | Kind::Elemental => BISHOP,
        Kind::Oliphant | Kind::Hero | Kind::Thief | Kind::Paladin => ROOK,
        Kind::Dragon => QUEEN,
        Kind::King => KING,
    }
}

/// The table of the piece's counterpart in chess, laid on files c to j of every level.
#[inline(always)]
pub fn piece_square(piece: Piece, cell: Cell) -> i32 {
    static TABLES: [[[i8; 8]; 16]; Kind::COUNT] = {
        let mut tables = [[[0; 8]; 16]; Kind::COUNT];
        let mut index = 0;
        while index < Kind::COUNT * 64 {
            let (kind, file, rank) = (index / 64, index / 8 % 8, index % 8);
            let profile = counterpart(Kind::ALL[kind]);
            tables[kind][file + 2][rank] =
                profile.files[if file < 4 { file } else { 7 - file }] + profile.ranks[rank];
            index += 1;
        }
        tables
    };
    TABLES[piece.kind as usize][usize::from(cell.file())][usize::from(cell.rank_for(piece.side))].into()
}

/// Steps along files and ranks to the nearest of the four central cells: 0 to 8.
#[inline(always)]
pub fn distance_from_center(cell: Cell) -> i32 {
    i32::from(
        (2 * cell.file()).abs_diff(Cell::FILES - 1) / 2 + (2 * cell.rank()).abs_diff(Cell::RANKS - 1) / 2,
    )
}

#[inline(always)]
pub fn dragon_center(cell: Cell) -> i32 {
    5 * (4 - distance_from_center(cell))
}

/// For every cell, how near it is to `cell`: 8 less the steps along files and ranks.
#[inline(always)]
pub fn nearness_to(cell: Cell) -> &'static [i8; Cell::SLOTS] {
    static NEARNESS: [[i8; Cell::SLOTS]; Cell::SLOTS] = {
        let mut nearness = [[0; Cell::SLOTS]; Cell::SLOTS];
        let mut index = 0;
        while index < 96 * 96 {
            let (one, other) = (Cell::from_index(index / 96), Cell::from_index(index % 96));
            let steps = one.file().abs_diff(other.file()) + one.rank().abs_diff(other.rank());
            nearness[one.index()][other.index()] = 8 - steps as i8;
            index += 1;
        }
        nearness
    };
    &NEARNESS[cell.index()]
}
