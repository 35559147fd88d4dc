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
    /// Beside each quiet move, the promise of its hint.
    promises: Vec<i32>,
}

const PLACE_BITS: u32 = 12;
const LAST_PLACE: i32 = (1 << PLACE_BITS) - 1;
/// The lowest bits of a quiet move's score mark a check, and a safe target.
const CHECK: i32 = 1 << PLACE_BITS;
const SAFE: i32 = 2 << PLACE_BITS;
/// The largest size of a score that fits a key.
const MAX_SCORE: i32 = i32::MAX >> PLACE_BITS;
const TAKEN: i32 = i32::MIN;
/// Lowers a losing capture's key below all others that are not taken.
const POSTPONEMENT: i32 = 1 << 30;

impl<M: Copy> MoveStack<M> {
    pub fn new() -> Self {
        Self { moves: Vec::new(), keys: Vec::new(), promises: Vec::new() }
    }

    /// Generates moves, and scores them with what `scorer` gives, which is a score and a promise.
    #[inline]
    fn push_batch<G: Tactics<Move = M>, S: Fn(M) -> (i32, i32)>(
        &mut self,
        position: &G,
        selection: Selection,
        scorer: impl FnOnce() -> S,
    ) -> Range<usize> {
        let first = self.moves.len();
        position.generate(selection, &mut self.moves);
        if self.keys.len() < self.moves.len() {
            self.keys.resize(self.moves.len(), TAKEN);
            self.promises.resize(self.moves.len(), 0);
        }
        let (keys, promises, moves) =
            (&mut self.keys[first..], &mut self.promises[first..], &self.moves[first..]);
        accelerated(
            #[inline(always)]
            || {
                let score = scorer();
                for (place, ((key, promise), &listed)) in keys.iter_mut().zip(promises).zip(moves).enumerate()
                {
                    let rank;
                    (rank, *promise) = score(listed);
                    *key = rank << PLACE_BITS | (LAST_PLACE - place as i32);
                }
            },
        );
        first..self.moves.len()
    }

    /// The index and key of the best move of a batch, if its key is above `floor`.
    #[inline]
    fn best(&self, batch: &Range<usize>, floor: i32) -> Option<(usize, i32)> {
        let keys = &self.keys[batch.clone()];
        let key = accelerated(
            #[inline(always)]
            || keys.iter().fold(TAKEN, |best, &key| best.max(key)),
        );
        (key > floor).then(|| (batch.start + (LAST_PLACE - (key & LAST_PLACE)) as usize, key))
    }

    #[inline]
    fn take_best(&mut self, batch: &Range<usize>, floor: i32) -> Option<(usize, i32)> {
        self.best(batch, floor).inspect(|&(index, _)| self.keys[index] = TAKEN)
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
    context: Context,
    /// The hint on the latest quiet move, its promise counted from that of the most promising.
    hint: Hint,
    best_promise: i32,
    wants_all: bool,
    noisy: Range<usize>,
    quiet: Range<usize>,
    /// The index and key of the next quiet move.
    upcoming: Option<(usize, i32)>,
}

impl<G: Tactics> Picker<G> {
    /// Picks every legal move. `killer` is a quiet move that refuted a sibling of this position.
    pub fn all(table_move: Option<G::Move>, killer: PackedMove, context: Context) -> Self {
        let (noisy, quiet) = (0..0, 0..0);
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            context,
            hint: Hint::default(),
            best_promise: 0,
            wants_all: true,
            noisy,
            quiet,
            upcoming: None,
        }
    }

    /// Picks only the captures and promotions that lose no material.
    pub fn good_noisy(table_move: Option<G::Move>) -> Self {
        let table_move = table_move.filter(|&stored| G::is_noisy(stored));
        Self { wants_all: false, ..Self::all(table_move, PackedMove::NONE, Context::default()) }
    }

    /// Drops the quiet moves that are still to come, but for the checks. Early mates are common, so
    /// no count of moves and no evaluation rules a check out.
    #[inline]
    pub fn drop_idle_moves(&mut self, stack: &mut MoveStack<G::Move>) {
        for key in &mut stack.keys[self.quiet.clone()] {
            *key = if *key & CHECK == 0 { TAKEN } else { *key };
        }
        self.upcoming = stack.best(&self.quiet, TAKEN);
    }

    /// The move that is likely to follow the latest.
    #[inline]
    pub fn upcoming(&self, stack: &MoveStack<G::Move>) -> Option<G::Move> {
        self.upcoming.map(|(index, _)| stack.moves[index])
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
                    let score = |noisy| {
                        (G::gain(noisy) + history.noisy_score(position, noisy) / noisy_history_divisor(), 0)
                    };
                    self.noisy = stack.push_batch(position, Selection::Noisy, || score);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match stack.take_best(&self.noisy, -POSTPONEMENT / 2) {
                    Some((index, _)) if Some(stack.moves[index]) == self.table_move => {}
                    Some((index, _)) if position.exchange_reaches(stack.moves[index], 0) => {
                        return Some(stack.moves[index]);
                    }
                    Some((index, key)) => stack.keys[index] = key - POSTPONEMENT,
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
                    self.quiet = stack.push_batch(
                        position,
                        Selection::Quiet,
                        #[inline(always)]
                        || quiet_order(evaluator, position, history, self.context),
                    );
                    self.upcoming = stack.best(&self.quiet, TAKEN);
                    self.best_promise = stack.promises[self.quiet.clone()]
                        .iter()
                        .fold(i32::MIN, |best, &promise| best.max(promise));
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.upcoming {
                    Some((index, key)) => {
                        stack.keys[index] = TAKEN;
                        self.upcoming = stack.best(&self.quiet, TAKEN);
                        let quiet = stack.moves[index];
                        let promise = stack.promises[index] - self.best_promise;
                        self.hint = Hint { promise, checks: key & CHECK != 0, is_safe: key & SAFE != 0 };
                        if Some(quiet) != self.table_move && G::pack(quiet) != self.killer {
                            return Some(quiet);
                        }
                    }
                    None => (self.stage, self.hint) = (Stage::BadNoisy, Hint::default()),
                },
                Stage::BadNoisy => {
                    return stack.take_best(&self.noisy, TAKEN).map(|(index, _)| stack.moves[index]);
                }
            }
        }
    }

    /// Removes this node's moves from the stack.
    #[inline]
    pub fn finish(self, stack: &mut MoveStack<G::Move>) {
        let length = stack.moves.len() - self.noisy.len() - self.quiet.len();
        stack.moves.truncate(length);
    }
}

/// Orders quiet moves by their history, and by what they seem to do here.
#[inline(always)]
fn quiet_order<G: Tactics>(
    evaluator: &impl Evaluator<Game = G>,
    position: &G,
    history: &History<G>,
    context: Context,
) -> impl Fn(G::Move) -> (i32, i32) {
    let (history, hints) = (history.quiet_scorer(position, context), evaluator.hints(position));
    #[inline(always)]
    move |quiet| {
        let hint = hints(quiet);
        let score = history(quiet) + hint.promise * promise_weight();
        let marks = i32::from(hint.is_safe) << 1 | i32::from(hint.checks);
        (score.clamp(-MAX_SCORE / 2, MAX_SCORE / 2) & !3 | marks, hint.promise)
    }
}
