//! Long work without the GIL, which Ctrl-C still ends.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

use dragonfish::learning::Cause;
use dragonfish::learning::team::WATCH_INTERVAL;
use dragonfish::search::Signals;
use pyo3::prelude::*;

/// A value that Python's threads use in turn.
pub struct InTurn<T>(Mutex<T>);

impl<T> InTurn<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// Waits without the GIL, which the thread whose turn it is may need.
    pub fn take(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, T>> {
        loop {
            match self.0.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(Duration::from_micros(200))),
            }
            py.check_signals()?;
        }
    }
}

/// Runs Python's signal handlers, of which that for Ctrl-C raises `KeyboardInterrupt`.
pub fn watch() -> Result<(), Cause> {
    Ok(Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?)
}

/// Runs `work` on this thread without the GIL. An exception from a signal handler stops it.
pub fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&Signals) -> T + Send) -> Result<T, Cause> {
    let (raised, watched) = (Arc::new(OnceLock::new()), Mutex::new(Instant::now()));
    let noted = Arc::clone(&raised);
    let signals = Signals::polling(move || {
        let mut watched = watched.lock().unwrap_or_else(PoisonError::into_inner);
        if watched.elapsed() < WATCH_INTERVAL {
            return false;
        }
        let is_raised = watch().map_err(|exception| noted.set(exception)).is_err();
        *watched = Instant::now();
        is_raised
    });
    let result = py.detach(move || work(&signals));
    Arc::into_inner(raised).and_then(OnceLock::into_inner).map_or(Ok(result), Err)
}
