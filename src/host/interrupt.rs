//! A way to end every wait at once.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::system::Switch;

/// A switch that wakes all who wait on a [`Process`](super::process::Process), for good.
#[derive(Clone, Debug)]
pub struct Interrupt(pub(super) Arc<Switch>);

impl Interrupt {
    /// A switch that has not been thrown.
    pub fn new() -> io::Result<Self> {
        Ok(Self(Arc::new(Switch::new()?)))
    }

    /// A switch that Ctrl-C throws instead of ending this program, and so does `SIGTERM` on Unix and
    /// Ctrl-Break on Windows. It also counts the program's [pauses](Self::pauses).
    pub fn by_signals() -> io::Result<Self> {
        let interrupt = Self::new()?;
        interrupt.0.follow_signals()?;
        Ok(interrupt)
    }

    /// Ends all present and future waits.
    pub fn trigger(&self) {
        self.0.throw();
    }

    /// Whether the switch has been thrown.
    pub fn is_triggered(&self) -> bool {
        self.0.sleep(Duration::ZERO)
    }

    /// Sleeps for this long, or until the switch is thrown.
    pub fn sleep(&self, time: Duration) {
        self.0.sleep(time);
    }

    /// How often this program has gone on after being stopped, as by Ctrl-Z and `fg`.
    pub fn pauses(&self) -> u64 {
        self.0.pauses()
    }
}
