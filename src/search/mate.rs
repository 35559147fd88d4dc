//! An exhaustive search for mates, which no pruning can make it miss.

use super::Move;
use super::deepening::Line;
use super::value::{self, Bound, Value};
use super::worker::{Halted, Worker};
use crate::game::{Evaluator, Game, Tactics};

/// Works through the root's moves for a mate in 1, then in 2, and so on. It can pause after any
/// root move, so that it can take turns with the main search, which finds long mates sooner.
pub struct Prover<M> {
    root_moves: Vec<M>,
    /// No mate is shorter than this many moves.
    length: u32,
    /// Nor does any root move before this one begin a mate of that length.
    next_move: usize,
    /// The nodes that it has used.
    pub nodes: u64,
}

impl<M: Copy> Prover<M> {
    pub fn new(root_moves: Vec<M>) -> Self {
        Self { root_moves, length: 1, next_move: 0, nodes: 0 }
    }

    /// The fewest moves that a mate could take, as far as is proved.
    pub fn shortest_possible(&self) -> u32 {
        self.length
    }

    /// The value of such a mate.
    pub fn best_possible(&self) -> Value {
        value::mate_in(2 * self.length as usize - 1)
    }

    /// Examines one more root move. If it mates in [`Prover::shortest_possible`] moves, gives a line
    /// in which the defender holds out as long as it can.
    pub fn step<E>(&mut self, worker: &mut Worker<'_, E>) -> Result<Option<Line<M>>, Halted>
    where
        E: Evaluator<Game: Game<Move = M>>,
    {
        let (first, nodes_before) = (self.root_moves[self.next_move], worker.nodes);
        if worker.forces_mate(first, self.length)? {
            let moves = worker.mating_line(first, self.length)?;
            return Ok(Some(Line {
                moves,
                value: self.best_possible(),
                bound: Bound::Exact,
                depth: worker.root_depth,
            }));
        }
        self.nodes += worker.nodes - nodes_before;
        self.next_move += 1;
        if self.next_move == self.root_moves.len() {
            (self.length, self.next_move) = (self.length + 1, 0);
        }
        Ok(None)
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// Whether `attack` mates within `length` moves, itself included, against any defence.
    fn forces_mate(&mut self, attack: Move<E>, length: u32) -> Result<bool, Halted> {
        self.make(attack)?;
        let in_check = self.position.in_check();
        let mates = if length == 1 && !in_check {
            false
        } else if self.position.count_moves() == 0 {
            in_check
        } else {
            length > 1 && !self.is_drawn() && self.find_defence(length - 1)?.is_none()
        };
        self.unmake();
        Ok(mates)
    }

    /// A move after which the opponent has no mate within `length` moves.
    fn find_defence(&mut self, length: u32) -> Result<Option<Move<E>>, Halted> {
        self.find_move(|worker, defence| {
            worker.make(defence)?;
            let holds = worker.is_drawn() || worker.find_attack(length)?.is_none();
            worker.unmake();
            Ok(holds)
        })
    }

    fn find_attack(&mut self, length: u32) -> Result<Option<Move<E>>, Halted> {
        self.find_move(|worker, attack| worker.forces_mate(attack, length))
    }

    /// A legal move that passes `test`, trying first the one that last did so at this ply.
    fn find_move(
        &mut self,
        mut test: impl FnMut(&mut Self, Move<E>) -> Result<bool, Halted>,
    ) -> Result<Option<Move<E>>, Halted> {
        let killer = self.frame().killer;
        let favourite = self.position.unpack(killer);
        if let Some(favourite) = favourite
            && test(self, favourite)?
        {
            return Ok(Some(favourite));
        }
        for legal in self.position.legal_moves() {
            if Some(legal) != favourite && test(self, legal)? {
                self.frame().killer = E::Game::pack(legal);
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    /// Follows a mate that takes exactly `length` moves and begins with `attack`.
    fn mating_line(&mut self, attack: Move<E>, length: u32) -> Result<Vec<Move<E>>, Halted> {
        let mut line = vec![attack];
        self.make(attack)?;
        let defence = match length {
            1 => None,
            2 => self.position.legal_moves().first().copied(),
            _ => self.find_defence(length - 2)?,
        };
        if let Some(defence) = defence {
            line.push(defence);
            self.make(defence)?;
            if let Some(next) = self.find_attack(length - 1)? {
                line.extend(self.mating_line(next, length - 1)?);
            }
            self.unmake();
        }
        self.unmake();
        Ok(line)
    }
}
