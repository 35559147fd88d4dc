//! The Windows side of processes, interrupts and locks.
//!
//! A child's pipes take no deadline there, so a thread serves each and the caller waits on a channel.

use std::fs::{File, TryLockError};
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use crossbeam_channel::{Receiver, Sender, bounded, select_biased};
use windows_sys::Win32::Foundation::{ERROR_SHARING_VIOLATION, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, OpenThread, ResumeThread, THREAD_SUSPEND_RESUME,
};

use super::process_error::ProcessError;

/// The switches that Ctrl-C throws. A program can have only one handler for it.
static FOLLOWERS: Mutex<Vec<Arc<Switch>>> = Mutex::new(Vec::new());

/// A channel that carries nothing, and wakes its readers by closing.
#[derive(Debug)]
pub struct Switch {
    held: Mutex<Option<Sender<()>>>,
    watched: Receiver<()>,
}

impl Switch {
    pub fn new() -> io::Result<Self> {
        let (held, watched) = bounded(0);
        Ok(Self { held: Mutex::new(Some(held)), watched })
    }

    pub fn follow_signals(self: &Arc<Self>) -> io::Result<()> {
        let followers = || FOLLOWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let mut present = followers();
        if present.is_empty() {
            let throw_all = move || followers().iter().for_each(|switch| switch.throw());
            ctrlc::set_handler(throw_all).map_err(io::Error::other)?;
        }
        present.push(Arc::clone(self));
        Ok(())
    }

    pub fn throw(&self) {
        self.held.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// Returns whether the switch ended the sleep.
    pub fn sleep(&self, time: Duration) -> bool {
        self.watched.recv_timeout(time).is_err_and(|error| error.is_disconnected())
    }

    /// No key stops a program on Windows.
    pub fn pauses(&self) -> u64 {
        0
    }
}

/// A child and all that it starts: a job, which the system also ends if this program is killed.
pub struct Tree(OwnedHandle);

impl Tree {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        let job = Self::new()?;
        // A hidden console of its own keeps Ctrl-C from it. It waits, so that it starts nothing outside the job.
        let mut child = command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let assigned = unsafe { AssignProcessToJobObject(job.0.as_raw_handle(), child.as_raw_handle()) };
        succeeded(assigned != 0).and_then(|()| resume(&child)).inspect_err(|_| drop(child.kill()))?;
        Ok((child, job))
    }

    fn new() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second, a crashed engine would wait for somebody to close a dialogue.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the new handle is ours, and `limits` has the type and size that are named with it.
        unsafe {
            let job = own(CreateJobObjectW(ptr::null(), ptr::null()))?;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            succeeded(
                SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) != 0,
            )?;
            Ok(Self(job))
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open. Should the call fail, closing it ends the job as well.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// Lets a suspended child run. The standard library does not give its thread, so that is looked up.
fn resume(child: &Child) -> io::Result<()> {
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: the new handles are ours, and `entry` states its size.
    unsafe {
        let threads = own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        succeeded(Thread32First(threads.as_raw_handle(), &mut entry) != 0)?;
        while entry.th32OwnerProcessID != child.id() {
            succeeded(Thread32Next(threads.as_raw_handle(), &mut entry) != 0)?;
        }
        let thread = own(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        succeeded(ResumeThread(thread.as_raw_handle()) != u32::MAX)
    }
}

fn succeeded(success: bool) -> io::Result<()> {
    if success { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// # Safety
///
/// `handle` must just have been returned by a call that opens one.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded(!handle.is_null() && handle != INVALID_HANDLE_VALUE)?;
    // SAFETY: it is open, and nobody else will close it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// The deadline comes before any data, so that a flood cannot outlast it.
fn time_left(deadline: Instant) -> Result<Duration, ProcessError> {
    deadline.checked_duration_since(Instant::now()).ok_or(ProcessError::Timeout)
}

pub struct Input(Sender<Vec<u8>>);

impl Input {
    pub fn new(mut pipe: ChildStdin) -> io::Result<Self> {
        let (chunks, waiting) = bounded::<Vec<u8>>(1);
        thread::Builder::new().spawn(move || waiting.iter().try_for_each(|chunk| pipe.write_all(&chunk)))?;
        Ok(Self(chunks))
    }

    /// Hands the bytes to the thread. A broken pipe shows at a later call.
    pub fn write(&mut self, bytes: &[u8], switch: &Switch, deadline: Instant) -> Result<(), ProcessError> {
        if bytes.is_empty() {
            return Ok(());
        }
        select_biased! {
            send(self.0, bytes.to_vec()) -> sent => sent.map_err(|_| io::Error::from(ErrorKind::BrokenPipe).into()),
            recv(switch.watched) -> _ => Err(ProcessError::Interrupted),
            default(time_left(deadline)?) => Err(ProcessError::Timeout),
        }
    }
}

pub struct Output {
    chunks: Receiver<Vec<u8>>,
    unread: Cursor<Vec<u8>>,
}

impl Output {
    pub fn new(mut pipe: ChildStdout) -> io::Result<Self> {
        // As much waits here as in a pipe on Unix, or more.
        let (read, chunks) = bounded(256);
        thread::Builder::new().spawn(move || {
            let mut space = [0; 4096];
            while let Ok(count @ 1..) = pipe.read(&mut space)
                && read.send(space[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { chunks, unread: Cursor::default() })
    }

    /// Reads some bytes, or none at the end of the stream.
    pub fn read(
        &mut self,
        space: &mut [u8],
        switch: &Switch,
        deadline: Instant,
    ) -> Result<usize, ProcessError> {
        let left = time_left(deadline)?;
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            select_biased! {
                recv(switch.watched) -> _ => return Err(ProcessError::Interrupted),
                recv(self.chunks) -> chunk => self.unread = Cursor::new(chunk.unwrap_or_default()),
                default(left) => return Err(ProcessError::Timeout),
            }
        }
        Ok(self.unread.read(space)?)
    }
}

/// Opens or creates a file for reading and writing, unless another writer has it. A lock would shut
/// readers out too, so the file is shared with them alone.
pub fn open_alone(path: &Path) -> Result<File, TryLockError> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    options.open(path).map_err(|error| match error.raw_os_error() {
        Some(code) if code == ERROR_SHARING_VIOLATION as i32 => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}
