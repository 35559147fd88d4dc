//! A legal position, and making and unmaking moves in it.

use std::fmt;

use super::bitboard::Stack;
use super::{
    Change, FenError, Kind, Level, Move, MoveError, Piece, START_FEN, Setup, Square, notation, zobrist,
};
use crate::game::{Game, Numbering, Selection, Side, Variant};

/// A legal position. Its methods are mostly those of [`Game`]; build one from a FEN or a [`Setup`].
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    by_square: [Option<Kind>; Square::SLOTS],
    by_kind: [Stack; Kind::COUNT],
    by_side: [Stack; 2],
    kings: [Square; 2],
    state: State,
}

/// What is cheaper to restore than to work out again after a move is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct State {
    key: u64,
    ply_clock: u32,
    move_number: u32,
    side_to_move: Side,
    in_check: bool,
}

/// A move that was made, with what is needed to take it back.
#[derive(Debug)]
pub struct Undo {
    played: Move,
    before: State,
}

impl Undo {
    /// Tells which pieces the move removed from and added to which squares.
    #[inline(always)]
    pub fn for_each_change(&self, visit: impl FnMut(Change, Piece, Square)) {
        self.played.for_each_change(self.before.side_to_move, visit);
    }
}

impl Position {
    /// Places the pieces of a setup that has one King a side.
    pub(super) fn arrange(setup: &Setup) -> Self {
        let mut position = Self {
            by_square: [None; Square::SLOTS],
            by_kind: [Stack::EMPTY; Kind::COUNT],
            by_side: [Stack::EMPTY; 2],
            kings: [Square::from_index(0); 2],
            state: State {
                key: [0, zobrist::TURN][setup.side_to_move],
                ply_clock: setup.ply_clock,
                move_number: setup.move_number,
                side_to_move: setup.side_to_move,
                in_check: false,
            },
        };
        for &(piece, square) in &setup.pieces {
            position.apply(Change::Added, piece, square);
            position.state.key ^= zobrist::key(piece, square);
        }
        position.state.in_check = position.checkers(setup.side_to_move).any();
        position
    }

    /// The piece on a square.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        let side = if self.by_side[Side::White].contains(square) { Side::White } else { Side::Black };
        self.kind_on(square).map(|kind| Piece { side, kind })
    }

    /// Every piece, with its square.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        Square::all().filter_map(|square| Some((self.piece_on(square)?, square)))
    }

    /// As [`Position::pieces`], but faster and in another order.
    #[inline(always)]
    pub fn for_each_piece(&self, mut visit: impl FnMut(Piece, Square)) {
        for side in Side::BOTH {
            self.for_each_of(side, |kind, square| visit(Piece { side, kind }, square));
        }
    }

    #[inline(always)]
    pub(super) fn for_each_of(&self, side: Side, mut visit: impl FnMut(Kind, Square)) {
        self.by_side[side].for_each(
            #[inline(always)]
            |square| {
                if let Some(kind) = self.kind_on(square) {
                    visit(kind, square);
                }
            },
        );
    }

    /// The square of a side's King.
    #[inline(always)]
    pub fn king(&self, side: Side) -> Square {
        self.kings[side]
    }

    /// Whether a piece stands on `square` above an enemy Basilisk.
    pub fn is_frozen(&self, square: Square) -> bool {
        self.piece_on(square).is_some_and(|piece| self.forces(piece.side).would_freeze_on(square))
    }

    #[inline(always)]
    pub(super) fn kind_on(&self, square: Square) -> Option<Kind> {
        self.by_square[square.index()]
    }

    /// The pieces of a kind, of both sides.
    #[inline(always)]
    pub(super) fn of_kind(&self, kind: Kind) -> &Stack {
        &self.by_kind[kind as usize]
    }

    #[inline(always)]
    pub(super) fn of_side(&self, side: Side) -> Stack {
        self.by_side[side]
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Stack {
        self.by_side[0] | self.by_side[1]
    }

    /// The Sylphs, Warriors and Dwarves of both sides.
    #[inline(always)]
    pub(super) fn pawns(&self) -> Stack {
        let (sylphs, dwarves) = (self.of_kind(Kind::Sylph), self.of_kind(Kind::Dwarf));
        let mut pawns = Stack::EMPTY;
        pawns[Level::Sky] = sylphs[Level::Sky];
        pawns[Level::Ground] =
            sylphs[Level::Ground] | self.of_kind(Kind::Warrior)[Level::Ground] | dwarves[Level::Ground];
        pawns[Level::Underworld] = dwarves[Level::Underworld];
        pawns
    }

    /// The Dragons, Mages and Paladins of both sides.
    #[inline(always)]
    pub(super) fn majors(&self) -> Stack {
        *self.of_kind(Kind::Dragon) | *self.of_kind(Kind::Mage) | *self.of_kind(Kind::Paladin)
    }

    #[inline]
    pub(super) fn switch_sides(&mut self) {
        self.state.side_to_move = !self.state.side_to_move;
        self.state.key ^= zobrist::TURN;
    }

    #[inline(always)]
    fn end_turn(&mut self, resets_clock: bool) {
        self.state.ply_clock = if resets_clock { 0 } else { self.state.ply_clock.saturating_add(1) };
        self.state.move_number = self.state.move_number.saturating_add(self.side_to_move() as u32);
        self.switch_sides();
    }

    #[inline(always)]
    fn apply(&mut self, change: Change, piece: Piece, square: Square) {
        self.by_kind[piece.kind as usize].toggle(square);
        self.by_side[piece.side].toggle(square);
        self.by_square[square.index()] = (change == Change::Added).then_some(piece.kind);
        if change == Change::Added && piece.kind == Kind::King {
            self.kings[piece.side] = square;
        }
    }
}

