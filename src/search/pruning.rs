//! What makes the search selective: which nodes and moves to skip, reduce or extend.

use std::sync::LazyLock;

use super::Move;
use super::alphabeta::{Node, Trial};
use super::parameters::*;
use super::picker::Picker;
use super::table::Entry;
use super::value::{self, Bound, Value};
use super::worker::{Halted, Worker};
use crate::game::{Evaluator, Game, Tactics};

/// Reductions are summed in parts of a ply.
const PLY: i32 = 1024;

/// What the other moves say about the table's move.
pub enum Singularity {
    /// Search it so many plies deeper, or shallower.
    Extend(i32),
    /// Another move reaches beta too, so the node will.
    Cutoff(Value),
}

impl<E: Evaluator> Worker<'_, E> {
    /// Settles a null-window node without trying its moves, where that is safe enough.
    #[inline]
    pub fn prune_node(&mut self, node: &Node<Move<E>>) -> Result<Option<Value>, Halted> {
        let &Node { alpha, beta, depth, .. } = node;
        let Some(evaluation) = node.evaluation.filter(|_| !value::is_mate(beta)) else { return Ok(None) };
        let estimate = node.entry.map_or(evaluation, |entry| entry.improve(evaluation));

        // Reverse futility: too far ahead to be caught in the plies that are left.
        let margin = reverse_futility_margin() * depth
            - reverse_futility_improving() * i32::from(node.improving)
            + node.tension * reverse_futility_tension() / 16;
        if depth <= reverse_futility_depth() && estimate - margin.max(0) >= beta {
            return Ok(Some(estimate.midpoint(beta)));
        }

        // Razoring: so far behind that only a capture could help.
        if depth <= razor_depth() && estimate + razor_margin() * depth <= alpha {
            let value = self.quiesce::<false>(alpha, beta, 0)?;
            if value <= alpha {
                return Ok(Some(value));
            }
        }

        // Null move: still ahead after giving the opponent two moves in a row.
        if depth >= null_move_depth()
            && estimate >= beta + null_move_lead()
            && self.ply >= self.first_pass_ply
            && self.frame().plies_since_pass > 0
            && !self.position.risks_zugzwang()
        {
            let reduction = null_move_plies()
                + depth / null_move_depth_divisor()
                + ((estimate - beta) / null_move_margin()).min(3);
            let value = -self.after_passing(|worker| {
                worker.search::<false>(-beta, -alpha, depth - reduction, !node.expects_cutoff)
            })?;
            if value >= beta && self.survives_zugzwang(node, depth - reduction)? {
                // A mate that rests on a pass is not proved.
                return Ok(Some(if value::is_mate(value) { beta } else { value }));
            }
        }
        Ok(None)
    }

    /// Whether a null move's cutoff holds with real moves too. Only deep nodes are worth the test.
    fn survives_zugzwang(&mut self, node: &Node<Move<E>>, reduced_depth: i32) -> Result<bool, Halted> {
        if node.depth < null_move_verified_depth() || self.first_pass_ply > 0 {
            return Ok(true);
        }
        let depth = reduced_depth.max(2);
        self.first_pass_ply = self.ply + depth as usize;
        let value = self.search::<false>(node.alpha, node.beta, depth, false)?;
        self.first_pass_ply = 0;
        Ok(value >= node.beta)
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search would beat it in a deep one.
    #[inline]
    pub fn cut_by_capture(
        &mut self,
        node: &Node<Move<E>>,
        raw_evaluation: Option<Value>,
    ) -> Result<Option<Value>, Halted> {
        let (bar, depth) = (node.beta + probcut_margin(), node.depth - probcut_plies());
        let is_hopeful = node.depth >= probcut_depth()
            && !value::is_mate(node.beta)
            && node.entry.and_then(|entry| entry.value_deciding(bar)).is_none_or(|stored| stored >= bar);
        let Some(evaluation) = node.evaluation.filter(|_| is_hopeful) else { return Ok(None) };
        let needed = (bar - evaluation).max(0);
        let table_move = node.table_move.filter(|&stored| self.position.exchange_reaches(stored, needed));
        let (mut picker, mut cutoff) = (Picker::good_noisy(table_move, needed), None);
        while cutoff.is_none()
            && let Some(chosen) =
                picker.next(self.shared.evaluator, &self.position, self.history, &mut self.moves)
        {
            self.prefetch(chosen);
            self.make(chosen)?;
            let mut value = -self.quiesce::<false>(-bar, 1 - bar, 0)?;
            if value >= bar && depth > 0 {
                value = -self.search::<false>(-bar, 1 - bar, depth, !node.expects_cutoff)?;
            }
            self.unmake();
            cutoff = (value >= bar).then_some((chosen, value));
        }
        picker.finish(&mut self.moves);
        let Some((best, value)) = cutoff else { return Ok(None) };
        let (best, bound, was_principal) = (E::Game::pack(best), Some(Bound::Lower), node.was_principal);
        self.store(Entry {
            best,
            evaluation: raw_evaluation,
            value,
            bound,
            depth: depth.max(0) + 1,
            was_principal,
        });
        Ok(Some(if value::is_mate(value) { value } else { value - probcut_margin() }))
    }

    /// Corrects the reduction of the move that led here, now that its evaluation is known.
    #[inline]
    pub fn hindsight(&self, depth: i32) -> i32 {
        let [.., parent, frame] = &self.frames[..=self.ply] else { return 0 };
        let (Some(before), Some(now)) = (parent.evaluation, frame.evaluation) else { return 0 };
        let gain = -now - before;
        i32::from(frame.reduction >= hindsight_plies() && gain > hindsight_gain())
            - i32::from(frame.reduction > 0 && depth > 1 && gain < -hindsight_loss())
    }

    /// Whether to skip a move. It may also drop the idle moves that `picker` has left.
    #[inline]
    pub fn prune_move<const PV: bool>(
        &mut self,
        node: &Node<Move<E>>,
        trial: &Trial<Move<E>>,
        picker: &mut Picker<E::Game>,
    ) -> bool {
        let depth = node.depth + i32::from(PV);
        if E::Game::is_noisy(trial.chosen) {
            let is_shallow = depth <= losing_capture_depth() && node.evaluation.is_some();
            return !trial.promising
                && (is_shallow
                    || !self.position.exchange_reaches(trial.chosen, -noisy_exchange_margin() * depth));
        }
        let reduction = reduction_of(depth, trial);
        let reduced_depth = (depth - reduction / PLY).max(0);
        // A side that seeks a mate must see its quiet moves, however it stands.
        if let Some(evaluation) = node.evaluation.filter(|_| picker.is_idle() && !value::is_mate(node.alpha))
        {
            let allowance = late_move_base() + late_move_growth() * depth * depth / 10;
            let is_late = trial.number > if node.improving { allowance } else { allowance / 2 };
            let excess = (reduction - depth * PLY).max(0) * futility_excess() / PLY;
            let margin =
                futility_base() + futility_margin() * reduced_depth + node.tension * futility_tension() / 16;
            let is_futile = reduced_depth <= futility_depth() && evaluation + margin - excess <= node.alpha;
            let is_hopeless = -trial.hint.promise
                > promise_base() + promise_margin() * depth + trial.history / promise_history();
            if is_hopeless && !(is_late || is_futile) {
                return true;
            }
            if is_late || is_futile {
                picker.drop_idle_moves(&mut self.moves);
                return true;
            }
        }
        !trial.hint.is_safe
            && !self
                .position
                .exchange_reaches(trial.chosen, -quiet_exchange_margin() * reduced_depth * reduced_depth)
    }

    /// Searches the other moves, shallowly, to learn whether the table's move is the only good one.
    #[inline]
    pub fn singularity<const PV: bool>(
        &mut self,
        node: &Node<Move<E>>,
        chosen: Move<E>,
    ) -> Result<Singularity, Halted> {
        /// How much shallower than the node the stored result may be.
        const DEPTH_SLACK: i32 = 3;

        let is_worth_testing = node.depth >= singular_depth()
            && Some(chosen) == node.table_move
            && self.ply > 0
            && self.may_extend();
        let Some(entry) = node.entry.filter(|entry| {
            is_worth_testing
                && entry.depth + DEPTH_SLACK >= node.depth
                && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && !value::is_mate(entry.value)
        }) else {
            return Ok(Singularity::Extend(0));
        };

        let bar = entry.value - singular_margin() * node.depth / 16;
        let others = Node {
            alpha: bar - 1,
            beta: bar,
            depth: (node.depth - 1) / 2,
            table_move: None,
            excluded: Some(chosen),
            ..*node
        };
        let (value, _) = self.search_moves::<false>(others)?;
        Ok(if value < bar {
            Singularity::Extend(1 + i32::from(!PV && value < bar - double_extension_margin()))
        } else if !PV && bar >= node.beta {
            Singularity::Cutoff(bar)
        } else {
            Singularity::Extend(-i32::from(entry.value >= node.beta || node.expects_cutoff))
        })
    }

    /// Extensions stop at twice the nominal depth, or a run of checks would never end.
    #[inline]
    pub fn may_extend(&self) -> bool {
        (self.ply as i32) < 2 * self.root_depth
    }

    /// The plies to take off the first search of a move that has just been made.
    #[inline]
    pub fn reduction<const PV: bool>(&self, node: &Node<Move<E>>, trial: &Trial<Move<E>>) -> i32 {
        if trial.number == 1 {
            return 0;
        }
        let only_if = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let parts = reduction_of(node.depth, trial) + node.tension * reduction_tension()
            - only_if(PV, reduction_on_pv())
            - only_if(node.was_principal, reduction_was_principal())
            + only_if(self.frames[self.ply].cutoffs > 2, reduction_many_cutoffs())
            + only_if(node.table_move.is_some_and(E::Game::is_noisy), reduction_after_capture())
            + only_if(node.expects_cutoff, reduction_expected_cutoff())
            + only_if(!node.improving, reduction_not_improving())
            - only_if(self.position.in_check(), reduction_check())
            - only_if(trial.promising, reduction_promising())
            + only_if(trial.is_upheaval, reduction_upheaval());
        parts / PLY
    }
}

/// Grows with the logarithms of the depth and of the move's number, and shrinks with the move's
/// history and promise.
#[inline]
fn reduction_of<M>(depth: i32, trial: &Trial<M>) -> i32 {
    const GRAIN: i32 = 64;
    static LOGARITHMS: LazyLock<[i32; 128]> = LazyLock::new(|| {
        std::array::from_fn(|index| ((index.max(1) as f64).ln() * f64::from(GRAIN)).round() as i32)
    });
    let logarithm = |value: i32| LOGARITHMS[value.clamp(0, 127) as usize];
    reduction_base() + reduction_growth() * logarithm(depth) * logarithm(trial.number) / (GRAIN * GRAIN)
        - trial.history * PLY / reduction_history()
        - trial.hint.promise * reduction_promise() / 256
}
