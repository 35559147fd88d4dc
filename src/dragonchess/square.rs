//! Coordinates: a [`Square`] is a [`Cell`] of the 12×8 grid on one [`Level`].

use std::fmt;
use std::str::FromStr;

use crate::game::Side;

/// One of the three boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// Level 1.
    Underworld,
    /// Level 2.
    Ground,
    /// Level 3.
    Sky,
}

impl Level {
    /// The levels from the bottom up.
    pub const ALL: [Self; 3] = [Self::Underworld, Self::Ground, Self::Sky];

    /// The level's digit in the notation.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// A file and a rank, on no level in particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The width of a level.
    pub const FILES: u8 = 12;
    /// The depth of a level.
    pub const RANKS: u8 = 8;
    /// The length of a table by cell: a power of two, which spares the bounds checks.
    pub(super) const SLOTS: usize = 128;

    /// The cell on a file and a rank that both count from 0, if it is on the board.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::FILES && rank < Self::RANKS { Some(Self(file * Self::RANKS + rank)) } else { None }
    }

    /// The file, from 0 for a.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 / Self::RANKS
    }

    /// The rank, from 0 at Gold's end.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 % Self::RANKS
    }

    /// The rank, from 0 at the end where `side` starts.
    #[inline(always)]
    pub const fn rank_for(self, side: Side) -> u8 {
        self.rank() ^ (7 * side as u8)
    }

    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    /// The cell so many files and ranks away, if it is on the board.
    pub(super) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }
}

/// One of the 288 squares, written as level, file and rank.
///
/// ```
/// use dragonfish::dragonchess::{Level, Square};
///
/// let square: Square = "2g1".parse()?;
/// assert_eq!((square.level(), square.cell().file(), square.cell().rank()), (Level::Ground, 6, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u16);

impl Square {
    /// The bits in [`Square::index`].
    pub(super) const BITS: u32 = 9;
    /// The length of a table by square.
    pub(super) const SLOTS: usize = 1 << Self::BITS;

    /// The square of `cell` on `level`.
    #[inline(always)]
    pub const fn new(level: Level, cell: Cell) -> Self {
        Self(level as u16 * Cell::SLOTS as u16 + cell.0 as u16)
    }

    /// Every square.
    pub fn all() -> impl Iterator<Item = Self> {
        let cells = 0..Cell::FILES * Cell::RANKS;
        Level::ALL
            .into_iter()
            .flat_map(move |level| cells.clone().map(move |cell| Self::new(level, Cell(cell))))
    }

    /// The square's level.
    #[inline(always)]
    pub const fn level(self) -> Level {
        match self.index() / Cell::SLOTS {
            0 => Level::Underworld,
            1 => Level::Ground,
            _ => Level::Sky,
        }
    }

    /// The square's file and rank.
    #[inline(always)]
    pub const fn cell(self) -> Cell {
        Cell::from_index(self.index() % Cell::SLOTS)
    }

    #[inline(always)]
    pub(super) const fn is_on_board(self) -> bool {
        self.index() / Cell::SLOTS < Level::ALL.len() && self.cell().file() < Cell::FILES
    }

    /// Takes the low bits of `index`. Not every index is on the board.
    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Self {
        Self((index % Self::SLOTS) as u16)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = [b'0' + self.level().number(), b'a' + self.cell().file(), b'1' + self.cell().rank()];
        formatter.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The text is not a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a level 1-3, a file a-l and a rank 1-8")]
pub struct SquareError;

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Self, SquareError> {
        let &[level, file, rank] = text.as_bytes() else { return Err(SquareError) };
        let level = Level::ALL.get(usize::from(level.wrapping_sub(b'1'))).ok_or(SquareError)?;
        let cell = Cell::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        Ok(Self::new(*level, cell.ok_or(SquareError)?))
    }
}
