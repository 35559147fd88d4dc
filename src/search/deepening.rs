//! Iterative deepening: the root's lines, a ply deeper each time, until a limit is reached.

use std::cmp::Reverse;
use std::time::Duration;

use super::mate::Prover;
use super::parameters::*;
use super::value::{self, Bound, INFINITE, MAX_PLY, Value};
use super::worker::{Halted, Worker};
use super::{Limits, Move, Progress};
use crate::game::{Chances, Evaluator, Game, Outcome, Tactics};

/// A search that may take this much can afford to rule out a mate in [`SHORT_MATE`] moves.
const PROOF_NODES: u64 = 50_000;
const PROOF_TIME: Duration = Duration::from_millis(100);
const SHORT_MATE: u32 = 2;

/// One of the best lines from the root.
#[derive(Clone)]
pub struct Line<M> {
    /// Never empty.
    pub moves: Vec<M>,
    pub value: Value,
    pub bound: Bound,
    pub depth: i32,
}

/// One thread's search from the root.
pub struct Deepening<'a, E: Evaluator> {
    worker: Worker<'a, E>,
    /// The best first. Before the first iteration they hold one unsearched move each.
    pub lines: Vec<Line<Move<E>>>,
    /// The iterations for which the best move has stayed the same.
    stable_iterations: u32,
    /// A short mate that the prover found, which the pruning of the search may hide for ever.
    proof: Option<Line<Move<E>>>,
}

impl<'a, E: Evaluator> Deepening<'a, E> {
    pub fn new(mut worker: Worker<'a, E>, line_count: usize) -> Self {
        let value = worker.evaluate(None);
        let unsearched = worker.candidates.iter().take(line_count.max(1));
        let lines = unsearched
            .map(|candidate| Line { moves: vec![candidate.first], value, bound: Bound::Exact, depth: 0 })
            .collect();
        Self { worker, lines, stable_iterations: 0, proof: None }
    }

    /// Deepens until `limits` or the shared ones end it. `announce` is called before each further
    /// iteration, so the last result is the caller's to announce.
    pub fn run(&mut self, limits: &Limits, announce: impl FnMut(&mut Self)) {
        // Being halted is the usual way to end, and `lines` holds what was found until then.
        let _ = self.deepen(limits, announce);
        self.uphold_proof();
        self.worker.report_nodes();
    }

