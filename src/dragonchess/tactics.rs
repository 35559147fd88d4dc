//! Hints for the search: classes of moves, and what an exchange of captures wins.

use super::bitboard::Stack;
use super::outlook::Outlook;
use super::{Kind, Move, Position, Square, zobrist};
use crate::cpu::accelerated;
use crate::game::{Game, Hint, PackedMove, Tactics};

/// Rough values for ordering and pruning. They do not follow the weights.
const fn worth(kind: Kind) -> i32 {
    match kind {
        Kind::Sylph | Kind::Warrior | Kind::Dwarf => 100,
        Kind::Basilisk => 250,
        Kind::Unicorn | Kind::Elemental => 300,
        Kind::Thief | Kind::Griffon => 400,
        Kind::Hero => 450,
        Kind::Oliphant | Kind::Cleric => 550,
        Kind::Paladin | Kind::Mage => 1100,
        Kind::Dragon => 1500,
        Kind::King => 20_000,
    }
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
        let mover = self.side_to_move();
        let mut waiting = self.forces(mover);
        let mut answering = self.forces(!mover);
        let mut latest = first;
        // `balance` is kept for the side that made `latest`, which is content with zero or more.
        loop {
            let mover_is_content = waiting.side == mover;
            answering = answering.after(latest);
            let mut stake = worth(latest.resulting_kind());
            let Some(answer) = self.best_capturer(self.attackers(target, &answering), target) else {
                // Nothing takes the piece, but frozen it is half lost.
                stake = if waiting.would_freeze_on(target) { stake / 2 } else { 0 };
                return (balance >= stake) == mover_is_content;
            };
            if balance >= stake {
                return mover_is_content;
            }
            balance = stake - balance - 1;
            if answer.is_from_afar() {
                return !mover_is_content;
            }
            waiting.pieces.remove(latest.origin());
            waiting.occupied = answering.occupied;
            (waiting, answering, latest) = (answering, waiting, answer);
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
    fn hints(&self) -> impl Fn(Move) -> Hint {
        let outlook = accelerated(
            #[inline(always)]
            || Outlook::of(self),
        );
        move |quiet| outlook.hint(quiet)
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
    fn structure_key(&self) -> u64 {
        self.pawn_key()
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
