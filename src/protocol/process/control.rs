//! What the two threads share: the means to end each `go`, and the count of unanswered `isready`.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use super::output;
use crate::protocol::{Go, Reply};
use crate::search::Signals;

/// What ends a `go`, besides `stop`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// The count is complete: a perft, which even `quit` lets finish.
    Completion,
    /// A limit is reached.
    Limit,
    /// A limit is reached, but only after `ponderhit`.
    LimitAfterPonderHit,
    /// Nothing.
    Never,
}

impl Finish {
    pub fn of(go: &Go) -> Self {
        match (go.has_limit() && !go.infinite, go.ponder) {
            (true, false) => Self::Limit,
            (true, true) => Self::LimitAfterPonderHit,
            (false, _) => Self::Never,
        }
    }
}

/// The place of an `isready` among all those received.
#[derive(Clone, Copy)]
pub struct ReadyTicket(u64);

#[derive(Default)]
pub struct Control(Mutex<State>);

#[derive(Default)]
struct State {
    /// Every `go` that has neither finished nor been stopped, oldest first.
    open: VecDeque<(Arc<Signals>, Finish)>,
    /// Whether a search is under way that nobody has stopped.
    searching: bool,
    ready_asked: u64,
    ready_answered: u64,
}

impl Control {
    /// Notes a `go` as it is read, so that it can be stopped before it starts.
    pub fn open(&self, signals: Signals, finish: Finish) -> Arc<Signals> {
        let signals = Arc::new(signals);
        self.state().open.push_back((Arc::clone(&signals), finish));
        signals
    }

    /// Marks the start of a search, from which on `isready` does not wait.
    ///
    /// A stopped search is about to end, so `isready` does wait for it and for what follows it.
    pub fn start_search(&self, signals: &Signals) {
        let mut state = self.state();
        if !signals.is_stopped() {
            state.searching = true;
            let latest = ReadyTicket(state.ready_asked);
            drop(state);
            self.answer_ready(latest);
        }
    }

    /// Marks the end of a `go`.
    pub fn close(&self, signals: &Arc<Signals>) {
        let mut state = self.state();
        state.searching = false;
        if state.open.front().is_some_and(|(oldest, _)| Arc::ptr_eq(oldest, signals)) {
            state.open.pop_front();
        }
    }

    /// Stops every open `go` whose finish is `chosen`.
    pub fn stop(&self, chosen: impl Fn(Finish) -> bool) {
        let mut state = self.state();
        state.searching = false;
        state.open.retain(|(signals, finish)| {
            if chosen(*finish) {
                signals.stop();
            }
            !chosen(*finish)
        });
    }

    /// Turns every pondering search into an ordinary one.
    pub fn ponder_hit(&self) {
        for (signals, finish) in &mut self.state().open {
            signals.ponder_hit();
            if *finish == Finish::LimitAfterPonderHit {
                *finish = Finish::Limit;
            }
        }
    }

    /// Answers an `isready` if a search is under way. Otherwise returns a ticket for the queue.
    pub fn ask_ready(&self) -> Option<ReadyTicket> {
        let mut state = self.state();
        state.ready_asked += 1;
        let ticket = ReadyTicket(state.ready_asked);
        if !state.searching {
            return Some(ticket);
        }
        drop(state);
        self.answer_ready(ticket);
        None
    }

    /// Answers each `isready` up to this one that has no answer yet.
    pub fn answer_ready(&self, ReadyTicket(place): ReadyTicket) {
        let mut state = self.state();
        let owed = place.saturating_sub(state.ready_answered);
        state.ready_answered += owed;
        // Output may block, and `stop` must not wait for it.
        drop(state);
        (0..owed).for_each(|_| output::send(Reply::ReadyOk));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("a panic ends the process")
    }
}
