//! Hands out a position's moves, likeliest first, generating them only when they are needed.

use std::ops::Range;

use super::history::{Context, History};
use super::parameters::{noisy_history_divisor, promise_weight};
use crate::cpu::accelerated;
use crate::game::{Evaluator, Hint, PackedMove, Selection, Tactics};

/// The moves of every node on the current line, stacked, so that no position has too many.
pub struct MoveStack<M> {
    moves: Vec<M>,
    /// Beside each move, its score above its place in its batch, counted from the end: the greatest
    /// key names the best move, and of equals the first.
    keys: Vec<i32>,
    /// Beside each quiet move, its hint.
    hints: Vec<Hint>,
}

const PLACE_BITS: u32 = 12;
const LAST_PLACE: i32 = (1 << PLACE_BITS) - 1;
/// The largest size of a score that fits a key.
const MAX_SCORE: i32 = i32::MAX >> PLACE_BITS;
const TAKEN: i32 = i32::MIN;
/// Lowers a losing capture's key below all others that are not taken.
const POSTPONEMENT: i32 = 1 << 30;

impl<M: Copy> MoveStack<M> {
    pub fn new() -> Self {
        Self { moves: Vec::new(), keys: Vec::new(), hints: Vec::new() }
    }

    /// Generates a batch of moves, which have no keys yet.
    #[inline]
    fn push_batch<G: Tactics<Move = M>>(&mut self, position: &G, selection: Selection) -> Range<usize> {
        let first = self.moves.len();
        position.generate(selection, &mut self.moves);
        if self.keys.len() < self.moves.len() {
            self.keys.resize(self.moves.len(), TAKEN);
            self.hints.resize(self.moves.len(), Hint::default());
        }
        first..self.moves.len()
    }

    /// Gives the moves of a batch their keys.
    #[inline]
    fn rank(&mut self, batch: Range<usize>, mut score: impl FnMut(M, Hint) -> i32) {
        let listed = self.moves[batch.clone()].iter().zip(&self.hints[batch.clone()]);
        for (place, (key, (&listed, &hint))) in self.keys[batch].iter_mut().zip(listed).enumerate() {
            *key =
                score(listed, hint).clamp(-MAX_SCORE, MAX_SCORE) << PLACE_BITS | (LAST_PLACE - place as i32);
        }
    }

    /// The index of the best move of a batch, if its key is above `floor`.
    #[inline(always)]
    fn best(&self, batch: &Range<usize>, floor: i32) -> Option<usize> {
        let keys = &self.keys[batch.clone()];
        let key = keys.iter().fold(TAKEN, |best, &key| best.max(key));
        (key > floor).then(|| batch.start + (LAST_PLACE - (key & LAST_PLACE)) as usize)
    }

    #[inline]
    fn take(&mut self, index: usize) -> M {
        self.keys[index] = TAKEN;
        self.moves[index]
    }

