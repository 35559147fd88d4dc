//! The Unix side of processes, interrupts and locks.
//!
//! The caller's thread polls the pipes, so a line costs no hand-over between threads.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM};

use super::process_error::ProcessError;

/// A socket that nobody reads, so that a wait can watch it beside a pipe.
#[derive(Debug)]
pub struct Switch {
    watched: UnixStream,
    written: UnixStream,
    pauses: AtomicU64,
}

impl Switch {
    pub fn new() -> io::Result<Self> {
        let (watched, written) = UnixStream::pair()?;
        written.set_nonblocking(true)?;
        Ok(Self { watched, written, pauses: AtomicU64::new(0) })
    }

    pub fn follow_signals(self: &Arc<Self>) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::low_level::pipe::register(signal, self.written.try_clone()?)?;
        }
        let switch = Arc::clone(self);
        let count = move || _ = switch.pauses.fetch_add(1, Ordering::SeqCst);
        // SAFETY: the handler only adds to an atomic number, which is safe during a signal.
        unsafe { signal_hook::low_level::register(SIGCONT, count) }.map(drop)
    }

    pub fn throw(&self) {
        // The write fails only if the socket is full, and then it is readable already.
        let _ = (&self.written).write(&[0]);
    }

    /// Returns whether the switch ended the sleep.
    pub fn sleep(&self, time: Duration) -> bool {
        let mut watched = [PollFd::new(&self.watched, PollFlags::IN)];
        // A failure merely cuts the sleep short.
        let _ = poll_until(&mut watched, Instant::now() + time);
        poll(&mut watched, Some(&Timespec::default())) == Ok(1)
    }

    pub fn pauses(&self) -> u64 {
        self.pauses.load(Ordering::SeqCst)
    }

    /// Waits until a pipe is ready. The deadline comes first, so that a flood cannot outlast it.
    fn wait(&self, pipe: &impl AsFd, event: PollFlags, deadline: Instant) -> Result<(), ProcessError> {
        let mut watched = [PollFd::new(pipe, event), PollFd::new(&self.watched, PollFlags::IN)];
        match poll_until(&mut watched, deadline)? {
            false => Err(ProcessError::Timeout),
            true if watched[1].revents().is_empty() => Ok(()),
            true => Err(ProcessError::Interrupted),
        }
    }
}

/// Waits until one of `watched` is ready. Returns whether that happened before the deadline.
fn poll_until(watched: &mut [PollFd<'_>], deadline: Instant) -> io::Result<bool> {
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

/// A child and all that it starts: a process group, which Ctrl-C does not reach.
pub struct Tree(Pid);

impl Tree {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).spawn()?;
        let group = Pid::from_child(&child);
        Ok((child, Self(group)))
    }

    /// Must come before the child is reaped, since until then its number cannot be reused.
    pub fn kill(&self) {
        // The group may be empty.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

pub struct Input(ChildStdin);

impl Input {
    pub fn new(pipe: ChildStdin) -> io::Result<Self> {
        ioctl_fionbio(&pipe, true)?;
        Ok(Self(pipe))
    }

    /// Writes all the bytes, in one call if the pipe has room.
    pub fn write(
        &mut self,
        mut bytes: &[u8],
        switch: &Switch,
        deadline: Instant,
    ) -> Result<(), ProcessError> {
        while !bytes.is_empty() {
            match self.0.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    switch.wait(&self.0, PollFlags::OUT, deadline)?;
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

pub struct Output(ChildStdout);

impl Output {
    pub fn new(pipe: ChildStdout) -> io::Result<Self> {
        Ok(Self(pipe))
    }

    /// Reads some bytes, or none at the end of the stream.
    pub fn read(
        &mut self,
        space: &mut [u8],
        switch: &Switch,
        deadline: Instant,
    ) -> Result<usize, ProcessError> {
        switch.wait(&self.0, PollFlags::IN, deadline)?;
        Ok(self.0.read(space)?)
    }
}

/// Opens or creates a file for reading and writing, unless another writer has it. The lock is
/// advisory, so readers pass.
pub fn open_alone(path: &Path) -> Result<File, TryLockError> {
    let file =
        File::options().read(true).append(true).create(true).open(path).map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}
