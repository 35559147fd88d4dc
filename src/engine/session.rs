//! The search thread: holds the position, the options and the searcher, and does each job in turn.

use std::path::PathBuf;
use std::time::Duration;

use crossbeam_channel::Receiver;
use thiserror::Error;

use super::control::Control;
use super::options::{self, OptionError, Setting};
use super::output::{Batch, send};
use super::parser::Job;
use super::translate::{self, PositionError};
use super::{NAME, inspect};
use crate::game::{Evaluator, Game, Timeline};
use crate::protocol::{Dialect, Go, Query, Refusal, Reply, Subject};
use crate::search::{Request, Searcher, Signals, TableError, parameters};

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

pub struct Session<'a, E: Evaluator> {
    control: &'a Control,
    dialect: Dialect,
    searcher: Searcher<E>,
    /// The latest position that was accepted.
    game: Timeline<E::Game>,
    /// Why a later one was refused, in which case `game` is not what the GUI means.
    position_error: Option<PositionError>,
    lines: usize,
    move_overhead: Duration,
    skill: u8,
    seed: u64,
    debug: bool,
    refusals: usize,
}

impl<'a, E: Evaluator> Session<'a, E> {
    pub fn new(control: &'a Control) -> Self {
        let mut session = Self {
            control,
            dialect: Dialect::default(),
            searcher: Searcher::new(E::default()),
            game: Timeline::new(E::Game::start()),
            position_error: None,
            lines: options::MULTI_PV.default as usize,
            move_overhead: Duration::from_millis(options::MOVE_OVERHEAD.default as u64),
            skill: options::SKILL_LEVEL.default as u8,
            seed: options::SEED.default as u64,
            debug: false,
            refusals: 0,
        };
        session.searcher.reseed(session.seed);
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
        match job {
            Job::Identify(dialect) => self.identify(dialect),
            Job::Debug(on) => self.debug = on,
            Job::Ready(ticket) => self.control.answer_ready(ticket),
            Job::SetOption { name, value } => self.apply(options::check::<E>(&name, value.as_deref())?)?,
            Job::NewGame => {
                self.searcher.clear();
                self.searcher.reseed(self.seed);
            }
            Job::SetPosition { fen, moves } => {
                let game = translate::timeline(fen.as_deref(), &moves);
                self.position_error = game.as_ref().err().cloned();
                self.game = game?;
            }
            Job::Search(go, signals) => {
                let mut batch = Batch::default();
                let best_move = self.search(&go, &signals, &mut batch);
                // First, so that an `isready` sent in answer to `bestmove` waits for its turn.
                self.control.close(&signals);
                batch.push(self.dialect.express(best_move?));
                batch.send();
            }
            Job::Query(query) => send(query.response(self.position()?.side_to_move(), self.game.outcome())),
            Job::Perft(depth, signals) => {
                let counted = self.position().map(|position| inspect::perft(position, depth, &signals));
                self.control.close(&signals);
                counted?;
            }
            Job::Draw => {
                inspect::draw(&self.game);
                self.position()?;
            }
            Job::Eval => inspect::explain(self.searcher.evaluator(), self.position()?),
            Job::Bench(depth) => inspect::bench::<E>(depth),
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
        options::declarations::<E>().map(Reply::Option).for_each(send);
        send(dialect.express(Reply::UciOk));
    }

    fn apply(&mut self, setting: Setting) -> Result<(), CommandError> {
        match setting {
            Setting::Hash(megabytes) => self.searcher.resize_table(megabytes)?,
            Setting::ClearHash => self.searcher.clear(),
            Setting::Threads(count) => self.searcher.set_threads(count),
            Setting::MultiPv(lines) => self.lines = lines,
            Setting::MoveOverhead(milliseconds) => self.move_overhead = Duration::from_millis(milliseconds),
            Setting::SkillLevel(level) => self.skill = level,
            Setting::Seed(seed) => {
                self.seed = seed;
                self.searcher.reseed(seed);
            }
            Setting::Weight(index, value) => self.searcher.evaluator_mut().set_weight(index, value),
            Setting::Switch(index, on) => self.searcher.evaluator_mut().set_switch(index, on),
            Setting::File(option, path) => {
                let loaded = self.searcher.evaluator_mut().load(path.as_deref());
                loaded.map_err(|cause| CommandError::File {
                    option,
                    path: path.unwrap_or_default(),
                    cause,
                })?;
            }
            Setting::Tunable(index, value) => parameters::set(index, value),
            Setting::Unchanged => {}
        }
        Ok(())
    }

    /// The position that the GUI means, unless it was refused.
    fn position(&self) -> Result<&E::Game, PositionError> {
        self.position_error.clone().map_or(Ok(self.game.position()), Err)
    }

    /// Searches, reporting as it goes, and returns the `bestmove` once that may be sent.
    fn search(&mut self, go: &Go, signals: &Signals, batch: &mut Batch) -> Result<Reply, CommandError> {
        let position = self.position()?;
        let request = Request {
            limits: translate::limits(go, position.side_to_move(), self.move_overhead),
            root_moves: translate::root_moves(position, &go.search_moves)
                .map_err(|error| CommandError::SearchMove(error.to_string()))?,
            lines: self.lines,
            skill: self.skill,
        };
        self.control.start_search(signals);
        if let Some(clock) = request.limits.clock.as_ref().filter(|_| self.debug) {
            let budget = clock.budget();
            let (target, limit) = (budget.target.as_millis(), budget.limit.as_millis());
            send(Reply::Text(format!("time target {target} limit {limit}")));
        }
        if let Some(outcome) = self.game.outcome() {
            send(translate::outcome_info(outcome));
        }
        let choice = self.searcher.search(&self.game, &request, signals, |progress| {
            batch.push(self.dialect.express(Reply::Info(translate::progress_info(progress))));
            if go.infinite || go.ponder || progress.elapsed >= QUIET_START {
                batch.send();
            }
        });
        signals.wait(go.infinite);
        Ok(choice.map_or(NO_BEST_MOVE, |choice| Reply::BestMove {
            best: Some(choice.best.to_string()),
            ponder: choice.ponder.map(|reply| reply.to_string()),
        }))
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
