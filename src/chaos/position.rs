//! A legal position, and making moves in it.

use std::fmt;

use super::board::Board;
use super::square::{Bitboard, DARK_SQUARES, FILE_A, FILE_H, count, forward, rank, squares};
use super::{FenError, Kind, Move, MoveError, Piece, Square, attacks, fen, notation, variants};
use crate::game::{Game, Selection, Side, Variant, split_mix};

/// Present in the key while Black is to move.
pub const TURN: u64 = split_mix(u64::MAX);

/// A legal position of any of the variants. Its methods are mostly those of [`Game`].
///
/// A side whose King was destroyed counts as checkmated.
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    /// The Rooks that may still castle.
    pub(super) castling: Bitboard,
    /// The square that a pawn has just passed, if it can be captured there.
    pub(super) en_passant: Bitboard,
    /// The part of the key that the pieces do not make.
    state_key: u64,
    pub(super) ply_clock: u16,
    pub(super) move_number: u16,
    pub(super) turn: Side,
    in_check: bool,
}

impl Position {
    /// A position before its first move. `passed` holds the square that a pawn has just passed, if any.
    pub(super) fn new(board: Board, turn: Side, castling: Bitboard, passed: Bitboard) -> Self {
        let mut position = Self {
            board,
            castling,
            en_passant: 0,
            state_key: 0,
            ply_clock: 0,
            move_number: 1,
            turn,
            in_check: false,
        };
        position.begin_turn(passed);
        position
    }

    /// Every piece, with its square.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        squares(self.board.occupied()).filter_map(|square| Some((self.board.piece_on(square)?, square)))
    }

    /// The squares of the Rooks that may still castle.
    pub fn castling_rooks(&self) -> impl Iterator<Item = Square> {
        squares(self.castling)
    }

    /// The square on which a pawn can be captured en passant.
    pub fn en_passant_square(&self) -> Option<Square> {
        Square::first(self.en_passant)
    }

    fn advance(&mut self, legal: Move) {
        let (mover, is_pawn) = (self.turn, legal.kind == Kind::Pawn);
        self.board.play(mover, legal);
        self.end_turn(is_pawn || legal.victim.is_some());
        let is_double_step = is_pawn && legal.origin.rank().abs_diff(legal.target.rank()) == 2;
        self.begin_turn(if is_double_step { forward(mover, legal.origin.bit()) } else { 0 });
    }

    #[inline(always)]
    fn end_turn(&mut self, resets_clock: bool) {
        self.ply_clock = if resets_clock { 0 } else { self.ply_clock.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(self.turn as u16);
        self.turn = !self.turn;
    }

    /// Works out what follows from the board and the side to move.
    #[inline(always)]
    fn begin_turn(&mut self, passed: Bitboard) {
        let (board, side) = (&self.board, self.turn);
        self.in_check = board.is_checked(side);
        if self.castling != 0 {
            self.castling &= rooks_at_home(board, Side::White) | rooks_at_home(board, Side::Black);
        }
        self.en_passant = 0;
        if let Some(target) = Square::first(passed)
            && squares(attacks::of_pawns(!side, passed) & board.pieces(side, Kind::Pawn))
                .any(|origin| self.is_safe(board.describe(side, Kind::Pawn, origin, target, Kind::Pawn)))
        {
            self.en_passant = passed;
        }
        self.state_key = [0, TURN][side] ^ split_mix(self.castling | self.en_passant);
    }

    /// Gives the turn away. The en passant square stays, but is of no use to the other side.
    #[inline]
    pub(super) fn switch_sides(&mut self) {
        self.turn = !self.turn;
        self.state_key ^= TURN;
    }
}

/// The side's Rooks in its corners, if its King is at home too.
#[inline(always)]
fn rooks_at_home(board: &Board, side: Side) -> Bitboard {
    let is_at_home = board.pieces(side, Kind::King) == Square::new(4, 0).seen_by(side).bit();
    if is_at_home { board.pieces(side, Kind::Rook) & rank(side, 0) & (FILE_A | FILE_H) } else { 0 }
}

impl Game for Position {
    const VARIANTS: &'static [Variant] = variants::ALL;
    const GUI_CALLS_DRAWS: bool = true;

    type Move = Move;
    /// A blast can change most of the board, and the whole position is small.
    type Undo = Self;
    type FenError = FenError;
    type MoveError = MoveError;

    fn from_fen(fen: &str) -> Result<Self, FenError> {
        fen::read(fen)
    }

    fn fen(&self) -> String {
        fen::write(self)
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        notation::read(self, text)
    }

    fn readable(&self, legal: Move) -> String {
        notation::write(self, legal)
    }

    #[inline]
    fn side_to_move(&self) -> Side {
        self.turn
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key ^ self.state_key
    }

    #[inline]
    fn ply_clock(&self) -> u32 {
        self.ply_clock.into()
    }

    fn move_number(&self) -> u32 {
        self.move_number.into()
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.in_check
    }

    /// Two Kings, and at most one Knight, or else only Bishops on squares of one colour.
    #[inline]
    fn lacks_material(&self) -> bool {
        let [kings, knights, bishops] =
            [Kind::King, Kind::Knight, Kind::Bishop].map(|kind| self.board.of_kind(kind));
        self.board.occupied() == kings | knights | bishops
            && (count(knights | bishops) <= 1
                || knights == 0 && [0, bishops].contains(&(bishops & DARK_SQUARES)))
            && count(kings) == 2
    }

    fn can_mate(&self, side: Side) -> bool {
        count(self.board.of_side(side)) > 1
    }

    fn generate(&self, selection: Selection, moves: &mut Vec<Move>) {
        self.for_each_legal(selection, |legal| moves.push(legal));
    }

    fn count_moves(&self) -> usize {
        let mut total = 0;
        self.for_each_legal(Selection::All, |_| total += 1);
        total
    }

    #[inline]
    fn make(&mut self, legal: Move) -> Self {
        let before = self.clone();
        self.advance(legal);
        before
    }

    #[inline]
    fn unmake(&mut self, before: Self) {
        *self = before;
    }

    fn after_pass(&self) -> Option<Self> {
        let mut position = self.clone();
        position.end_turn(false);
        position.begin_turn(0);
        (!self.in_check).then_some(position)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Position({:?})", self.fen())
    }
}