    /// As [`MoveStack::best`] with no floor, for a batch that is long enough to gain from wide vectors.
    #[inline]
    fn best_of_many(&self, batch: &Range<usize>) -> Option<usize> {
        accelerated(
            #[inline(always)]
            || self.best(batch, TAKEN),
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker<G: Tactics> {
    stage: Stage,
    table_move: Option<G::Move>,
    killer: PackedMove,
    context: Context<G::Move>,
    /// The hint on the latest quiet move, its promise counted from that of the most promising.
    hint: Hint,
    best_promise: i32,
    wants_all: bool,
    /// What the exchange that a good capture starts must win.
    threshold: i32,
    noisy: Range<usize>,
    quiet: Range<usize>,
    /// The index of the next quiet move.
    upcoming: Option<usize>,
}

impl<G: Tactics> Picker<G> {
    /// Picks every legal move. `killer` is a quiet move that refuted a sibling of this position.
    pub fn all(table_move: Option<G::Move>, killer: PackedMove, context: Context<G::Move>) -> Self {
        let (noisy, quiet) = (0..0, 0..0);
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            context,
            hint: Hint::default(),
            best_promise: 0,
            wants_all: true,
            threshold: 0,
            noisy,
            quiet,
            upcoming: None,
        }
    }

    /// Picks only the captures and promotions that win at least `threshold`, after the table's.
    pub fn good_noisy(table_move: Option<G::Move>, threshold: i32) -> Self {
        let table_move = table_move.filter(|&stored| G::is_noisy(stored));
        Self { wants_all: false, threshold, ..Self::all(table_move, PackedMove::NONE, Context::UNKNOWN) }
    }

    /// Drops the quiet moves that are still to come, but for the checks. Early mates are common, so
    /// no count of moves and no evaluation rules a check out.
    #[inline]
    pub fn drop_idle_moves(&mut self, stack: &mut MoveStack<G::Move>) {
        for (key, hint) in stack.keys[self.quiet.clone()].iter_mut().zip(&stack.hints[self.quiet.clone()]) {
            *key = if hint.checks { *key } else { TAKEN };
        }
        self.upcoming = stack.best_of_many(&self.quiet);
    }

    /// The move that is likely to follow the latest.
    #[inline]
    pub fn upcoming(&self, stack: &MoveStack<G::Move>) -> Option<G::Move> {
        self.upcoming.map(|index| stack.moves[index])
    }

    /// Whether the latest move was quiet, and neither the table's move, the killer nor a check.
    pub fn is_idle(&self) -> bool {
        self.stage == Stage::Quiet && !self.hint.checks
    }

    /// The hint on the latest move, if it was picked for that; the best promise is zero.
    pub fn hint(&self) -> Hint {
        self.hint
    }

    /// Whether the latest move was the table's, or a capture that is known to lose nothing.
    pub fn is_promising(&self) -> bool {
        matches!(self.stage, Stage::GenerateNoisy | Stage::GoodNoisy)
    }

    #[inline]
    pub fn next(
        &mut self,
        evaluator: &impl Evaluator<Game = G>,
        position: &G,
        history: &History<G>,
        stack: &mut MoveStack<G::Move>,
    ) -> Option<G::Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateNoisy => {
                    // Of equal gains, the cheaper capturers come earlier in the batch.
                    self.noisy = stack.push_batch(position, Selection::Noisy);
                    stack.rank(self.noisy.clone(), |noisy, _| {
                        G::gain(noisy) + history.noisy_score(position, noisy) / noisy_history_divisor()
                    });
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match stack.best(&self.noisy, -POSTPONEMENT / 2) {
                    Some(index) if Some(stack.moves[index]) == self.table_move => stack.keys[index] = TAKEN,
                    Some(index) if position.exchange_reaches(stack.moves[index], self.threshold) => {
                        return Some(stack.take(index));
                    }
                    Some(index) => stack.keys[index] -= POSTPONEMENT,
                    None if self.wants_all => self.stage = Stage::Killer,
                    None => return None,
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let killer = position.unpack(self.killer).filter(|&killer| !G::is_noisy(killer));
                    if killer.is_some() && killer != self.table_move {
                        return killer;
                    }
                }
                Stage::GenerateQuiet => {
                    self.list_quiet_moves(evaluator, position, history, stack);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.upcoming {
                    Some(index) => {
                        let (quiet, hint) = (stack.take(index), stack.hints[index]);
                        self.upcoming = stack.best_of_many(&self.quiet);
                        self.hint = Hint { promise: hint.promise - self.best_promise, ..hint };
                        if Some(quiet) != self.table_move && G::pack(quiet) != self.killer {
                            return Some(quiet);
                        }
                    }
                    None => (self.stage, self.hint) = (Stage::BadNoisy, Hint::default()),
                },
                Stage::BadNoisy => {
                    return stack.best(&self.noisy, TAKEN).map(|index| stack.take(index));
                }
            }
        }
    }

    /// Orders them by their history, and by what they seem to do here.
    #[inline(never)]
    fn list_quiet_moves(
        &mut self,
        evaluator: &impl Evaluator<Game = G>,
        position: &G,
        history: &History<G>,
        stack: &mut MoveStack<G::Move>,
    ) {
        self.quiet = stack.push_batch(position, Selection::Quiet);
        let hints = &mut stack.hints[self.quiet.clone()];
        evaluator.hint(position, self.context.last_move, &stack.moves[self.quiet.clone()], hints);
        let (history, mut best_promise) = (history.quiet_scorer(position, self.context), i32::MIN);
        stack.rank(self.quiet.clone(), |quiet, hint| {
            best_promise = best_promise.max(hint.promise);
            history(quiet) + hint.promise * promise_weight()
        });
        (self.best_promise, self.upcoming) = (best_promise, stack.best_of_many(&self.quiet));
    }

    /// Removes this node's moves from the stack.
    #[inline]
    pub fn finish(self, stack: &mut MoveStack<G::Move>) {
        let length = stack.moves.len() - self.noisy.len() - self.quiet.len();
        stack.moves.truncate(length);
    }
}
