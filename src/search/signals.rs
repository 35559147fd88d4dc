//! How a running search is steered: from another thread, or by a question that it asks.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

/// The `stop` and `ponderhit` of one search. They may arrive before it begins.
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// Held while a flag changes, so that a sleeper cannot miss it.
    sleep: Mutex<()>,
    changed: Condvar,
    should_stop: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl Signals {
    /// While a search is `pondering`, its time limits do not end it.
    pub fn new(pondering: bool) -> Self {
        Self {
            stopped: false.into(),
            pondering: pondering.into(),
            sleep: Mutex::new(()),
            changed: Condvar::new(),
            should_stop: None,
        }
    }

    /// Signals for a host with no second thread. The search calls `should_stop` on the caller's
    /// thread, a few thousand times a second, and ends once it says so.
    pub fn polling(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { should_stop: Some(Box::new(should_stop)), ..Self::new(false) }
    }

    /// Ends the search.
    pub fn stop(&self) {
        self.set(&self.stopped, true);
    }

    /// Turns pondering into an ordinary search, whose time counts from its start.
    pub fn ponder_hit(&self) {
        self.set(&self.pondering, false);
    }

    /// Whether [`Signals::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// As [`Signals::is_stopped`], but first asks the host's question, if there is one.
    pub(crate) fn poll(&self) -> bool {
        if self.should_stop.as_ref().is_some_and(|should_stop| should_stop()) {
            self.stop();
        }
        self.is_stopped()
    }

    /// Whether the search still ponders.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// Sleeps until the search is stopped or, unless it is `infinite`, no longer ponders.
    pub fn wait(&self, infinite: bool) {
        let guard = self.sleep.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(guard, |()| !self.is_stopped() && (infinite || self.is_pondering())));
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.sleep.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }
}
