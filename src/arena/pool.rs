//! The engine processes of one worker, kept from game to game.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::player::Player;
use super::seals::Seals;
use crate::game::Variant;
use crate::host::client::{Client, ClientError};
use crate::host::interrupt::Interrupt;
use crate::host::process::{Direction, Launch, Tap};
use crate::protocol::Setting;
use crate::protocol::{Command, OptionDeclaration};

/// Sees each line with the name of the player and a number that tells its processes apart.
pub type Trace = Arc<dyn Fn(&str, usize, Direction, &str) + Send + Sync>;

/// What all the engines of a match have in common.
pub struct Venue {
    pub(super) variant: Variant,
    pub(super) seals: Seals,
    /// The engines that are known not to play another game.
    pub(super) cleared: Mutex<Vec<Launch>>,
    interrupt: Interrupt,
    trace: Option<Trace>,
    processes_started: AtomicUsize,
}

impl Venue {
    /// A place for games of `variant`.
    pub fn new(variant: Variant, interrupt: Interrupt, trace: Option<Trace>) -> Self {
        let (seals, cleared) = Default::default();
        Self { variant, seals, cleared, interrupt, trace, processes_started: AtomicUsize::new(0) }
    }

    /// The switch that ends every wait on these engines.
    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// Starts a player's engine and sets it up.
    pub fn start(&self, player: &Arc<Player>) -> Result<Engine, ClientError> {
        self.check_files(player)?;
        let id = self.processes_started.fetch_add(1, Ordering::Relaxed);
        let timeout = player.limits.handshake_timeout();
        let mut client =
            Client::start(&player.launch, self.interrupt.clone(), self.tap(player, id), timeout)?;
        let variant = client.choice_of(self.variant, &player.settings)?;
        let ponder =
            (player.ponder && client.option("Ponder").is_some()).then(|| Setting::option("Ponder", true));
        let settings: Vec<_> =
            variant.into_iter().chain(ponder).chain(player.settings.iter().cloned()).collect();
        client.configure(&settings, player.limits.answer_timeout())?;
        self.check_files(player)?;
        Ok(Engine { client, player: Arc::clone(player), id })
    }

    /// Makes sure that an engine which reads its files now is still the player that it was.
    fn check_files(&self, player: &Player) -> Result<(), ClientError> {
        let mut files = player.launch.file().into_iter().chain(player.mentions().map(|file| file.path));
        files.find(|path| self.seals.is_broken(path)).map_or(Ok(()), |path| Err(ClientError::Replaced(path)))
    }

    fn tap(&self, player: &Player, id: usize) -> Option<Tap> {
        let (trace, name) = (self.trace.clone()?, player.name.clone());
        Some(Box::new(move |direction, line| trace(&name, id, direction, line)))
    }
}

/// An engine that is set up as a player.
pub struct Engine {
    /// The dialogue with it.
    pub client: Client,
    /// Whose settings it has.
    pub player: Arc<Player>,
    id: usize,
}

impl Engine {
    /// Whether applying `next`'s settings leaves nothing of the present ones.
    fn can_become(&self, next: &Player) -> bool {
        let overwritten = |setting: &Setting| match setting {
            Setting::Option { name, .. } => next.sets(name),
            Setting::Line(_) => false,
        };
        let now = &self.player;
        (&now.launch, now.ponder) == (&next.launch, next.ponder)
            && !next.restart
            && now.settings.iter().all(overwritten)
    }

    /// Announces a game. What the engine still wrote about the last one is passed over.
    pub(super) fn new_game(&mut self, entropy: u64) -> Result<(), ClientError> {
        if let Some(&OptionDeclaration::Spin { min: Some(min), max: Some(max), .. }) =
            self.client.option("Seed")
            && min <= max
            && !self.player.sets("Seed")
        {
            let seed = i128::from(min) + i128::from(entropy) % (i128::from(max) - i128::from(min) + 1);
            self.client.queue(Setting::option("Seed", seed));
        }
        self.client.queue(Command::NewGame);
        self.client.synchronize(self.player.limits.answer_timeout()).map(drop)
    }
}

/// Keeps the two engines of the latest game, and turns them into the next players where it can.
pub struct Pool {
    venue: Arc<Venue>,
    idle: Vec<Engine>,
}

impl Pool {
    /// A pool without processes.
    pub fn new(venue: Arc<Venue>) -> Self {
        Self { venue, idle: Vec::new() }
    }

    pub(super) fn venue(&self) -> &Venue {
        &self.venue
    }

    /// An engine for each player, ready for a new game. `seeds` feed their `Seed` options.
    pub fn take(&mut self, players: &[Arc<Player>; 2], seeds: [u64; 2]) -> [Result<Engine, ClientError>; 2] {
        let mut kept = [0, 1].map(|side| self.remove(|engine| engine.player == players[side]));
        for (slot, player) in kept.iter_mut().zip(players) {
            *slot = slot.take().or_else(|| self.remove(|engine| engine.can_become(player)));
        }
        self.dismiss();
        [0, 1].map(|side| {
            let (player, seed) = (&players[side], seeds[side]);
            // A process that broke down after its last game does not cost this one too.
            match kept[side].take().map(|engine| self.reuse(engine, player, seed)) {
                Some(Ok(engine)) => Ok(engine),
                _ => self.venue.start(player).and_then(|mut engine| engine.new_game(seed).map(|()| engine)),
            }
        })
    }

    /// Takes back an engine that ended its game in good order.
    pub fn put_back(&mut self, engine: Engine) {
        if engine.player.restart { engine.client.quit() } else { self.idle.push(engine) }
    }

    fn remove(&mut self, wanted: impl Fn(&Engine) -> bool) -> Option<Engine> {
        self.idle.iter().position(wanted).map(|index| self.idle.swap_remove(index))
    }

    fn reuse(&self, mut engine: Engine, player: &Arc<Player>, seed: u64) -> Result<Engine, ClientError> {
        if engine.player != *player {
            engine.client.set_tap(self.venue.tap(player, engine.id));
            engine.client.configure(&player.settings, player.limits.answer_timeout())?;
            self.venue.check_files(player)?;
            engine.player = Arc::clone(player);
        }
        engine.new_game(seed).map(|()| engine)
    }

    fn dismiss(&mut self) {
        self.idle.drain(..).for_each(|engine| engine.client.quit());
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.dismiss();
    }
}
