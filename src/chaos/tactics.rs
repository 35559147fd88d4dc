//! Hints for the search: classes of moves, and what an exchange of captures wins.

use super::board::{self, Board};
use super::movegen::outcomes;
use super::position::TURN;
use super::square::squares;
use super::{Kind, Move, Position, Square, attacks, variants};
use crate::game::{Game, Hint, PackedMove, RESEMBLANCES, Side, Tactics, short_hash};

/// What these add to the promise of a quiet move.
const CHECK: i32 = 500;
const ESCAPE: i32 = 600;
const DANGER: i32 = 700;

/// The capture on `target` by the least of the side's pieces, pinned or not.
#[inline(always)]
fn cheapest_capture(board: &Board, side: Side, target: Square) -> Option<Move> {
    let attackers = board.attackers(side, target, board.occupied());
    // The piece may have died in a blast of its own making.
    if attackers == 0 || (board.kind_on(target)? == Kind::King && board.is_immune(!side)) {
        return None;
    }
    let (kind, origin) = Kind::ALL
        .into_iter()
        .find_map(|kind| Some((kind, Square::first(attackers & board.of_kind(kind))?)))?;
    Some(board.describe(side, kind, origin, target, outcomes(kind, target)[0]))
}

impl Position {
    /// Checks and escapes come first, and last the moves that put a piece where it can be won.
    #[inline]
    pub(super) fn hints(&self) -> impl Fn(Move) -> Hint {
        let (board, enemy, occupied) = (&self.board, !self.turn, self.board.occupied());
        let reach = |kind| {
            let pieces = squares(board.pieces(enemy, kind));
            pieces.fold(0, |reach, origin| reach | attacks::of(enemy, kind, origin, occupied))
        };
        let by_pawns = attacks::of_pawns(enemy, board.pieces(enemy, Kind::Pawn)) | reach(Kind::Head);
        let by_minors = by_pawns | reach(Kind::Knight) | reach(Kind::Bishop) | reach(Kind::Necromancer);
        let by_rooks = by_minors | reach(Kind::Rook) | reach(Kind::Hydra);
        let danger = Kind::ALL.map(|kind| match kind {
            Kind::Knight | Kind::Bishop | Kind::Hydra | Kind::Necromancer => by_pawns,
            Kind::Rook => by_minors,
            Kind::Queen => by_rooks,
            Kind::Assassin => by_rooks | reach(Kind::Queen),
            _ => 0,
        });
        let king = board.king(enemy).filter(|_| !board.is_immune(enemy));
        let checks = Kind::ALL.map(|kind| king.map_or(0, |king| attacks::of(enemy, kind, king, occupied)));
        move |quiet| {
            let is_in = |sets: &[u64], square: Square| sets[quiet.kind as usize] & square.bit() != 0;
            let checks = is_in(&checks, quiet.target);
            let promise = CHECK * i32::from(checks) + ESCAPE * i32::from(is_in(&danger, quiet.origin))
                - DANGER * i32::from(is_in(&danger, quiet.target));
            Hint { promise, checks, is_safe: false }
        }
    }

    /// Plays out the captures on a move's target with all their effects, either side being free to
    /// stop. `balance` is what the mover has won beyond the threshold, before any answer.
    fn wins_exchange(&self, mut latest: Move, mut balance: i32) -> bool {
        let (mut board, mut side) = (self.board, self.turn);
        // `balance` is kept for `side`, which made `latest` and is content with zero or more.
        loop {
            board.play(side, latest);
            let Some(answer) = cheapest_capture(&board, !side, latest.target) else { break };
            balance = i32::from(answer.swing) - balance - 1;
            if balance < 0 {
                break;
            }
            (side, latest) = (!side, answer);
        }
        side == self.turn
    }
}

impl Tactics for Position {
    const MOVE_CLASSES: usize = Kind::COUNT * 64;
    const VICTIM_CLASSES: usize = Kind::COUNT + 1;
    const BENCH_POSITIONS: &'static [&'static str] = variants::BENCH_POSITIONS;

    #[inline]
    fn pack(legal: Move) -> PackedMove {
        PackedMove((legal.origin.index() | legal.target.index() << 6 | (legal.becomes as usize) << 12) as u32)
    }

    #[inline]
    fn unpack(&self, packed: PackedMove) -> Option<Move> {
        let bits = (packed != PackedMove::NONE).then_some(packed.0 as usize)?;
        let (origin, target) = (Square::from_index(bits), Square::from_index(bits >> 6));
        self.candidate(origin, target, *Kind::ALL.get(bits >> 12)?).filter(|&found| self.is_safe(found))
    }

    #[inline]
    fn move_class(legal: Move) -> usize {
        legal.kind as usize * 64 + legal.target.index()
    }

    #[inline]
    fn victim_class(legal: Move) -> usize {
        // No King is ever captured, so plain promotions borrow its class.
        legal.victim.or(legal.promotion().and(Some(Kind::King))).map_or(0, |kind| kind as usize + 1)
    }

    #[inline]
    fn gain(legal: Move) -> i32 {
        legal.swing.into()
    }

    #[inline]
    fn exchange_reaches(&self, legal: Move, threshold: i32) -> bool {
        let balance = Self::gain(legal) - threshold;
        // An answer wins the piece and at most a raised pawn, unless the piece explodes.
        let raised = if self.board.of_kind(Kind::Necromancer) == 0 { 0 } else { Kind::Pawn.worth() };
        let can_afford_loss = legal.kind != Kind::Bomber && balance >= legal.becomes.worth() + raised;
        balance >= 0 && (can_afford_loss || legal.kind == Kind::King || self.wins_exchange(legal, balance))
    }

    #[inline]
    fn resemblances(&self) -> [u16; RESEMBLANCES] {
        let pawns = self.board.of_kind(Kind::Pawn);
        [pawns, self.board.of_side(Side::White) & !pawns, self.board.of_side(Side::Black) & !pawns]
            .map(short_hash)
    }

    /// Wrong after a capture with effects, and where a right to castle or capture en passant changes.
    #[inline]
    fn key_after(&self, legal: Move) -> u64 {
        let Move { origin, target, .. } = legal;
        let captured = legal.victim.map_or(0, |victim| board::key(!self.turn, victim, target));
        let moved = board::key(self.turn, legal.kind, origin) ^ board::key(self.turn, legal.becomes, target);
        self.key() ^ TURN ^ captured ^ moved
    }

    /// The start of a chain reaction.
    #[inline]
    fn is_upheaval(&self, legal: Move) -> bool {
        let others = self.board.of_kind(Kind::Bomber) & !legal.origin.bit();
        legal.victim == Some(Kind::Bomber) && attacks::within(1, legal.target) & others != 0
    }

    #[inline]
    fn risks_zugzwang(&self) -> bool {
        self.board.officers(self.turn) == 0
    }

    #[inline]
    fn pass(&mut self) {
        self.switch_sides();
    }
}
