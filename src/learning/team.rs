//! Several threads at work on one list of tasks, while the caller's thread watches for an interrupt.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use super::Cause;
use crate::search::Signals;

/// How often the caller is asked whether to go on.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// Room for the deepest search, and for an interpreter that a task calls. Only the pages in use take memory.
const STACK_BYTES: usize = 16 << 20;

/// Does the tasks numbered below `tasks`, on one thread for each of the `workers`, and gives their results
/// in order. The first error, be it a task's or that of `watch`, stops all of them through the signals.
pub fn spread<W: Send, T: Send>(
    workers: &mut [W],
    tasks: usize,
    watch: &mut dyn FnMut() -> Result<(), Cause>,
    work: impl Fn(&mut W, usize, &Signals) -> Result<T, Cause> + Sync,
) -> Result<Vec<T>, Cause> {
    let (next, signals) = (&AtomicUsize::new(0), &Signals::new(false));
    let serve = &|worker: &mut W| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let numbers = numbers.take_while(|&number| number < tasks && !signals.is_stopped());
        let results = numbers.map(|number| Ok((number, work(worker, number, signals)?)));
        results.collect::<Result<Vec<_>, Cause>>().inspect_err(|_| signals.stop())
    };
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread ends.
        let (busy, idle) = mpsc::channel::<()>();
        let spawn = |worker| {
            let busy = busy.clone();
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, move || (serve(worker), drop(busy)).0)
        };
        let threads: Result<Vec<_>, _> = workers.iter_mut().take(tasks).map(spawn).collect();
        let threads = threads.inspect_err(|_| signals.stop())?;
        drop(busy);
        while idle.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            watch().inspect_err(|_| signals.stop())?;
        }
        let mut results = Vec::with_capacity(tasks);
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|fault| panic::resume_unwind(fault))?);
        }
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    })
}
