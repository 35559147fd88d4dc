//! The legal moves. Most are known to be safe for the King; only the rest are tested.

use super::square::{Bitboard, END_RANKS, forward, rank, squares};
use super::{Kind, Move, Position, Square, attacks};
use crate::game::{Game, Selection};

impl Position {
    /// Visits the selected legal moves, those of the cheaper pieces first.
    #[inline(always)]
    pub(super) fn for_each_legal(&self, selection: Selection, mut visit: impl FnMut(Move)) {
        let (board, side) = (&self.board, self.turn);
        let Some(king) = board.king(side) else { return };
        let doubtful = if self.in_check() { !0 } else { king.bit() | self.shields(king) };
        let selected = |noisy: Bitboard| match selection {
            Selection::All => !0,
            Selection::Noisy => noisy,
            Selection::Quiet => !noisy,
        };
        let mut offer = |kind, origin: Square, target, becomes| {
            let candidate = board.describe(side, kind, origin, target, becomes);
            if (doubtful & origin.bit() == 0 && !candidate.has_effects()) || self.is_safe(candidate) {
                visit(candidate);
            }
        };

        let (enemies, mut pawns) = (board.of_side(!side), board.pieces(side, Kind::Pawn));
        if selection == Selection::Noisy {
            pawns &= attacks::of_pawns(!side, enemies | self.en_passant) | rank(side, 6);
        }
        for origin in squares(pawns) {
            let noisy = attacks::of_pawns(side, origin.bit()) | END_RANKS;
            for target in squares(self.pawn_targets(origin) & selected(noisy)) {
                for &becomes in outcomes(Kind::Pawn, target) {
                    offer(Kind::Pawn, origin, target, becomes);
                }
            }
        }
        for kind in Kind::ALL[Kind::Head as usize..=Kind::King as usize].iter().copied() {
            for origin in squares(board.pieces(side, kind)) {
                for target in squares(self.piece_targets(kind, origin) & selected(enemies)) {
                    offer(kind, origin, target, kind);
                }
            }
        }
    }

    /// The move of the piece on `origin` to `target`, if it can go there, whatever befalls its King.
    #[inline]
    pub(super) fn candidate(&self, origin: Square, target: Square, becomes: Kind) -> Option<Move> {
        let kind = self.board.piece_on(origin).filter(|piece| piece.side == self.turn)?.kind;
        let targets =
            if kind == Kind::Pawn { self.pawn_targets(origin) } else { self.piece_targets(kind, origin) };
        (targets & target.bit() != 0 && outcomes(kind, target).contains(&becomes))
            .then(|| self.board.describe(self.turn, kind, origin, target, becomes))
    }

    /// Whether a candidate leaves the mover's King as the rules demand.
    pub(super) fn is_safe(&self, candidate: Move) -> bool {
        let (board, side) = (&self.board, self.turn);
        let Some(king) = board.king(side) else { return false };
        if candidate.has_effects() {
            let mut after = *board;
            after.play(side, candidate);
            return after.may_follow_move_of(side);
        }
        let Move { origin, target, .. } = candidate;
        let occupied = board.occupied() ^ origin.bit() | target.bit();
        let is_calm = |square| board.attackers(!side, square, occupied) & !target.bit() == 0;
        board.is_immune(side)
            || (is_calm(if origin == king { target } else { king })
                && (!candidate.is_castling()
                    || (!self.in_check()
                        && is_calm(Square::from_index(origin.index().midpoint(target.index()))))))
    }

    /// The mover's pieces that may be pinned; a few more do no harm.
    #[inline(always)]
    fn shields(&self, king: Square) -> Bitboard {
        let (board, occupied) = (&self.board, self.board.occupied());
        let (own, enemies) = (board.of_side(self.turn), board.of_side(!self.turn));
        let before = |slide: fn(Square, Bitboard) -> Bitboard, sliders: Bitboard| {
            if slide(king, enemies) & sliders & enemies == 0 { 0 } else { slide(king, occupied) & own }
        };
        before(attacks::diagonal, board.diagonal_sliders())
            | before(attacks::straight, board.straight_sliders(king))
    }

    /// The pieces that the mover may capture. An enemy King is only ever in reach while it is immune.
    #[inline(always)]
    fn prey(&self) -> Bitboard {
        self.board.of_side(!self.turn) & !self.board.of_kind(Kind::King)
    }

    #[inline(always)]
    fn pawn_targets(&self, origin: Square) -> Bitboard {
        let (side, empty) = (self.turn, !self.board.occupied());
        let step = forward(side, origin.bit()) & empty;
        let double_step = forward(side, step & rank(side, 2)) & empty;
        let victims = self.prey() | self.en_passant & rank(side, 5);
        step | double_step | attacks::of_pawns(side, origin.bit()) & victims
    }

    #[inline(always)]
    fn piece_targets(&self, kind: Kind, origin: Square) -> Bitboard {
        let occupied = self.board.occupied();
        let reach = attacks::of(self.turn, kind, origin, occupied);
        let steps = match kind {
            Kind::Assassin => attacks::within(1, origin),
            Kind::King if self.castling != 0 => reach | self.castling_targets(origin),
            _ => reach,
        };
        reach & self.prey() | steps & !occupied
    }

    /// Where the King lands in castling with each Rook that it sees and that has the right.
    #[inline(always)]
    fn castling_targets(&self, king: Square) -> Bitboard {
        let rooks = self.castling & rank(self.turn, 0) & attacks::straight(king, self.board.occupied());
        squares(rooks).fold(0, |targets, rook| {
            targets | if rook.file() > king.file() { king.bit() << 2 } else { king.bit() >> 2 }
        })
    }
}

/// What a piece may be once it has reached `target`.
#[inline(always)]
pub fn outcomes(kind: Kind, target: Square) -> &'static [Kind] {
    if kind == Kind::Pawn && target.bit() & END_RANKS != 0 {
        &Kind::PROMOTIONS
    } else {
        &Kind::ALL[kind as usize..=kind as usize]
    }
}
