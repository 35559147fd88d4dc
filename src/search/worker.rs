//! One thread's walk through the tree: the current line, and when to give it up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::history::{Context, Continuation, History, Kinship};
use super::parameters::{fade_limit, fade_plies, tempo};
use super::picker::MoveStack;
use super::table::{Entry, Table};
use super::value::{self, MAX_PLY, Value};
use super::{Instant, Move, Signals};
use crate::game::{Evaluator, Game, PLY_CLOCK_LIMIT, PackedMove, Tactics, Timeline};

/// Nodes between looks at the clock: about a quarter of a millisecond.
const POLL_INTERVAL: u64 = 512;

/// What the threads of one search have in common.
pub struct Shared<'a, E: Evaluator> {
    pub game: &'a Timeline<E::Game>,
    pub evaluator: &'a E,
    pub table: &'a Table,
    pub signals: &'a Signals,
    pub began: Instant,
    pub time_limit: Duration,
    pub node_limit: u64,
    /// The sum of what the threads have reported so far.
    pub nodes: AtomicU64,
    /// Set when the main thread is done.
    pub finished: AtomicBool,
}

/// A limit was reached. The worker is left in the middle of its line, and must not search again.
pub struct Halted;

/// What is kept for one ply of the current line.
pub struct Frame<E: Evaluator> {
    /// Takes back the move that led here; `None` at the root and after a pass.
    undo: Option<<E::Game as Game>::Undo>,
    /// It is up to date only within the worker's `accumulated_plies`.
    accumulator: E::Accumulator,
    last_move: Option<Move<E>>,
    /// Stands for the move that led here.
    arrival: Continuation,
    /// Plies since the last pass, across which no repetition counts.
    pub plies_since_pass: usize,
    /// The adjusted static evaluation; `None` in check.
    pub evaluation: Option<Value>,
    /// The static evaluation after a pass, if it came with that of this position.
    after_pass: Option<Value>,
    pub killer: PackedMove,
    /// The plies by which the move that led here was reduced.
    pub reduction: i32,
    /// How many of the nodes at this ply were cut off, under the current grandparent.
    pub cutoffs: i32,
    /// The best line from here.
    pub line: Vec<Move<E>>,
}

/// A move that may be played at the root.
#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub first: M,
    /// The nodes spent on it so far.
    pub effort: u64,
}

