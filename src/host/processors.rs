//! The machine's processors, and keeping programs to some of them.

use std::num::NonZero;
use std::{io, thread};

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// How many threads can run at a time.
pub fn count() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The numbers of the processors that this program may use, where a program can be kept to some.
pub fn available() -> io::Result<Vec<usize>> {
    cfg_select! {
        target_os = "linux" => {
            let set = sched_getaffinity(None)?;
            Ok((0..CpuSet::MAX_CPU).filter(|&number| set.is_set(number)).collect())
        }
        _ => Err(io::Error::new(io::ErrorKind::Unsupported, "this is supported only on Linux")),
    }
}

/// Keeps this thread, and the programs that it starts, to some of the [`available`] processors.
pub fn keep_to(processors: &[usize]) -> io::Result<()> {
    cfg_select! {
        target_os = "linux" => {
            let mut set = CpuSet::new();
            processors.iter().for_each(|&number| set.set(number));
            Ok(sched_setaffinity(None, &set)?)
        }
        _ => processors.first().map_or(Ok(()), |_| available().map(drop)),
    }
}
