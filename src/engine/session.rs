//! The search thread: holds the options and a player for each game, and does each job in turn.

use std::path::PathBuf;
use std::time::Duration;

use crossbeam_channel::Receiver;
use thiserror::Error;

use super::control::Control;
use super::options::{self, OptionError, Options, Setting};
use super::output::{Batch, send};
use super::parser::Job;
use super::player::{IDLE_MEGABYTES, Order, Player, Repertoire};
use super::translate::{self, PositionError};
use super::{NAME, inspect};
use crate::game::Variant;
use crate::protocol::{Dialect, Go, Info, Query, Refusal, Reply, Subject};
use crate::search::{Signals, TableError, parameters};

const AUTHOR: &str = "the Dragonfish developers";
const NO_BEST_MOVE: Reply = Reply::BestMove { best: None, ponder: None };
/// The reports of a search's first moments go out together. Nobody could read them one by one, and
/// in a fast match waking the runner for each costs more than all its other work.
const QUIET_START: Duration = Duration::from_millis(30);

/// Why a command was refused.
#[derive(Debug, Error)]
enum CommandError {
    #[error(transparent)]
    Syntax(#[from] Refusal),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error("option Hash: {0}")]
    Table(#[from] TableError),
    #[error("option {option}: cannot use '{}': {cause}", path.display())]
    File { option: &'static str, path: PathBuf, cause: Box<dyn std::error::Error> },
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("searchmoves: {0}")]
    SearchMove(String),
}

pub struct Session<'a> {
    control: &'a Control,
    dialect: Dialect,
    options: Options,
    players: Vec<Box<dyn Player>>,
    variant: Variant,
    /// The index of the variant's player, which alone has the table and the threads.
    active: usize,
    /// Why the latest position was refused, in which case the player's is not what the GUI means.
    position_error: Option<PositionError>,
    megabytes: usize,
    threads: usize,
    lines: usize,
    move_overhead: Duration,
    skill: u8,
    seed: u64,
    debug: bool,
    refusals: usize,
}

impl<'a> Session<'a> {
    pub fn new(control: &'a Control, Repertoire(players): Repertoire, variant: Variant) -> Self {
        let offers: Vec<_> = players.iter().map(|player| player.offer()).collect();
        let mut session = Self {
            control,
            dialect: Dialect::default(),
            options: Options::new(&offers, variant),
            players,
            variant,
            active: 0,
            position_error: None,
            megabytes: options::HASH.default as usize,
            threads: options::THREADS.default as usize,
            lines: options::MULTI_PV.default as usize,
            move_overhead: Duration::from_millis(options::MOVE_OVERHEAD.default as u64),
            skill: options::SKILL_LEVEL.default as u8,
            seed: options::SEED.default as u64,
            debug: false,
            refusals: 0,
        };
        session.take_up(variant).expect("there is memory for the default table");
        session
    }

    /// Does jobs until the channel closes, and returns how many were refused.
    pub fn serve(mut self, jobs: Receiver<Job>) -> usize {
        for job in jobs {
            let owed = owed_on_refusal(&job);
            if let Err(error) = self.perform(job) {
                self.refusals += 1;
                send(Reply::error(error));
                owed.into_iter().for_each(send);
            }
        }
        self.refusals
    }

    fn perform(&mut self, job: Job) -> Result<(), CommandError> {
        let player = &mut self.players[self.active];
        match job {
            Job::Identify(dialect) => self.identify(dialect),
            Job::Debug(on) => self.debug = on,
            Job::Ready(ticket) => self.control.answer_ready(ticket),
            Job::SetOption { name, value } => self.apply(self.options.check(&name, value.as_deref())?)?,
            Job::NewGame => {
                player.clear();
                player.reseed(self.seed);
            }
            Job::SetPosition { fen, moves } => {
                self.position_error =
                    player.set_position(fen.as_deref().unwrap_or(self.variant.start), &moves).err();
                self.placed_player()?;
            }
            Job::Search(go, signals) => {
                let mut batch = Batch::default();
                let best_move = self.search(&go, &signals, &mut batch);
                // First, so that an `isready` sent in answer to `bestmove` waits for its turn.
                self.control.close(&signals);
                batch.push(self.dialect.express(best_move?));
                batch.send();
            }
            Job::Query(query) => {
                let player = self.placed_player()?;
                send(query.response(player.side_to_move(), player.outcome()));
            }
            Job::Perft(depth, signals) => {
                let counted = self.placed_player().map(|player| player.perft(depth, &signals));
                self.control.close(&signals);
                counted?;
            }
            Job::Draw => {
                player.draw();
                self.placed_player()?;
            }
            Job::Eval => self.placed_player()?.explain(),
            Job::Bench(depth) => player.bench(depth),
            Job::Help => send(inspect::HELP),
            Job::Refuse(refusal) => {
                if refusal.subject == Subject::Position {
                    self.position_error = Some(PositionError::Syntax(refusal.cause.clone()));
                }
                return Err(refusal.into());
            }
        }
        Ok(())
    }

