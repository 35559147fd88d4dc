//! How each piece moves. This table is the only statement of it: move generation, attack
//! detection and evaluation all unroll it at compile time.

use std::sync::LazyLock;

use super::bitboard::{Bitboard, Stack};
use super::geometry::{around, bishop_slides, rook_slides};
use super::{Cell, Kind, Level, Piece, Square};
use crate::game::Side;

/// How a piece of `kind` on level `from` reaches level `to`.
pub const fn ways(kind: Kind, from: Level, to: Level) -> Ways {
    use Kind::*;
    use Level::*;
    use shape::*;

    let (either, move_only, capture_only) = match (kind, from, to) {
        (Sylph, Sky, Sky) => (0, FORWARD_DIAGONAL, FORWARD),
        (Sylph, Sky, Ground) => (0, 0, STRAIGHT),
        (Sylph, Ground, Sky) => (0, STRAIGHT | SYLPH_HOMES, 0),

        (Griffon, Sky, Sky) => (ZEBRA, 0, 0),
        (Griffon, Sky, Ground) | (Griffon, Ground, Ground | Sky) => (DIAGONAL, 0, 0),

        (Dragon, Sky, Sky) => (BISHOP | ORTHOGONAL, 0, 0),
        (Dragon, Sky, Ground) => (0, 0, STRAIGHT | ORTHOGONAL),

        (Oliphant, Ground, Ground) => (ROOK, 0, 0),
        (Unicorn, Ground, Ground) => (KNIGHT, 0, 0),
        (Thief, Ground, Ground) => (BISHOP, 0, 0),

        (Hero, Ground, Ground) => (DIAGONAL | TWO_DIAGONAL, 0, 0),
        (Hero, Ground, _) | (Hero, _, Ground) => (DIAGONAL, 0, 0),

        (Cleric | King, Ground, Ground) => (ORTHOGONAL | DIAGONAL, 0, 0),
        (Cleric | Paladin, Sky, Sky) | (Cleric | Paladin, Underworld, Underworld) => {
            (ORTHOGONAL | DIAGONAL, 0, 0)
        }

        (Mage, Ground, Ground) => (ROOK | BISHOP, 0, 0),
        (Mage, Sky, Sky) | (Mage, Underworld, Underworld) => (ORTHOGONAL, 0, 0),
        (Mage, Sky, Underworld) | (Mage, Underworld, Sky) => (THROUGH_GROUND, 0, 0),
        (Cleric | Mage | King, Ground, _) | (Cleric | Mage | King, _, Ground) => (STRAIGHT, 0, 0),

        (Paladin, Ground, Ground) => (ORTHOGONAL | DIAGONAL | KNIGHT, 0, 0),
        (Paladin, Ground, _) | (Paladin, _, Ground) => (TWO_ORTHOGONAL, 0, 0),
        (Paladin, _, _) => (ORTHOGONAL, 0, 0),

        (Warrior, Ground, Ground) => (0, FORWARD, FORWARD_DIAGONAL),

        (Basilisk, Underworld, Underworld) => (FORWARD | FORWARD_DIAGONAL, BACKWARD, 0),

        (Elemental, Underworld, Underworld) => (SHORT_ROOK, DIAGONAL, 0),
        (Elemental, Underworld, Ground) => (0, 0, ACROSS_THEN_UP),
        (Elemental, Ground, Underworld) => (DOWN_THEN_ACROSS, 0, 0),

        (Dwarf, Underworld, Underworld) | (Dwarf, Ground, Ground) => {
            (0, FORWARD | SIDEWAYS, FORWARD_DIAGONAL)
        }
        (Dwarf, Underworld, Ground) => (0, 0, STRAIGHT),
        (Dwarf, Ground, Underworld) => (0, STRAIGHT, 0),

        _ => (0, 0, 0),
    };
    Ways { moves: Shapes(either | move_only), captures: Shapes(either | capture_only) }
}

impl Piece {
    /// The squares on which it could ever move or capture from `origin`.
    pub fn range(self, origin: Square) -> impl Iterator<Item = Square> {
        Level::ALL.into_iter().flat_map(move |level| {
            let Ways { moves, captures } = ways(self.kind, origin.level(), level);
            let reach = |shapes: Shapes| shapes.reach(self.side, origin.cell(), level, &Stack::EMPTY);
            (reach(moves) | reach(captures)).into_iter().map(move |cell| Square::new(level, cell))
        })
    }
}