pub struct Worker<'a, E: Evaluator> {
    pub shared: &'a Shared<'a, E>,
    pub history: &'a mut History<E::Game>,
    pub position: E::Game,
    pub ply: usize,
    pub frames: Vec<Frame<E>>,
    /// The accumulators are brought up to date only when an evaluation needs one. Those up to this ply are.
    accumulated_plies: usize,
    /// While a null move's cutoff is verified, nobody may pass before this ply.
    pub first_pass_ply: usize,
    pub moves: MoveStack<Move<E>>,
    /// The keys before the current position, from the game and then from the line.
    keys: Vec<u64>,

    /// The root's moves. The first `settled_lines` begin better lines and are passed over.
    pub candidates: Vec<Candidate<Move<E>>>,
    pub settled_lines: usize,
    pub root_depth: i32,
    /// Whether this iteration may skip unpromising root moves.
    pub prunes_root: bool,
    /// The value of the root's `line`, once a move has raised alpha.
    pub root_value: Option<Value>,
    pub selective_depth: usize,

    pub nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
    /// Whether it runs on the caller's thread.
    leads: bool,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub fn new(shared: &'a Shared<'a, E>, history: &'a mut History<E::Game>, moves: &[Move<E>]) -> Self {
        history.fade();
        let position = shared.game.position().clone();
        let accumulator = shared.evaluator.accumulate(&position);
        let frame = |_| Frame {
            undo: None,
            accumulator: accumulator.clone(),
            last_move: None,
            arrival: Continuation::default(),
            plies_since_pass: shared.game.earlier_keys().len(),
            evaluation: None,
            after_pass: None,
            killer: PackedMove::NONE,
            reduction: 0,
            cutoffs: 0,
            line: Vec::new(),
        };
        Self {
            shared,
            history,
            position,
            ply: 0,
            frames: (0..=MAX_PLY + 2).map(frame).collect(),
            accumulated_plies: 0,
            first_pass_ply: 0,
            moves: MoveStack::new(),
            keys: shared.game.earlier_keys().to_vec(),
            candidates: moves.iter().map(|&first| Candidate { first, effort: 0 }).collect(),
            settled_lines: 0,
            root_depth: 0,
            prunes_root: false,
            root_value: None,
            selective_depth: 0,
            nodes: 0,
            reported_nodes: 0,
            next_poll: POLL_INTERVAL.min(shared.node_limit),
            leads: false,
        }
    }

    /// Makes it the worker that polls the signals.
    pub fn leading(self) -> Self {
        Self { leads: true, ..self }
    }

    #[inline]
    pub fn frame(&mut self) -> &mut Frame<E> {
        &mut self.frames[self.ply]
    }

    #[inline]
    pub fn context(&self) -> Context<Move<E>> {
        let [frame, parent] = [self.ply, self.ply.saturating_sub(1)].map(|ply| &self.frames[ply]);
        Context { last_move: frame.last_move, continuations: [frame.arrival, parent.arrival] }
    }

    /// Sends for the table's entry of the position after a move.
    #[inline]
    pub fn prefetch(&self, legal: Move<E>) {
        self.shared.table.prefetch(self.position.key_after(legal));
    }

    /// Goes down the line by one move, which counts as a node.
    #[inline]
    pub fn make(&mut self, legal: Move<E>) -> Result<(), Halted> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.descend(Some(legal));
        self.frames[self.ply].undo = Some(self.position.make(legal));
        Ok(())
    }

    #[inline]
    pub fn unmake(&mut self) {
        let undo = self.frame().undo.take().expect("a move was made");
        self.position.unmake(undo);
        self.ascend();
    }

    /// Runs `search` on the position with the other side to move.
    #[inline]
    pub fn after_passing<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.descend(None);
        self.position.pass();
        let result = search(self);
        self.position.pass();
        self.ascend();
        result
    }

    /// Begins the frame for a move, or for a pass, that is about to be made.
    #[inline(always)]
    fn descend(&mut self, played: Option<Move<E>>) {
        self.keys.push(self.position.key());
        let [parent, child, ..] = &mut self.frames[self.ply..] else { unreachable!() };
        child.last_move = played;
        child.arrival = played.map(|legal| Continuation::of(&self.position, legal)).unwrap_or_default();
        child.plies_since_pass = played.map_or(0, |_| parent.plies_since_pass + 1);
        child.after_pass = None;
        child.reduction = 0;
        child.line.clear();
        self.ply += 1;
        self.selective_depth = self.selective_depth.max(self.ply);
    }

    #[inline]
    fn ascend(&mut self) {
        self.keys.pop();
        self.ply -= 1;
        self.accumulated_plies = self.accumulated_plies.min(self.ply);
    }

    /// Makes the best line from here `first` and then the line that was found after it.
    pub fn extend_line(&mut self, first: Move<E>) {
        let [parent, child] = &mut self.frames[self.ply..self.ply + 2] else { unreachable!() };
        parent.line.clear();
        parent.line.push(first);
        parent.line.extend_from_slice(&child.line);
    }

    /// Whether a draw rule ends the line. Within the search one repetition is enough, since
    /// whoever could repeat once can do so again.
    #[inline]
    pub fn is_drawn(&self) -> bool {
        let position = &self.position;
        if position.ply_clock() >= PLY_CLOCK_LIMIT {
            return !position.in_check() || position.count_moves() > 0;
        }
        let reach = self.frames[self.ply].plies_since_pass.min(position.ply_clock() as usize);
        let (mut distance, mut seen_before) = (4, false);
        while distance <= reach {
            if self.keys[self.keys.len() - distance] == position.key() {
                if distance < self.ply || seen_before {
                    return true;
                }
                seen_before = true;
            }
            distance += 2;
        }
        position.lacks_material()
    }

    /// The table's entry, without its value if the ply clock may have changed that.
    #[inline]
    pub fn probe(&self) -> Option<Entry> {
        /// So near the draw, no stored value is trusted.
        const LAST_PLIES: i32 = 10;

        let mut entry = self.shared.table.probe(self.position.key(), self.ply)?;
        let plies_left = PLY_CLOCK_LIMIT as i32 - self.position.ply_clock() as i32;
        let plies_needed = if value::is_mate(entry.value) {
            value::mate_distance(entry.value) - self.ply as i32
        } else {
            LAST_PLIES
        };
        if plies_needed > plies_left {
            entry.bound = None;
        }
        Some(entry)
    }

    #[inline]
    pub fn store(&self, entry: Entry) {
        self.shared.table.store(self.position.key(), self.ply, entry);
    }

    /// The static evaluation, from the table if it is there.
    #[inline]
    pub fn evaluate(&mut self, entry: Option<Entry>) -> Value {
        if let Some(stored) = entry.and_then(|entry| entry.evaluation) {
            return stored;
        }
        if let [.., Frame { after_pass: Some(known), .. }, Frame { undo: None, .. }] =
            self.frames[..=self.ply]
        {
            return known;
        }
        let evaluator = self.shared.evaluator;
        while self.accumulated_plies < self.ply {
            let [parent, child, ..] = &mut self.frames[self.accumulated_plies..] else { unreachable!() };
            match &child.undo {
                Some(undo) => evaluator.update(&parent.accumulator, undo, &mut child.accumulator),
                None => child.accumulator.clone_from(&parent.accumulator),
            }
            self.accumulated_plies += 1;
        }
        let frame = &mut self.frames[self.ply];
        let evaluation;
        (evaluation, frame.after_pass) = evaluator.evaluate_with_pass(&self.position, &frame.accumulator);
        evaluation
    }

    /// By how much having the move is worth more here than usual, as it is when pieces hang. Zero if
    /// that is not known. `evaluation` is the static one, not yet adjusted.
    #[inline]
    pub fn tension(&self, evaluation: Value) -> Value {
        const USUAL: Value = 100;
        self.frames[self.ply].after_pass.map_or(0, |theirs| (evaluation + theirs - USUAL).clamp(-150, 300))
    }

    #[inline]
    pub fn kinship(&self) -> Kinship {
        Kinship::of(&self.position, self.frames[self.ply].arrival)
    }

    /// Corrects a static evaluation by its past errors, adds the worth of the move, and fades it as
    /// the ply clock runs, which makes the side that is ahead look for progress.
    #[inline]
    pub fn adjusted(&self, evaluation: Value) -> Value {
        // If all of a great lead faded, that would drown the small steps that lead to mate.
        let fading = evaluation.clamp(-fade_limit(), fade_limit()) * self.position.ply_clock() as i32;
        let correction = self.history.correction(self.kinship());
        (evaluation + correction - fading / fade_plies() + tempo()).clamp(-E::LIMIT, E::LIMIT)
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub fn report_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halted> {
        let shared = self.shared;
        let nodes_left = shared.node_limit.saturating_sub(self.report_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let out_of_time = !shared.signals.is_pondering() && shared.began.elapsed() >= shared.time_limit;
        let halted = nodes_left == 0
            || out_of_time
            || shared.finished.load(Relaxed)
            || (self.leads && shared.signals.poll());
        if halted { Err(Halted) } else { Ok(()) }
    }
}