    fn identify(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        send(Reply::Name(NAME.to_owned()));
        send(Reply::Author(AUTHOR.to_owned()));
        self.options.declarations().map(Reply::Option).for_each(send);
        send(dialect.express(Reply::UciOk));
    }

    fn apply(&mut self, setting: Setting) -> Result<(), CommandError> {
        let player = &mut self.players[self.active];
        match setting {
            Setting::Hash(megabytes) => {
                player.resize_table(megabytes)?;
                self.megabytes = megabytes;
            }
            Setting::ClearHash => player.clear(),
            Setting::Threads(count) => {
                player.set_threads(count);
                self.threads = count;
            }
            Setting::MultiPv(lines) => self.lines = lines,
            Setting::MoveOverhead(milliseconds) => self.move_overhead = Duration::from_millis(milliseconds),
            Setting::SkillLevel(level) => self.skill = level,
            Setting::Seed(seed) => {
                player.reseed(seed);
                self.seed = seed;
            }
            Setting::Variant(variant) if variant != self.variant => self.take_up(variant)?,
            Setting::Weight(place, value) => self.players[place.game].set_weight(place.index, value),
            Setting::Switch(place, on) => self.players[place.game].set_switch(place.index, on),
            Setting::File(game, option, path) => {
                let loaded = self.players[game].load(path.as_deref());
                loaded.map_err(|cause| CommandError::File {
                    option,
                    path: path.unwrap_or_default(),
                    cause,
                })?;
            }
            Setting::Tunable(index, value) => parameters::set(index, value),
            Setting::Variant(_) | Setting::Unchanged => {}
        }
        Ok(())
    }

    /// Goes to the start of a variant, and hands the table and the threads to its player.
    fn take_up(&mut self, variant: Variant) -> Result<(), TableError> {
        let plays_it = self.players.iter().position(|player| player.offer().variants.contains(&variant));
        let next = plays_it.expect("every variant has a player");
        self.players[next].resize_table(self.megabytes)?;
        if next != self.active {
            self.players[self.active].resize_table(IDLE_MEGABYTES)?;
            self.players[self.active].set_threads(1);
        }
        let player = &mut self.players[next];
        player.set_threads(self.threads);
        player.reseed(self.seed);
        player.begin(variant);
        (self.variant, self.active, self.position_error) = (variant, next, None);
        Ok(())
    }

    /// The player, unless the position that the GUI means was refused.
    fn placed_player(&self) -> Result<&dyn Player, PositionError> {
        self.position_error.clone().map_or(Ok(&*self.players[self.active]), Err)
    }

    /// Searches, reporting as it goes, and returns the `bestmove` once that may be sent.
    fn search(&mut self, go: &Go, signals: &Signals, batch: &mut Batch) -> Result<Reply, CommandError> {
        let limits = translate::limits(go, self.placed_player()?.side_to_move(), self.move_overhead);
        let start = || {
            self.control.start_search(signals);
            if let Some(budget) = limits.clock.filter(|_| self.debug).map(|clock| clock.budget()) {
                let (target, limit) = (budget.target.as_millis(), budget.limit.as_millis());
                send(Reply::Text(format!("time target {target} limit {limit}")));
            }
        };
        let mut report = |info: Info| {
            let is_due = go.infinite || go.ponder || info.time >= Some(QUIET_START);
            batch.push(self.dialect.express(Reply::Info(info)));
            if is_due {
                batch.send();
            }
        };
        let order = Order { limits, lines: self.lines, skill: self.skill };
        let best_move = self.players[self.active].search(go, &order, signals, &start, &mut report);
        let best_move = best_move.map_err(CommandError::SearchMove)?;
        signals.wait(go.infinite);
        Ok(best_move)
    }
}

/// The reply that the sender waits for even if the job is refused.
fn owed_on_refusal(job: &Job) -> Option<Reply> {
    match job {
        Job::Search(..) | Job::Refuse(Refusal { subject: Subject::Search, .. }) => Some(NO_BEST_MOVE),
        Job::Query(query) => Some(query.response_without_position()),
        Job::Refuse(Refusal { subject: Subject::Query, .. }) => {
            Some(Query::Result.response_without_position())
        }
        _ => None,
    }
}
