//! The main search: fail-soft principal variation search.

use arrayvec::ArrayVec;

use super::Move;
use super::parameters::*;
use super::picker::Picker;
use super::pruning::Singularity;
use super::table::Entry;
use super::value::{self, Bound, DRAW, INFINITE, MAX_PLY, Value};
use super::worker::{Halted, Worker};
use crate::game::{Evaluator, Game, Hint, PackedMove, Tactics};

/// What is known of a position before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node<M> {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// Whether the parent expects some move here to reach beta.
    pub expects_cutoff: bool,
    /// Whether it is or has been on a principal variation.
    pub was_principal: bool,
    pub entry: Option<Entry>,
    pub table_move: Option<M>,
    /// The adjusted static evaluation; `None` in check.
    pub evaluation: Option<Value>,
    /// Whether the mover's evaluation has risen since its last turn.
    pub improving: bool,
    /// See [`Worker::tension`].
    pub tension: Value,
    /// A move to leave out, to learn whether any other is as good.
    pub excluded: Option<M>,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Trial<M> {
    pub chosen: M,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    pub history: i32,
    pub hint: Hint,
    /// Whether it is the table's move or a capture that loses nothing.
    pub promising: bool,
    pub is_upheaval: bool,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The value of the current position, exact if it lies between `alpha` and `beta`.
    /// Only a `PV` node has a wider window than one centipawn, and keeps its best line.
    pub fn search<const PV: bool>(
        &mut self,
        mut alpha: Value,
        mut beta: Value,
        mut depth: i32,
        expects_cutoff: bool,
    ) -> Result<Value, Halted> {
        if depth <= 0 || self.ply >= MAX_PLY {
            return self.quiesce::<PV>(alpha, beta, 0);
        }
        let is_root = PV && self.ply == 0;
        if !is_root {
            if self.is_drawn() {
                return Ok(DRAW);
            }
            // No line from here can beat a mate that was found nearer the root.
            alpha = alpha.max(value::mated_in(self.ply));
            beta = beta.min(value::mate_in(self.ply + 1));
            if alpha >= beta {
                return Ok(alpha);
            }
        }

        let entry = self.probe();
        if !PV
            && let Some(stored) =
                entry.filter(|entry| entry.depth >= depth).and_then(|entry| entry.value_deciding(beta))
        {
            return Ok(stored);
        }

        let raw_evaluation = (!self.position.in_check()).then(|| self.evaluate(entry));
        let evaluation = raw_evaluation.map(|raw| self.adjusted(raw));
        let earlier = self.ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        let improving = evaluation > earlier;
        self.frame().evaluation = evaluation;
        self.frames[self.ply + 1].killer = PackedMove::NONE;
        self.frames[self.ply + 2].cutoffs = 0;
        let was_principal = PV || entry.is_some_and(|entry| entry.was_principal);
        depth += self.hindsight(depth);

        let mut node = Node {
            alpha,
            beta,
            depth,
            expects_cutoff,
            was_principal,
            entry,
            table_move: None,
            evaluation,
            improving,
            tension: raw_evaluation.map_or(0, |raw| self.tension(raw)),
            excluded: None,
        };
        if !PV && let Some(value) = self.prune_node(&node)? {
            if entry.is_none() {
                self.store(Entry::of_evaluation(raw_evaluation));
            }
            return Ok(value);
        }

        node.table_move = if is_root {
            Some(self.candidates[self.settled_lines].first)
        } else {
            entry.and_then(|entry| self.position.unpack(entry.best))
        };
        if !PV && let Some(value) = self.cut_by_capture(&node, raw_evaluation)? {
            return Ok(value);
        }
        // Without a table move the order is poor; a shallower search finds one for the next visit.
        if node.table_move.is_none() && depth >= unguided_depth() && (PV || expects_cutoff) {
            depth -= 1;
            node.depth = depth;
        }

        let (value, best) = self.search_moves::<PV>(node)?;

        let bound = Bound::of(value, alpha, beta);
        if !is_root || self.settled_lines == 0 {
            let best = best.map_or(PackedMove::NONE, E::Game::pack);
            self.store(Entry {
                best,
                evaluation: raw_evaluation,
                value,
                bound: Some(bound),
                depth,
                was_principal,
            });
        }
        // A capture's gain is no error of the evaluation.
        if let Some(evaluation) = evaluation
            && !best.is_some_and(E::Game::is_noisy)
            && bound.decides(value, evaluation)
        {
            self.history.learn_error(self.kinship(), depth, value - evaluation);
        }
        Ok(value)
    }

    /// Tries the node's moves in turn. Gives the best value, and its move if that raised alpha.
    pub fn search_moves<const PV: bool>(
        &mut self,
        mut node: Node<Move<E>>,
    ) -> Result<(Value, Option<Move<E>>), Halted> {
        let is_root = PV && self.ply == 0;
        let context = self.context();
        let mut picker = Picker::all(node.table_move, self.frame().killer, context);
        let (mut best_value, mut best_move, mut number) = (-INFINITE, None, 0);
        let (mut failed, mut fetched) = (ArrayVec::<_, 32>::new(), None);

        while let Some(chosen) =
            picker.next(self.shared.evaluator, &self.position, self.history, &mut self.moves)
        {
            let candidate = if is_root { self.open_candidate(chosen) } else { None };
            if Some(chosen) == node.excluded || (is_root && candidate.is_none()) {
                continue;
            }
            number += 1;
            // Memory is so slow that an entry must be sent for a whole move ahead.
            if fetched != Some(chosen) {
                self.prefetch(chosen);
            }
            fetched = picker.upcoming(&self.moves).inspect(|&upcoming| self.prefetch(upcoming));
            let history = if E::Game::is_noisy(chosen) {
                self.history.noisy_score(&self.position, chosen)
            } else {
                self.history.quiet_scorer(&self.position, context)(chosen)
            };
            let is_upheaval = self.position.is_upheaval(chosen);
            let trial = Trial {
                chosen,
                number,
                history,
                hint: picker.hint(),
                promising: picker.is_promising(),
                is_upheaval,
            };

            // Nothing is pruned until one move has escaped mate, so a mate that is found is real.
            let may_prune = (!is_root || self.prunes_root) && !value::is_loss(best_value);
            if may_prune && self.prune_move::<PV>(&node, &trial, &mut picker) {
                continue;
            }
            let extension = match self.singularity::<PV>(&node, chosen)? {
                Singularity::Extend(plies) => plies,
                Singularity::Cutoff(value) => {
                    best_value = value;
                    break;
                }
            };

            let nodes_before = self.nodes;
            let value = self.search_move::<PV>(&node, &trial, extension, best_value)?;
            if let Some(index) = candidate {
                self.candidates[index].effort += self.nodes - nodes_before;
            }

            best_value = best_value.max(value);
            if value > node.alpha {
                (node.alpha, best_move) = (value, Some(chosen));
                if PV {
                    self.extend_line(chosen);
                }
                if is_root {
                    self.root_value = Some(value);
                }
                if value >= node.beta {
                    if !E::Game::is_noisy(chosen) {
                        self.frame().killer = E::Game::pack(chosen);
                    }
                    self.frame().cutoffs += 1;
                    // Near the leaves, a first move that succeeds teaches nothing.
                    if number > 1 || node.depth > 2 {
                        self.history.learn_cutoff(&self.position, context, node.depth, chosen, &failed);
                    }
                    break;
                }
            } else if !failed.is_full() {
                failed.push(chosen);
            }
        }
        picker.finish(&mut self.moves);

        if number == 0 {
            best_value = match node.excluded {
                Some(_) => node.alpha,
                None if self.position.in_check() => value::mated_in(self.ply),
                None => DRAW,
            };
        }
        Ok((best_value, best_move))
    }

    /// Searches the first move in full. A later one must first show, at less depth and with a null
    /// window, that it might be better.
    #[inline]
    fn search_move<const PV: bool>(
        &mut self,
        node: &Node<Move<E>>,
        trial: &Trial<Move<E>>,
        extension: i32,
        best_value: Value,
    ) -> Result<Value, Halted> {
        let &Node { alpha, beta, expects_cutoff, .. } = node;
        self.make(trial.chosen)?;
        let extends_check = self.position.in_check() && self.may_extend() && extension == 0;
        let mut depth = node.depth - 1 + if extends_check { check_extension() } else { extension };

        let mut value = alpha + 1;
        if trial.number > 1 || !PV {
            let reduction = self.reduction::<PV>(node, trial).clamp(0, (depth - 1).max(0));
            if reduction > 0 {
                self.frame().reduction = reduction;
                value = -self.search::<false>(-alpha - 1, -alpha, depth - reduction, true)?;
                self.frame().reduction = 0;
                // A move that surprises gets a closer look, and one that barely passes a shorter one.
                if value > alpha {
                    depth += i32::from(value > best_value + deeper_margin() && self.may_extend());
                    depth -= i32::from(value < best_value + shallower_margin() && reduction > 1);
                }
            }
            if value > alpha {
                value = -self.search::<false>(-alpha - 1, -alpha, depth, !expects_cutoff)?;
            }
        }
        if PV && value > alpha {
            value = -self.search::<true>(-beta, -alpha, depth, false)?;
        }
        self.unmake();
        Ok(value)
    }

    /// The index of a root move that the current line may begin with.
    fn open_candidate(&self, first: Move<E>) -> Option<usize> {
        (self.settled_lines..self.candidates.len()).find(|&index| self.candidates[index].first == first)
    }
}
