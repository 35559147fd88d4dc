//! Hints for the search: classes of moves, and what an exchange of captures wins.

use super::bitboard::Stack;
use super::{Kind, Move, Position, Square, zobrist};
use crate::cpu::accelerated;
use crate::game::{Game, PackedMove, RESEMBLANCES, Side, Tactics, short_hash};

/// Rough values for ordering and pruning. They do not follow the weights.
#[inline(always)]
pub fn worth(kind: Kind) -> i32 {
    // In the order of `Kind::ALL`. A `match` would compile to jumps that are hard to predict.
    [100, 400, 1500, 550, 300, 450, 400, 550, 1100, 1100, 100, 250, 300, 100, 20_000][kind as usize]
}

impl Position {
    /// The least valuable of `attackers`, but before all a Dragon that strikes `target` from afar.
    #[inline(always)]
    fn best_capturer(&self, attackers: Stack, target: Square) -> Option<Move> {
        if !attackers.any() {
            return None;
        }
        let mut best = (i32::MAX, None);
        attackers.for_each(
            #[inline(always)]
            |origin| {
                let Some(kind) = self.kind_on(origin) else { return };
                let capture = Move::new(kind, origin, target, None);
                let stake = if capture.is_from_afar() { 0 } else { worth(kind) };
                if stake < best.0 {
                    best = (stake, Some(capture));
                }
            },
        );
        best.1
    }

    /// Plays out the captures on a move's target, either side being free to stop.
    /// `balance` is what the mover has won beyond the threshold, before any answer.
    #[inline(always)]
    fn wins_exchange(&self, first: Move, mut balance: i32) -> bool {
        let target = first.target();
        let (mut side, mut latest, mut unmoved) = (self.side_to_move(), first, !Stack::from(target));
        // `balance` is kept for `side`, which made `latest` and is content with zero or more.
        loop {
            let mover_is_content = side == self.side_to_move();
            let answering = self.forces(!side).among(unmoved).after(latest);
            let mut stake = worth(latest.resulting_kind());
            let Some(answer) = self.best_capturer(self.attackers(target, &answering), target) else {
                // Nothing takes the piece, but frozen it is half lost.
                stake = if self.forces(side).among(unmoved).would_freeze_on(target) { stake / 2 } else { 0 };
                return (balance >= stake) == mover_is_content;
            };
            if balance >= stake {
                return mover_is_content;
            }
            balance = stake - balance - 1;
            if answer.is_from_afar() {
                return !mover_is_content;
            }
            (side, unmoved, latest) = (!side, unmoved & !Stack::from(latest.origin()), answer);
        }
    }
}

impl Tactics for Position {
    const MOVE_CLASSES: usize = Move::CLASSES;
    const VICTIM_CLASSES: usize = Kind::COUNT + 1;
    const BENCH_POSITIONS: &'static [&'static str] = super::bench::POSITIONS;

    // Files of self-play games hold moves in this form.
    #[inline]
    fn pack(legal: Move) -> PackedMove {
        PackedMove((legal.origin().index() | legal.target().index() << Square::BITS) as u32)
    }

    fn unpack(&self, PackedMove(bits): PackedMove) -> Option<Move> {
        let (origin, target) =
            (Square::from_index(bits as usize), Square::from_index(bits as usize >> Square::BITS));
        self.candidate(origin, target).filter(|&candidate| self.is_safe(candidate))
    }

    #[inline]
    fn move_class(legal: Move) -> usize {
        legal.class()
    }

    #[inline]
    fn victim_class(legal: Move) -> usize {
        // No King is ever captured, so plain promotions borrow its class.
        legal.victim().or(legal.is_promotion().then_some(Kind::King)).map_or(0, |kind| kind as usize + 1)
    }

    #[inline]
    fn gain(legal: Move) -> i32 {
        let promotion = if legal.is_promotion() { worth(Kind::Hero) - worth(Kind::Warrior) } else { 0 };
        legal.victim().map_or(0, worth) + promotion
    }

    #[inline]
    fn exchange_reaches(&self, legal: Move, threshold: i32) -> bool {
        let balance = Self::gain(legal) - threshold;
        let cannot_be_answered = legal.is_from_afar() || legal.kind() == Kind::King;
        balance >= 0
            && (cannot_be_answered
                || balance >= worth(legal.resulting_kind())
                || accelerated(
                    #[inline(always)]
                    || self.wins_exchange(legal, balance),
                ))
    }

    #[inline]
    fn resemblances(&self) -> [u16; RESEMBLANCES] {
        let pawns = self.pawns();
        let officers = |side| self.of_side(side) & !pawns;
        [pawns, officers(Side::White), officers(Side::Black)].map(|squares| short_hash(squares.folded()))
    }

    #[inline]
    fn key_after(&self, legal: Move) -> u64 {
        let mut key = self.key() ^ zobrist::TURN;
        legal.for_each_change(
            self.side_to_move(),
            #[inline(always)]
            |_, piece, square| key ^= zobrist::key(piece, square),
        );
        key
    }

    #[inline]
    fn risks_zugzwang(&self) -> bool {
        let officers = self.forces(self.side_to_move()).active() & !self.pawns() & !*self.of_kind(Kind::King);
        !officers.any()
    }

    #[inline]
    fn pass(&mut self) {
        self.switch_sides();
    }
}
