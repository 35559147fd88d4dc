//! The progress of a long job, on standard error: a bar on a terminal, and elsewhere a line now and then.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// The time between two lines in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Counts towards a total, from any thread. Dropping it removes the bar.
#[derive(Debug)]
pub struct Meter {
    bar: ProgressBar,
    unit: &'static str,
    logged: Mutex<Instant>,
}

impl Meter {
    /// Begins to count `total` of a `unit` such as "games".
    pub fn new(total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is valid")).with_prefix(unit);
        Self { bar: bar.with_finish(ProgressFinish::AndClear), unit, logged: Mutex::new(Instant::now()) }
    }

    /// Counts some more.
    pub fn advance(&self, count: u64) {
        let Self { bar, unit, logged } = self;
        bar.inc(count);
        if let Ok(mut logged) = logged.try_lock()
            && bar.is_hidden()
            && logged.elapsed() >= LOG_INTERVAL
        {
            *logged = Instant::now();
            let (done, total, left) =
                (bar.position(), bar.length().unwrap_or_default(), HumanDuration(bar.eta()));
            // The job does not depend on anybody reading this.
            let _ = writeln!(io::stderr(), "{done} of {total} {unit}, {left} left");
        }
    }

    /// Takes the bar away while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
