//! Games played side by side, each on a thread that keeps its engines for the next.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::pool::{Pool, Venue};
use super::referee::{self, Aborted, Fixture};
use crate::game::Game;
use crate::host::processors;
use crate::record::GameRecord;

type Played = thread::Result<Result<GameRecord, Aborted>>;

/// Plays the games that it is given. Dropping it abandons unfinished games and ends every engine.
///
/// ```no_run
/// use std::sync::Arc;
///
/// use dragonfish::arena::interrupt::Interrupt;
/// use dragonfish::arena::openings::Opening;
/// use dragonfish::arena::player::{Limits, Player};
/// use dragonfish::arena::pool::Venue;
/// use dragonfish::arena::process::Launch;
/// use dragonfish::arena::referee::Fixture;
/// use dragonfish::arena::schedule::Pairing;
/// use dragonfish::arena::workers::Workers;
/// use dragonfish::dragonchess::Position;
/// use dragonfish::game::Game;
///
/// let variant = Position::VARIANTS[0];
/// let venue = Arc::new(Venue::new(variant, Interrupt::new()?, None));
/// let mut workers = Workers::<Position>::new(venue, 2);
/// let limits = Limits { nodes: Some(1000), ..Limits::default() };
/// let player = Arc::new(Player::new("quick", Launch::new("dragonfish"), limits));
/// for number in 1..=10 {
///     workers.start(Fixture {
///         pairing: Pairing { number, round: 1, players: [0, 1], opening: number },
///         players: [player.clone(), player.clone()],
///         opening: Opening::seeded(variant, 7, number, 8),
///         adjudication: Default::default(),
///         seed: 7,
///     });
/// }
/// while let Some(game) = workers.next_finished() {
///     println!("{}", game?.verdict);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Workers<G: Game> {
    venue: Arc<Venue>,
    fixtures: Option<Sender<Fixture<G>>>,
    results: Receiver<Played>,
    threads: Vec<JoinHandle<()>>,
    unfinished: usize,
}

impl<G: Game> Workers<G> {
    /// Makes room for `concurrency` games at a time. Engines start with their first game.
    pub fn new(venue: Arc<Venue>, concurrency: usize) -> Self {
        Self::pinned(venue, concurrency, &[])
    }

    /// As [`Workers::new`], and if there are `processors`, each game's engines keep to their share of them.
    pub fn pinned(venue: Arc<Venue>, concurrency: usize, processors: &[usize]) -> Self {
        let concurrency = concurrency.max(1);
        let mut shares = processors.chunks((processors.len() / concurrency).max(1)).cycle();
        let (fixtures, queue) = unbounded::<Fixture<G>>();
        let (finished, results) = unbounded();
        let spawn = |_| {
            let (queue, finished, mut pool) = (queue.clone(), finished.clone(), Pool::new(venue.clone()));
            let share = shares.next().map(<[usize]>::to_vec);
            thread::spawn(move || {
                if let Some(Err(error)) = share.as_deref().map(processors::keep_to) {
                    log::warn!("cannot keep engines to their processors: {error}");
                }
                for fixture in queue {
                    // A panic travels to the caller, who would otherwise wait for ever.
                    let played = panic::catch_unwind(AssertUnwindSafe(|| referee::play(&fixture, &mut pool)));
                    if finished.send(played).is_err() {
                        break;
                    }
                }
            })
        };
        let threads = (0..concurrency).map(spawn).collect();
        Self { venue, fixtures: Some(fixtures), results, threads, unfinished: 0 }
    }

    /// Whether a further game would begin at once.
    pub fn has_room(&self) -> bool {
        self.unfinished < self.threads.len()
    }

    /// Begins a game as soon as there is room.
    pub fn start(&mut self, fixture: Fixture<G>) {
        let sent = self.fixtures.as_ref().is_some_and(|fixtures| fixtures.send(fixture).is_ok());
        assert!(sent, "the threads live as long as their owner");
        self.unfinished += 1;
    }

    /// Waits for a game to end; `None` if none is under way.
    pub fn next_finished(&mut self) -> Option<Result<GameRecord, Aborted>> {
        self.unfinished = self.unfinished.checked_sub(1)?;
        Some(self.results.recv().ok()?.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }
}

impl<G: Game> Drop for Workers<G> {
    fn drop(&mut self) {
        self.fixtures = None;
        self.results = crossbeam_channel::never();
        if self.unfinished > 0 {
            self.venue.interrupt().trigger();
        }
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