/// False if no piece of `kind` attacks `target` from `origin`, whatever else is on the board.
#[inline(always)]
pub fn could_attack(kind: Kind, origin: Square, target: Square) -> bool {
    #[inline(always)]
    fn place(origin: Square, target: Square) -> usize {
        let (from, to) = (origin.cell(), target.cell());
        let apart = Cell::RANKS * from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank());
        (origin.index() / Cell::SLOTS * 4 + target.index() / Cell::SLOTS) * Cell::SLOTS + usize::from(apart)
    }
    /// By the two levels and by how far apart the cells are, a bit for each kind.
    static KINDS: LazyLock<[u16; 16 * Cell::SLOTS]> = LazyLock::new(|| {
        let mut kinds = [0; 16 * Cell::SLOTS];
        for (kind, level) in Kind::ALL.into_iter().flat_map(|kind| Level::ALL.map(|level| (kind, level))) {
            let corner = Square::new(level, Cell::from_index(0));
            for target in (Piece { side: Side::White, kind }).range(corner) {
                kinds[place(corner, target)] |= 1 << kind as u8;
            }
        }
        kinds
    });
    KINDS[place(origin, target)] >> kind as u8 & 1 != 0
}

/// Whether a piece of `kind` can ever stand on `level`.
pub const fn inhabits(kind: Kind, level: Level) -> bool {
    ways(kind, level, Level::Underworld).exist()
        || ways(kind, level, Level::Ground).exist()
        || ways(kind, level, Level::Sky).exist()
}

/// Whether the moves are all single steps, which every such piece can take at once, as a set.
pub const fn marches(kind: Kind, level: Level) -> bool {
    kind.is_pawn() && !matches!((kind, level), (Kind::Sylph, Level::Ground))
}

/// The patterns of cells that a move can lead to, as seen from above.
mod shape {
    /// The same cell, on another level.
    pub const STRAIGHT: u32 = 1 << 0;
    pub const FORWARD: u32 = 1 << 1;
    pub const BACKWARD: u32 = 1 << 2;
    pub const SIDEWAYS: u32 = 1 << 3;
    pub const FORWARD_DIAGONAL: u32 = 1 << 4;
    pub const ORTHOGONAL: u32 = 1 << 5;
    pub const DIAGONAL: u32 = 1 << 6;
    pub const TWO_ORTHOGONAL: u32 = 1 << 7;
    pub const TWO_DIAGONAL: u32 = 1 << 8;
    pub const KNIGHT: u32 = 1 << 9;
    pub const ZEBRA: u32 = 1 << 10;
    pub const ROOK: u32 = 1 << 11;
    pub const BISHOP: u32 = 1 << 12;
    /// A rook's slide of one or two cells.
    pub const SHORT_ROOK: u32 = 1 << 13;
    /// The same cell, if it is empty on the ground.
    pub const THROUGH_GROUND: u32 = 1 << 14;
    /// An orthogonal neighbour that is empty in the underworld.
    pub const ACROSS_THEN_UP: u32 = 1 << 15;
    /// An orthogonal neighbour, if this cell is empty in the underworld.
    pub const DOWN_THEN_ACROSS: u32 = 1 << 16;
    /// The six cells where a side's Sylphs start.
    pub const SYLPH_HOMES: u32 = 1 << 17;
}

/// Files a, c, e, g, i and k.
const ALTERNATE_FILES: Bitboard = Bitboard::from_bits(0x00FF_00FF_00FF_00FF_00FF_00FF);

/// The shapes by which one piece reaches one level.
#[derive(Clone, Copy)]
pub struct Ways {
    /// To an empty square.
    pub moves: Shapes,
    /// Onto an enemy.
    pub captures: Shapes,
}

impl Ways {
    pub const fn exist(self) -> bool {
        self.moves.exist() || self.captures.exist()
    }

    /// Whether the piece captures just as it moves.
    pub const fn are_alike(self) -> bool {
        self.moves.0 == self.captures.0
    }
}

/// A set of shapes. Where it is a constant, the methods compile to the members' code alone.
#[derive(Clone, Copy)]
pub struct Shapes(u32);

