//! Several processes of one engine, which share a list of tasks.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use super::AnalysisError;
use super::analyst::Analyst;
use crate::arena::player::Player;
use crate::arena::pool::Venue;
use crate::arena::referee::Aborted;
use crate::game::Variant;
use crate::host::interrupt::Interrupt;

/// The engines of one job. The first is running, and the others start when there is work for them.
pub struct Panel {
    venue: Venue,
    player: Arc<Player>,
    variant: Variant,
    size: usize,
    first: Analyst,
}

impl Panel {
    /// Starts the first of up to `size` engines, so that a mistake in the set-up shows at once.
    pub fn new(player: Player, variant: Variant, size: usize, interrupt: Interrupt) -> Result<Self, Aborted> {
        let (venue, player) = (Venue::new(variant, interrupt, None), Arc::new(player));
        let first = Analyst::start(&venue, &player, variant)?;
        Ok(Self { venue, player, variant, size, first })
    }

    /// The game that the engines play.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// What the engine calls itself.
    pub fn name(&self) -> &str {
        self.first.name().unwrap_or(&self.player.name)
    }

    /// Gives each task to a refreshed engine, and the results to `take` in the order of the tasks,
    /// until that has had enough.
    pub(super) fn run<Task, Done: Send>(
        self,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(&mut Analyst, Task) -> Result<Done, AnalysisError> + Sync,
        mut take: impl FnMut(Done) -> Result<ControlFlow<()>, AnalysisError>,
    ) -> Result<(), AnalysisError> {
        let Self { venue, player, variant, size, first } = self;
        let tasks = Mutex::new(tasks.enumerate());
        let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let perform = |slot: &mut Option<Analyst>, task| {
            let analyst = match slot {
                Some(analyst) => analyst,
                None => slot.insert(Analyst::start(&venue, &player, variant)?),
            };
            analyst.refresh()?;
            work(analyst, task)
        };
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let mut first = Some(first);
            for _ in 0..size.max(1) {
                let (mut slot, sender) = (first.take(), sender.clone());
                let (next_task, perform) = (&next_task, &perform);
                scope.spawn(move || {
                    while let Some((index, task)) = next_task() {
                        let done = perform(&mut slot, task);
                        let has_failed = done.is_err();
                        if sender.send((index, done)).is_err() || has_failed {
                            return;
                        }
                    }
                    slot.into_iter().for_each(Analyst::quit);
                });
            }
            drop(sender);

            let (mut early, mut due) = (BTreeMap::new(), 0);
            let outcome = (|| {
                for (index, done) in results {
                    early.insert(index, done?);
                    while let Some(done) = early.remove(&due) {
                        due += 1;
                        if take(done)?.is_break() {
                            return Ok(());
                        }
                    }
                }
                Ok(())
            })();
            // This ends the searches that nobody waits for any more.
            venue.interrupt().trigger();
            outcome
        })
    }
}