impl Game for Position {
    const VARIANTS: &'static [Variant] =
        &[Variant { name: "dragonchess", aliases: &[], start: START_FEN, is_usual: true }];
    const GUI_CALLS_DRAWS: bool = false;

    type Move = Move;
    type Undo = Undo;
    type FenError = FenError;
    type MoveError = MoveError;

    fn from_fen(fen: &str) -> Result<Self, FenError> {
        Ok(fen.parse::<Setup>()?.try_into()?)
    }

    fn fen(&self) -> String {
        Setup::from(self).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::parse_move(self, text)
    }

    fn fitting_moves(&self, text: &str, numbering: Numbering) -> Result<Vec<Move>, MoveError> {
        notation::fitting_moves(self, text, numbering)
    }

    fn readable(&self, legal: Move) -> String {
        self.readable_in(legal, Numbering::Upward)
    }

    fn readable_in(&self, legal: Move, numbering: Numbering) -> String {
        notation::readable(self, legal, numbering)
    }

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.state.side_to_move
    }

    #[inline]
    fn key(&self) -> u64 {
        self.state.key
    }

    #[inline]
    fn ply_clock(&self) -> u32 {
        self.state.ply_clock
    }

    fn move_number(&self) -> u32 {
        self.state.move_number
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.state.in_check
    }

    #[inline]
    fn lacks_material(&self) -> bool {
        !(self.occupied() & !*self.of_kind(Kind::King)).any()
    }

    fn can_mate(&self, side: Side) -> bool {
        self.of_side(side).count() > 1
    }

    fn generate(&self, selection: Selection, moves: &mut Vec<Move>) {
        self.list_legal(selection, moves);
    }

    fn count_moves(&self) -> usize {
        self.count_legal()
    }

    fn make(&mut self, legal: Move) -> Undo {
        let undo = Undo { played: legal, before: self.state };
        undo.for_each_change(
            #[inline(always)]
            |change, piece, square| {
                self.apply(change, piece, square);
                self.state.key ^= zobrist::key(piece, square);
            },
        );
        let resets_clock = legal.victim().is_some() || legal.kind() == Kind::Warrior;
        self.end_turn(resets_clock);
        self.state.in_check = self.gave_check(legal);
        undo
    }

    fn unmake(&mut self, undo: Undo) {
        undo.for_each_change(
            #[inline(always)]
            |change, piece, square| {
                let reversal = if change == Change::Added { Change::Removed } else { Change::Added };
                self.apply(reversal, piece, square);
            },
        );
        // The victim came back before the mover left, which emptied their square.
        self.by_square[undo.played.target().index()] = undo.played.victim();
        self.state = undo.before;
    }

    fn after_pass(&self) -> Option<Self> {
        let mut position = self.clone();
        position.end_turn(false);
        (!self.in_check()).then_some(position)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Position").field(&self.fen()).finish()
    }
}