impl Shapes {
    pub const fn exist(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    const fn has(self, shape: u32) -> bool {
        self.0 & shape != 0
    }

    /// The shapes that lead back again, when applied for the other side.
    pub const fn reversed(self) -> Self {
        const BENT: u32 = shape::ACROSS_THEN_UP | shape::DOWN_THEN_ACROSS;
        if self.has(BENT) { Self(self.0 ^ BENT) } else { self }
    }

    /// The cells on level `to` that a piece of `side` reaches from `cell`, whatever stands on them.
    #[inline(always)]
    pub fn reach(self, side: Side, cell: Cell, to: Level, occupied: &Stack) -> Bitboard {
        use shape::*;

        let (here, near) = (Bitboard::from(cell), around(cell));
        let mut cells = self.reach_together(side, here);
        macro_rules! add {
            ($($shape:ident => $cells:expr,)*) => { $(if self.has($shape) { cells |= $cells; })* };
        }
        add! {
            ORTHOGONAL => near.orthogonal,
            DIAGONAL => near.diagonal,
            TWO_ORTHOGONAL => near.two_orthogonal,
            TWO_DIAGONAL => near.two_diagonal,
            KNIGHT => near.knight,
            ZEBRA => near.zebra,
            ROOK => rook_slides(cell, occupied[to]),
            BISHOP => bishop_slides(cell, occupied[to]),
            SHORT_ROOK => near.orthogonal | near.two_orthogonal & spread(near.orthogonal & !occupied[to]),
            THROUGH_GROUND => here & !occupied[Level::Ground],
            ACROSS_THEN_UP => near.orthogonal & !occupied[Level::Underworld],
            DOWN_THEN_ACROSS => near.orthogonal.only_if(!occupied[Level::Underworld].contains(cell)),
            SYLPH_HOMES => ALTERNATE_FILES.on_ranks([1 << 1, 1 << 6][side]),
        }
        cells
    }

    /// The cells that any of `pieces` reaches by a single step.
    #[inline(always)]
    pub fn reach_together(self, side: Side, pieces: Bitboard) -> Bitboard {
        let mut cells = Bitboard::EMPTY;
        self.for_each_step(
            side,
            pieces,
            #[inline(always)]
            |_, reached| cells |= reached,
        );
        cells
    }

    /// Takes each single step with all of `pieces`, giving the change of index and the cells reached.
    #[inline(always)]
    pub fn for_each_step(self, side: Side, pieces: Bitboard, mut visit: impl FnMut(i32, Bitboard)) {
        const FILE: i32 = Cell::RANKS as i32;
        let ahead = pieces.advanced(side, 1);
        if self.has(shape::STRAIGHT) {
            visit(0, pieces);
        }
        if self.has(shape::FORWARD) {
            visit(side.sign(), ahead);
        }
        if self.has(shape::BACKWARD) {
            visit(-side.sign(), pieces.advanced(!side, 1));
        }
        if self.has(shape::SIDEWAYS) {
            visit(-FILE, pieces.left());
            visit(FILE, pieces.right());
        }
        if self.has(shape::FORWARD_DIAGONAL) {
            visit(side.sign() - FILE, ahead.left());
            visit(side.sign() + FILE, ahead.right());
        }
    }
}

/// The orthogonal neighbours of all of `cells`.
#[inline(always)]
pub fn spread(cells: Bitboard) -> Bitboard {
    cells.beside() | cells.advanced(Side::White, 1) | cells.advanced(Side::Black, 1)
}

/// Repeats a block with a constant set to each value in turn.
macro_rules! unroll {
    ($NAME:ident: $Type:ident in [$($value:ident),*], $body:block) => {
        $({
            const $NAME: $crate::dragonchess::$Type = $crate::dragonchess::$Type::$value;
            $body
        })*
    };
}

/// Repeats a block for each level, as a constant.
macro_rules! each_level {
    ($LEVEL:ident, $body:block) => {
        unroll!($LEVEL: Level in [Underworld, Ground, Sky], $body)
    };
}

/// Repeats a block for each kind on each level that it inhabits, as constants.
macro_rules! each_station {
    ($KIND:ident, $LEVEL:ident, $body:block) => {
        unroll!($KIND: Kind in [
            Sylph, Warrior, Dwarf, Basilisk, Unicorn, Elemental, Thief, Griffon, Hero, Oliphant, Cleric, Paladin,
            Mage, Dragon, King
        ], {
            each_level!($LEVEL, {
                if const { $crate::dragonchess::movement::inhabits($KIND, $LEVEL) } $body
            });
        })
    };
}

/// Repeats a block for each level that a station's piece can reach, with its [`Ways`], as constants.
macro_rules! each_way {
    ($KIND:ident, $FROM:ident, $TO:ident, $WAYS:ident, $body:block) => {
        each_level!($TO, {
            const $WAYS: $crate::dragonchess::movement::Ways = $crate::dragonchess::movement::ways($KIND, $FROM, $TO);
            if const { $WAYS.exist() } $body
        })
    };
}
