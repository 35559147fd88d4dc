//! A way to end every wait at once.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGINT, SIGTERM};

/// A switch that wakes all who wait on a [`Process`](super::process::Process), for good.
///
/// It is a socket that nobody reads, so that a wait can watch it beside an engine's pipe.
#[derive(Clone, Debug)]
pub struct Interrupt(Arc<Ends>);

#[derive(Debug)]
struct Ends {
    watched: UnixStream,
    written: UnixStream,
}

impl Interrupt {
    /// A switch that has not been thrown.
    pub fn new() -> io::Result<Self> {
        let (watched, written) = UnixStream::pair()?;
        written.set_nonblocking(true)?;
        Ok(Self(Arc::new(Ends { watched, written })))
    }

    /// A switch that Ctrl-C and `SIGTERM` throw, instead of ending this program.
    pub fn by_signals() -> io::Result<Self> {
        let interrupt = Self::new()?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::low_level::pipe::register(signal, interrupt.0.written.try_clone()?)?;
        }
        Ok(interrupt)
    }

    /// Ends all present and future waits.
    pub fn trigger(&self) {
        // The write fails only if the socket is full, and then it is readable already.
        let _ = (&self.0.written).write(&[0]);
    }

    /// Sleeps for this long, or until the switch is thrown.
    pub fn sleep(&self, time: Duration) {
        // A failure merely cuts the sleep short.
        let _ = poll_until(&mut [PollFd::new(self, PollFlags::IN)], Instant::now() + time);
    }
}

impl AsFd for Interrupt {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.watched.as_fd()
    }
}

/// Waits until one of `watched` is ready. Returns whether that happened before the deadline.
pub(super) fn poll_until(watched: &mut [PollFd<'_>], deadline: Instant) -> io::Result<bool> {
    while let Some(left) = deadline.checked_duration_since(Instant::now()) {
        // Some systems refuse to wait for weeks at a time.
        let timeout = Timespec { tv_sec: left.as_secs().min(3600) as _, tv_nsec: left.subsec_nanos() as _ };
        match poll(watched, Some(&timeout)) {
            Ok(0) | Err(Errno::INTR) => {}
            Ok(_) => return Ok(true),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(false)
}
