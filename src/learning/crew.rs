//! Threads that help with a job of a few hundred microseconds, again and again.
//!
//! A scope or a pool waits for every thread that it has asked, and on a busy machine one may not get a core
//! for milliseconds. A crew waits only for those that have begun.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};
use std::{hint, iter, mem, process};

/// How long a helper looks out for the next job before it sleeps. Waking it takes about as long.
const VIGIL: Duration = Duration::from_micros(200);

type Job<'a> = &'a (dyn Fn() + Sync);

#[derive(Default)]
struct Post {
    /// Helpers hold the lock while they work, so the job can be taken down only when none does.
    job: RwLock<Option<Job<'static>>>,
    /// How many jobs there have been.
    number: AtomicU64,
    has_panicked: AtomicBool,
}

/// Helper threads, which end when it is dropped.
pub struct Crew {
    post: Arc<Post>,
    helpers: Vec<Thread>,
    /// The process that has the threads. One that is forked from it has none.
    owner: u32,
}

impl Crew {
    /// Starts as many of the helpers as the system allows.
    pub fn new(helpers: usize) -> Self {
        let post = Arc::<Post>::default();
        let start = |_| {
            let post = Arc::downgrade(&post);
            Some(thread::Builder::new().spawn(move || help(&post)).ok()?.thread().clone())
        };
        Self { helpers: (0..helpers).filter_map(start).collect(), post, owner: process::id() }
    }

    /// Does `work` on each item. This thread takes them from the front and the helpers from the back, so
    /// that most items go to the same core each time.
    pub fn share<T>(&mut self, items: impl DoubleEndedIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        if self.helpers.is_empty() {
            return items.for_each(work);
        }
        let items = Mutex::new(items);
        let from_back = || iter::from_fn(|| items.lock().ok()?.next_back()).for_each(&work);
        self.run(&from_back, || iter::from_fn(|| items.lock().ok()?.next()).for_each(&work));
    }

    /// Runs `own` on this thread. Meanwhile the helpers that get a core in time run `job`.
    fn run(&mut self, job: Job<'_>, own: impl FnOnce()) {
        if self.owner != process::id() {
            mem::forget(mem::replace(self, Self::new(self.helpers.len())));
        }
        let post = |job| *self.post.job.write().unwrap_or_else(PoisonError::into_inner) = job;
        // SAFETY: the job is taken down below, even after a panic, and no helper uses it without the lock.
        post(Some(unsafe { mem::transmute::<Job<'_>, Job<'static>>(job) }));
        self.post.number.fetch_add(1, Relaxed);
        self.helpers.iter().for_each(Thread::unpark);
        let ended = panic::catch_unwind(AssertUnwindSafe(own));
        // The helpers are about to finish, and this thread would be slow to wake.
        let began = Instant::now();
        while self.post.job.try_write().is_err() && began.elapsed() < VIGIL {
            hint::spin_loop();
        }
        post(None);
        ended.unwrap_or_else(|fault| panic::resume_unwind(fault));
        assert!(!self.post.has_panicked.load(Relaxed), "a helper has panicked");
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.post = Arc::default();
        self.helpers.iter().for_each(Thread::unpark);
    }
}

fn help(post: &Weak<Post>) {
    let mut latest = 0;
    while let Some(post) = post.upgrade() {
        let mut idle_since = Instant::now();
        while idle_since.elapsed() < VIGIL {
            if mem::replace(&mut latest, post.number.load(Relaxed)) == latest {
                hint::spin_loop();
                continue;
            }
            let posted = post.job.read().unwrap_or_else(PoisonError::into_inner);
            if posted.is_some_and(|job| panic::catch_unwind(AssertUnwindSafe(job)).is_err()) {
                post.has_panicked.store(true, Relaxed);
            }
            idle_since = Instant::now();
        }
        drop(post);
        thread::park();
    }
}
