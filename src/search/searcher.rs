//! The search as its callers see it, and the threads behind it.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::deepening::{Deepening, Line};
use super::history::History;
use super::skill::{Handicap, MAX_SKILL};
use super::table::Table;
use super::worker::{Shared, Worker};
use super::{Choice, Instant, Limits, Move, Progress, Request, Signals, TableError, memory, parameters};
use crate::game::{Evaluator, Game, Timeline};

/// The size of a new searcher's table.
pub const DEFAULT_HASH_MEGABYTES: usize = 16;
/// The most threads that a search can use.
pub const MAX_THREADS: usize = 256;

/// More than a thread needs for its histories, its stack and its line.
const THREAD_BYTES: usize = 16 << 20;

/// There is too little memory for so many threads.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for {0} threads")]
pub struct ThreadsError(usize);

/// Searches positions, and keeps what it learns from one for the next.
pub struct Searcher<E: Evaluator> {
    evaluator: E,
    table: Table,
    /// One for each thread.
    histories: Vec<History<E::Game>>,
    random: ChaCha8Rng,
    /// Whether nothing was learnt since the last clearing.
    is_blank: bool,
}

impl<E: Evaluator> Searcher<E> {
    /// A searcher with one thread and a table of [`DEFAULT_HASH_MEGABYTES`].
    pub fn new(evaluator: E) -> Self {
        Self::with_table(evaluator, DEFAULT_HASH_MEGABYTES)
    }

    /// A searcher with one thread and a table so small that there must be memory for it.
    pub fn with_table(evaluator: E, megabytes: usize) -> Self {
        let table = Table::new(megabytes).expect("there is memory for a small table");
        Self {
            evaluator,
            table,
            histories: vec![History::new()],
            random: ChaCha8Rng::seed_from_u64(0),
            is_blank: true,
        }
    }

    /// Replaces the table with an empty one that is ready for use. On an error the old one stays.
    pub fn resize_table(&mut self, megabytes: usize) -> Result<(), TableError> {
        if megabytes != self.table.megabytes() || !self.is_blank {
            self.table = Table::new(megabytes)?;
        }
        Ok(())
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`]. On an error the old number stays.
    pub fn set_threads(&mut self, count: usize) -> Result<(), ThreadsError> {
        let count = count.clamp(1, MAX_THREADS);
        // A thread that ran out of memory in mid-search would abort the process.
        if !memory::is_available(count.saturating_sub(self.histories.len()).saturating_mul(THREAD_BYTES)) {
            return Err(ThreadsError(count));
        }
        self.histories.resize_with(count, History::new);
        Ok(())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_blank, true) {
            self.table.clear();
            self.histories.iter_mut().for_each(History::clear);
        }
    }

    /// Restarts the random choices of the lower skill levels.
    pub fn reseed(&mut self, seed: u64) {
        self.random = ChaCha8Rng::seed_from_u64(seed);
    }

    /// The evaluator, with its current weights.
    pub fn evaluator(&self) -> &E {
        &self.evaluator
    }

    /// The evaluator, to be changed. Every score that rests on the old one is forgotten.
    pub fn evaluator_mut(&mut self) -> &mut E {
        self.clear();
        &mut self.evaluator
    }

    /// Chooses a move, unless the game is over. `report` gets the best lines after each iteration;
    /// the last line number 1 that it gets begins with the move chosen.
    pub fn search(
        &mut self,
        game: &Timeline<E::Game>,
        request: &Request<Move<E>>,
        signals: &Signals,
        mut report: impl FnMut(&Progress<Move<E>>),
    ) -> Option<Choice<Move<E>>> {
        let began = Instant::now();
        let mut moves = game.position().legal_moves();
        moves.retain(|legal| request.root_moves.is_empty() || request.root_moves.contains(legal));
        if moves.is_empty() || game.binding_outcome().is_some() {
            return None;
        }
        let handicap = Handicap::draw(request.skill, request.excess_skill, &mut self.random);
        let limits = handicap.tighten(request.limits);
        self.is_blank = false;
        self.table.begin_search();
        let time_limits = limits.move_time.into_iter().chain(limits.clock.map(|clock| clock.budget().limit));
        let shared = Shared {
            game,
            evaluator: &self.evaluator,
            table: &self.table,
            signals,
            began,
            time_limit: time_limits.min().unwrap_or(Duration::MAX),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0.into(),
            finished: false.into(),
        };

        let shown = request.lines.clamp(1, moves.len());
        let (history, helper_histories) = self.histories.split_first_mut()?;
        // Helpers would undo a handicap: they deepen the table, and use up the nodes.
        let helper_histories = if request.skill < MAX_SKILL { &mut [] } else { helper_histories };
        let mut main =
            Deepening::new(Worker::new(&shared, history, &moves).leading(), shown.max(handicap.choices));
        let helper_lines = with_helpers(&shared, helper_histories, &moves, || {
            main.run(&limits, |main| (0..shown).for_each(|index| report(&main.progress(index))));
        });
        if let ([best], None, None) = (&mut main.lines[..], limits.depth, limits.mate) {
            for line in helper_lines {
                if line.depth > best.depth && line.value > best.value {
                    *best = line;
                }
            }
        }

        let chosen = handicap.choose(&main.lines, &mut self.random);
        main.lines[..=chosen].rotate_right(1);
        let last_lines: Vec<_> = (0..shown).map(|index| main.progress(index)).collect();
        last_lines.iter().for_each(report);
        Some(Choice { best: last_lines[0].moves[0], ponder: last_lines[0].moves.get(1).copied() })
    }
}

/// Lazy SMP: while `lead` runs, the other threads search the same root and help only by filling the
/// table. Gives their best lines.
fn with_helpers<E: Evaluator>(
    shared: &Shared<'_, E>,
    histories: &mut [History<E::Game>],
    moves: &[Move<E>],
    lead: impl FnOnce(),
) -> Vec<Line<Move<E>>> {
    let tuning = &parameters::all();
    thread::scope(|scope| {
        let spawn = |history| {
            thread::Builder::new().spawn_scoped(scope, move || {
                parameters::set_all(tuning);
                let mut helper = Deepening::new(Worker::new(shared, history, moves), 1);
                helper.run(&Limits::default(), |_| {});
                helper.lines.swap_remove(0)
            })
        };
        let warn = |error: &_| log::warn!("searching with a thread fewer: {error}");
        let helpers: Vec<_> =
            histories.iter_mut().filter_map(|history| spawn(history).inspect_err(warn).ok()).collect();
        lead();
        shared.finished.store(true, Relaxed);
        helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
