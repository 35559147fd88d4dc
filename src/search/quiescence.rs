//! The search beyond the nominal depth: captures only, until the position is calm.

use super::parameters::*;
use super::picker::Picker;
use super::table::Entry;
use super::value::{self, Bound, DRAW, MAX_PLY, Value};
use super::worker::{Halted, Worker};
use crate::game::{Evaluator, Game, PackedMove, Tactics};

impl<E: Evaluator> Worker<'_, E> {
    /// As [`Worker::search`], but the mover may stand on the evaluation unless in check. `depth`
    /// falls from zero.
    pub fn quiesce<const PV: bool>(
        &mut self,
        mut alpha: Value,
        beta: Value,
        depth: i32,
    ) -> Result<Value, Halted> {
        if self.is_drawn() {
            return Ok(DRAW);
        }
        let entry = self.probe();
        if !PV && let Some(stored) = entry.and_then(|entry| entry.value_deciding(beta)) {
            return Ok(stored);
        }
        if self.ply >= MAX_PLY {
            return Ok(self.evaluate(entry));
        }

        let was_principal = entry.is_some_and(|entry| entry.was_principal);
        let in_check = self.position.in_check();
        let evaluation = (!in_check).then(|| self.evaluate(entry));
        let standing = evaluation.map_or(value::mated_in(self.ply), |raw| {
            let adjusted = self.adjusted(raw);
            entry.map_or(adjusted, |entry| entry.improve(adjusted))
        });
        if standing >= beta {
            if entry.is_none() {
                self.store(Entry::of_evaluation(evaluation));
            }
            return Ok(standing - (standing - beta) * quiescence_caution() / 16);
        }

        let first_alpha = alpha;
        alpha = alpha.max(standing);
        let table_move = entry.and_then(|entry| self.position.unpack(entry.best));
        let mut picker = if in_check {
            Picker::all(table_move, PackedMove::NONE, self.context())
        } else {
            Picker::good_noisy(table_move, 0)
        };
        let (mut best_value, mut best, mut tried) = (standing, PackedMove::NONE, 0);

        // With 84 pieces there is always another capture, so only the best few are tried; and deep
        // down only one, or a board full of Queens would take for ever.
        let breadth = if -depth < quiescence_broad_plies() { quiescence_moves() } else { 1 };

        while let Some(chosen) =
            picker.next(self.shared.evaluator, &self.position, self.history, &mut self.moves)
        {
            if !value::is_loss(best_value) {
                if tried >= breadth || (in_check && !picker.is_promising()) {
                    break;
                }
                let hope = standing + E::Game::gain(chosen) + quiescence_margin();
                if !in_check && hope <= alpha {
                    best_value = best_value.max(hope);
                    continue;
                }
            }
            tried += 1;
            self.prefetch(chosen);
            self.make(chosen)?;
            let value = -self.quiesce::<PV>(-beta, -alpha, depth - 1)?;
            self.unmake();

            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, E::Game::pack(chosen));
                if PV {
                    self.extend_line(chosen);
                }
                if value >= beta {
                    break;
                }
            }
        }
        picker.finish(&mut self.moves);

        let bound = Some(Bound::of(best_value, first_alpha, beta));
        self.store(Entry { best, evaluation, value: best_value, bound, depth: 0, was_principal });
        Ok(best_value)
    }
}
