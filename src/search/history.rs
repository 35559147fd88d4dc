//! What one thread has learnt about moves, and about the errors of the evaluation.

use std::marker::PhantomData;

use super::parameters::*;
use super::value::Value;
use crate::game::{RESEMBLANCES, Tactics};

/// No score in a table gets further from zero.
const SCORE_LIMIT: i32 = 16_384;
/// Earlier moves share this many rows by hash: one row each would take hundreds of megabytes.
const CONTINUATION_ROWS: usize = 128;
/// Positions share this many corrections of each kind, by hash.
const CORRECTIONS: usize = 1 << 12;

/// Stands for the move that led to a position, and selects what was learnt after like moves.
#[derive(Clone, Copy, Default)]
pub struct Continuation(usize);

impl Continuation {
    /// `position` is the one in which the move is about to be played.
    #[inline]
    pub fn of<G: Tactics>(position: &G, played: G::Move) -> Self {
        let hash = (G::move_class(played) as u32).wrapping_mul(0x9E37_79B9) as usize >> 16;
        Self(hash * 2 + position.side_to_move() as usize)
    }

    #[inline]
    fn row(self) -> usize {
        self.0 % CONTINUATION_ROWS
    }
}

/// How a position was reached.
#[derive(Clone, Copy)]
pub struct Context<M> {
    /// `None` at the root and after a pass.
    pub last_move: Option<M>,
    /// For the moves one and two plies before.
    pub continuations: [Continuation; 2],
}

impl<M> Context<M> {
    pub const UNKNOWN: Self = Self { last_move: None, continuations: [Continuation(0); 2] };
}

/// Where the corrections of a position lie: one for each of its resemblances, and one for the last move.
#[derive(Clone, Copy)]
pub struct Kinship([u16; RESEMBLANCES + 1]);

impl Kinship {
    #[inline]
    pub fn of(position: &impl Tactics, Continuation(arrival): Continuation) -> Self {
        let (hashes, side) = (position.resemblances(), position.side_to_move() as u16);
        Self(std::array::from_fn(|kind| hashes.get(kind).map_or(arrival as u16, |hash| hash << 1 | side)))
    }
}

pub struct History<G> {
    /// By side and class.
    quiet: Vec<i16>,
    /// By earlier move and class.
    continuation: Vec<i16>,
    /// By side, class and victim.
    noisy: Vec<i16>,
    /// By how much the search has differed from the evaluation in like positions.
    corrections: Box<[[i16; CORRECTIONS]; RESEMBLANCES + 1]>,
    game: PhantomData<fn(G)>,
}

impl<G: Tactics> History<G> {
    pub fn new() -> Self {
        let mut history = Self {
            quiet: vec![0; 2 * G::MOVE_CLASSES],
            continuation: vec![0; CONTINUATION_ROWS * G::MOVE_CLASSES],
            noisy: vec![0; 2 * G::MOVE_CLASSES * G::VICTIM_CLASSES],
            corrections: Box::new([[0; CORRECTIONS]; RESEMBLANCES + 1]),
            game: PhantomData,
        };
        // Touching every page now keeps the page faults out of the first search.
        std::hint::black_box(&mut history).clear();
        history
    }

    pub fn clear(&mut self) {
        for table in
            [&mut self.quiet, &mut self.continuation, &mut self.noisy, self.corrections.as_flattened_mut()]
        {
            table.fill(0);
        }
    }

    /// Lets what an earlier search learnt of quiet moves count for less.
    pub fn fade(&mut self) {
        self.quiet.iter_mut().for_each(|score| *score -= *score / 16 * history_fading() as i16);
    }

    /// Scores quiet moves in one position, having looked up its rows once.
    #[inline(always)]
    pub fn quiet_scorer(&self, position: &G, context: Context<G::Move>) -> impl Fn(G::Move) -> i32 {
        let own = row::<G>(&self.quiet, position.side_to_move() as usize);
        let [last, before_last] =
            context.continuations.map(|earlier| row::<G>(&self.continuation, earlier.row()));
        move |quiet| {
            let class = G::move_class(quiet);
            i32::from(own[class])
                + (i32::from(last[class]) * last_move_weight()
                    + i32::from(before_last[class]) * earlier_move_weight())
                    / 16
        }
    }

    #[inline]
    pub fn noisy_score(&self, position: &G, noisy: G::Move) -> i32 {
        self.noisy[noisy_index(position, noisy)].into()
    }

    /// Rewards the move that caused a cutoff and penalises those tried in vain before it.
    pub fn learn_cutoff(
        &mut self,
        position: &G,
        context: Context<G::Move>,
        depth: i32,
        best: G::Move,
        failed: &[G::Move],
    ) {
        self.adjust(position, context, best, (history_bonus() * depth).min(history_limit()));
        // A capture's success says nothing against quiet moves.
        for &failure in failed.iter().filter(|&&failure| G::is_noisy(failure) || !G::is_noisy(best)) {
            self.adjust(position, context, failure, -(history_penalty() * depth).min(history_limit()));
        }
    }

    /// What to add to the static evaluation of a position.
    #[inline]
    pub fn correction(&self, Kinship(places): Kinship) -> Value {
        let weights =
            [correction_pawns(), correction_officers(), correction_officers(), correction_arrival()];
        let terms = self.corrections.iter().zip(places).zip(weights);
        let sum: i32 = terms
            .map(|((table, place), weight)| weight * i32::from(table[usize::from(place) % CORRECTIONS]))
            .sum();
        sum / SCORE_LIMIT
    }

    /// Learns that a search found a position better than its corrected evaluation by `error`.
    #[inline]
    pub fn learn_error(&mut self, Kinship(places): Kinship, depth: i32, error: Value) {
        let bonus = (error * depth * correction_rate() / 16).clamp(-SCORE_LIMIT / 4, SCORE_LIMIT / 4);
        for (table, place) in self.corrections.iter_mut().zip(places) {
            nudge(&mut table[usize::from(place) % CORRECTIONS], bonus);
        }
    }

    #[inline]
    fn adjust(&mut self, position: &G, context: Context<G::Move>, tried: G::Move, bonus: i32) {
        if G::is_noisy(tried) {
            return nudge(&mut self.noisy[noisy_index(position, tried)], bonus);
        }
        let class = G::move_class(tried);
        nudge(&mut self.quiet[position.side_to_move() as usize * G::MOVE_CLASSES + class], bonus);
        for earlier in context.continuations {
            nudge(&mut self.continuation[earlier.row() * G::MOVE_CLASSES + class], bonus);
        }
    }
}

#[inline]
fn row<G: Tactics>(table: &[i16], index: usize) -> &[i16] {
    &table[index * G::MOVE_CLASSES..][..G::MOVE_CLASSES]
}

#[inline]
fn noisy_index<G: Tactics>(position: &G, noisy: G::Move) -> usize {
    (position.side_to_move() as usize * G::MOVE_CLASSES + G::move_class(noisy)) * G::VICTIM_CLASSES
        + G::victim_class(noisy)
}

/// Adds a bonus that shrinks as the score nears its limit, so that old knowledge fades.
#[inline]
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / SCORE_LIMIT) as i16;
}
