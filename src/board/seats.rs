//! Engine processes, kept between searches so that they keep their tables.
//!
//! A page has a seat for each of its uses of an engine: either side, the analysis, the hint.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::error::Refusal;
use super::fresh_number;
use super::roster::{Agent, Engine, PATIENCE};
use crate::game::Variant;
use crate::host::client::{Client, ClientError};
use crate::protocol::Command;
use crate::protocol::{Setting, values_of};

/// The most engines that run at a time.
const MAX_SEATS: usize = 16;
/// An engine that has not been asked for this long is ended.
const IDLE_LIMIT: Duration = Duration::from_secs(300);

/// Locks even after a panic, since each of our updates leaves its data whole.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Seats(Mutex<HashMap<String, (Instant, Arc<Seat>)>>);

impl Seats {
    /// The seat of this name. A new one may displace the one that has been idle for longest.
    pub fn get(&self, name: &str) -> Result<Arc<Seat>, Refusal> {
        let mut seats = lock(&self.0);
        if seats.len() == MAX_SEATS && !seats.contains_key(name) {
            let idle = seats.iter().filter(|(_, (_, seat))| is_idle(seat));
            let (oldest, _) = idle.min_by_key(|(_, (asked, _))| *asked).ok_or(Refusal::Busy(MAX_SEATS))?;
            let oldest = oldest.clone();
            seats.remove(&oldest);
        }
        let (asked, seat) = seats.entry(name.to_owned()).or_insert_with(|| (Instant::now(), Arc::default()));
        *asked = Instant::now();
        Ok(Arc::clone(seat))
    }

    /// Ends the engines of pages that have gone.
    pub fn sweep(&self) {
        lock(&self.0).retain(|_, (asked, seat)| !is_idle(seat) || asked.elapsed() < IDLE_LIMIT);
    }

    /// Ends every engine, once its search has been interrupted.
    pub fn close(&self) {
        lock(&self.0).drain().for_each(|(_, (_, seat))| *lock(&seat.occupant) = None);
    }
}

fn is_idle(seat: &Arc<Seat>) -> bool {
    Arc::strong_count(seat) == 1
}

#[derive(Default)]
pub struct Seat {
    latest: AtomicU64,
    pub occupant: Mutex<Option<Occupant>>,
}

impl Seat {
    /// Announces a search. The page numbers them, because its requests may overtake each other.
    pub fn claim(&self, ticket: u64) {
        self.latest.fetch_max(ticket, Ordering::Relaxed);
    }

    /// Whether a later search wants the seat.
    pub fn has_passed(&self, ticket: u64) -> bool {
        self.latest.load(Ordering::Relaxed) > ticket
    }
}

/// A variant, an engine and an agent.
type Names = (Variant, String, Option<String>);

/// Who is to sit in a seat.
pub struct Casting<'a> {
    pub variant: Variant,
    pub engine: &'a Engine,
    pub agent: Option<&'a Agent>,
    /// The options beside those of the agent.
    pub options: BTreeMap<String, String>,
    /// Changes with each new game.
    pub game: String,
}

impl Casting<'_> {
    fn names(&self) -> Names {
        (self.variant, self.engine.name.clone(), self.agent.map(|agent| agent.name.clone()))
    }

    fn agent_settings(&self) -> &[Setting] {
        self.agent.map_or(&[], |agent| &agent.settings)
    }

    fn agent_sets(&self, option: &str) -> bool {
        values_of(self.agent_settings(), option).next().is_some()
    }
}

/// A running engine, and what it has been told.
pub struct Occupant {
    pub client: Client,
    names: Names,
    options: BTreeMap<String, String>,
    game: Option<String>,
}

impl Occupant {
    /// Sets up the previous occupant, or a new one if the previous has been told too much.
    pub fn prepare(previous: Option<Self>, casting: &Casting) -> Result<Self, ClientError> {
        let fits = |previous: &Self| {
            previous.names == casting.names()
                && previous.options.keys().all(|name| casting.options.contains_key(name))
        };
        let mut occupant = previous.filter(fits).map_or_else(|| Self::start(casting), Ok)?;
        let mut changes = casting.options.clone();
        changes.retain(|name, value| occupant.options.get(name) != Some(value));

        let is_new_game = occupant.game.as_ref() != Some(&casting.game);
        if is_new_game && casting.engine.exposes("Seed") {
            changes.entry("Seed".to_owned()).or_insert_with(|| fresh_number().to_string());
        }
        changes.retain(|name, _| !casting.agent_sets(name));
        let mut settings: Vec<_> = changes.iter().map(|(name, value)| Setting::option(name, value)).collect();
        if is_new_game {
            settings.push(Setting::Line(Command::NewGame.to_string()));
        }
        occupant.client.configure(&settings, PATIENCE)?;
        Ok(Self { options: casting.options.clone(), game: Some(casting.game.clone()), ..occupant })
    }

    fn start(casting: &Casting) -> Result<Self, ClientError> {
        let mut client = casting.engine.start()?;
        let variant = client.choice_of(casting.variant, casting.agent_settings())?;
        client.configure(variant.as_slice(), PATIENCE)?;
        client.configure(casting.agent_settings(), PATIENCE)?;
        Ok(Self { client, names: casting.names(), options: BTreeMap::new(), game: None })
    }
}