    fn deepen(&mut self, limits: &Limits, mut announce: impl FnMut(&mut Self)) -> Result<(), Halted> {
        let mut prover =
            Prover::new(self.worker.candidates.iter().map(|candidate| candidate.first).collect());
        let last_depth = limits.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32 - 1) as i32;
        for depth in 1..=last_depth {
            if depth > 1 {
                announce(self);
            }
            let previous_best = self.lines[0].moves[0];
            // The first iterations only prepare later ones, and most root moves would waste their few nodes.
            self.worker.prunes_root = depth <= root_pruning_depth() && depth < last_depth;
            self.iterate(depth)?;
            self.stable_iterations =
                if self.lines[0].moves[0] == previous_best { self.stable_iterations + 1 } else { 0 };

            let is_last = depth == last_depth && limits.depth.is_none();
            if let Some(length) = limits.mate
                && self.seek_mate(&mut prover, length, is_last)?
            {
                break;
            }
            if self.can_afford_proof(limits) || value::is_loss(-self.lines[0].value) {
                self.seek_short_mate(&mut prover)?;
            }
            if self.has_done_enough(limits) {
                break;
            }
        }
        Ok(())
    }

    fn iterate(&mut self, depth: i32) -> Result<(), Halted> {
        self.worker.root_depth = depth;
        let searched = (0..self.lines.len()).try_for_each(|index| self.search_line(index, depth));
        self.lines.sort_by_key(|line| Reverse((line.depth == depth, line.value)));
        searched
    }

    /// Finds the best line that begins unlike those before `index`, in a window around its last
    /// value that widens until the result falls inside.
    fn search_line(&mut self, index: usize, depth: i32) -> Result<(), Halted> {
        let expected = self.lines[index].value;
        let mut width = if depth >= aspiration_depth() && !value::is_mate(expected) {
            aspiration_window()
        } else {
            2 * INFINITE
        };
        let (mut alpha, mut beta) = (expected - width, expected + width);
        let mut fail_highs = 0;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            self.put_candidates_in_order(index);
            let result = self.worker.search::<true>(
                alpha,
                beta,
                (depth - fail_highs.min(aspiration_plies())).max(1),
                false,
            );
            // A move that raised alpha is the best so far, even if the search was then cut short.
            if let Some(value) = self.worker.root_value.take() {
                let moves = self.worker.frames[0].line.clone();
                self.adopt(index, Line { moves, value, bound: Bound::of(value, alpha, beta), depth });
            }
            let value = result?;
            width += width / 2;
            match Bound::of(value, alpha, beta) {
                Bound::Exact => return Ok(()),
                Bound::Upper => (alpha, beta) = (value - width, alpha.midpoint(beta)),
                Bound::Lower => (beta, fail_highs) = (value + width, fail_highs + 1),
            }
        }
    }

    /// Puts `line` at `index`, in place of the later line that begins alike or else of the last.
    fn adopt(&mut self, index: usize, line: Line<Move<E>>) {
        let same = self.lines.iter().position(|old| old.moves[0] == line.moves[0]);
        self.lines.remove(same.unwrap_or(self.lines.len() - 1));
        self.lines.insert(index, line);
    }

    /// Brings the first moves of the lines up to `index` to the front of the candidates.
    fn put_candidates_in_order(&mut self, index: usize) {
        let candidates = &mut self.worker.candidates;
        for (place, line) in self.lines[..=index].iter().enumerate() {
            let found = candidates.iter().position(|candidate| candidate.first == line.moves[0]);
            candidates.swap(place, found.unwrap_or(place));
        }
        self.worker.settled_lines = index;
    }

    /// Gives the prover its turn, and tells whether the question of a mate in `length` is answered.
    fn seek_mate(
        &mut self,
        prover: &mut Prover<Move<E>>,
        length: u32,
        is_last_turn: bool,
    ) -> Result<bool, Halted> {
        /// Mates up to this long are proved before the main search's word is taken, so that it
        /// cannot report a mate in 3 as longer. That takes about a second at most.
        const CERTAIN_LENGTH: u32 = 3;

        let best = self.lines[0].value;
        let found =
            (best > 0 && value::is_mate(best)).then(|| (value::mate_distance(best) as u32).div_ceil(2));
        let found = found.filter(|&found| found <= length);
        let longest = found.map_or(length.min(MAX_PLY as u32 / 2), |found| (found - 1).min(CERTAIN_LENGTH));
        while prover.shortest_possible() <= longest {
            if found.is_none() && !is_last_turn && 2 * prover.nodes > self.worker.nodes {
                return Ok(false);
            }
            if let Some(proof) = prover.step(&mut self.worker)? {
                self.proof = Some(proof);
                break;
            }
        }
        Ok(true)
    }

    fn can_afford_proof(&self, limits: &Limits) -> bool {
        let Worker { shared, nodes, .. } = &self.worker;
        let is_long =
            limits.depth.is_none() && shared.node_limit >= PROOF_NODES && shared.time_limit >= PROOF_TIME;
        is_long || *nodes >= PROOF_NODES
    }

    /// Makes sure of the shortest mates, even those by a quiet move or by zugzwang.
    fn seek_short_mate(&mut self, prover: &mut Prover<Move<E>>) -> Result<(), Halted> {
        while self.proof.is_none()
            && prover.shortest_possible() <= SHORT_MATE
            && self.lines[0].value < prover.best_possible()
        {
            self.proof = prover.step(&mut self.worker)?;
        }
        self.uphold_proof();
        Ok(())
    }

    fn uphold_proof(&mut self) {
        if let Some(proof) = self.proof.clone().filter(|proof| proof.value > self.lines[0].value) {
            self.adopt(0, Line { depth: self.lines[0].depth, ..proof });
        }
    }

    /// Whether another iteration would be a waste of the time or nodes that are allowed.
    fn has_done_enough(&self, limits: &Limits) -> bool {
        /// A mate is settled once the depth is so far beyond it that a shorter one is unlikely.
        const MATE_SLACK: i32 = 6;

        let Worker { shared, candidates, nodes, .. } = &self.worker;
        if shared.signals.is_pondering() {
            return false;
        }
        let is_settled = |line: &Line<_>| {
            value::is_mate(line.value) && line.depth >= value::mate_distance(line.value) + MATE_SLACK
        };
        let is_playing = limits.clock.is_some() || limits.move_time.is_some() || limits.nodes.is_some();
        if is_playing && limits.mate.is_none() && self.lines.iter().all(is_settled) {
            return true;
        }
        limits.clock.is_some_and(|clock| {
            let best = candidates.iter().find(|candidate| candidate.first == self.lines[0].moves[0]);
            let share = best.map_or(0.0, |best| best.effort as f64 / *nodes as f64);
            candidates.len() == 1
                || clock.budget().is_spent(shared.began.elapsed(), self.stable_iterations, share)
        })
    }

    /// Describes the line at `index` for the caller.
    pub fn progress(&mut self, index: usize) -> Progress<Move<E>> {
        let (line, shared) = (&self.lines[index], self.worker.shared);
        let (mut moves, mut value) = (line.moves.clone(), line.value);
        if let [first] = moves[..] {
            let mut game = shared.game.clone();
            game.play(first);
            match game.outcome() {
                // The line may be unsearched, and so not know how it ends.
                Some(Outcome::Checkmate { .. }) => value = value::mate_in(1),
                Some(Outcome::Draw(_)) => value = value::DRAW,
                // Arenas take a line of one move for the end of the game, and GUIs want a move to ponder.
                None => {
                    let position = game.position();
                    let stored =
                        shared.table.probe(position.key(), 0).and_then(|entry| position.unpack(entry.best));
                    moves.extend(stored.or_else(|| position.legal_moves().first().copied()));
                }
            }
        }
        let (scale, own_score) = (shared.evaluator.scale(), value::to_score(value));
        let is_drawn = moves.len() == 1 && value == value::DRAW;
        Progress {
            depth: line.depth as u32,
            selective_depth: self.worker.selective_depth as u32,
            line_number: index + 1,
            score: scale.report(own_score),
            own_score,
            chances: if is_drawn { Chances::DRAWN } else { scale.chances(own_score) },
            bound: line.bound,
            nodes: self.worker.report_nodes(),
            elapsed: shared.began.elapsed(),
            table_permille: shared.table.permille_used(),
            moves,
        }
    }
}
