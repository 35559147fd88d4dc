//! The search thread: hands each job in turn to the engine, and words its answers.

use std::time::Duration;

use crossbeam_channel::Receiver;
use thiserror::Error;

use super::control::Control;
use super::output::{Batch, send};
use super::parser::Job;
use super::{Guest, inspect, translate};
use crate::engine::{Engine, Line, NAME, OptionError, PositionError, SearchMoveError};
use crate::game::Basis;
use crate::protocol::{Dialect, Go, Info, MoveList, Query, Refusal, Reply, Subject, SyntaxError};
use crate::search::{Limits, Signals};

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
    #[error(transparent)]
    Position(#[from] Misplacement),
    #[error(transparent)]
    SearchMove(#[from] SearchMoveError),
    #[error("{0}")]
    Guest(String),
}

/// Why a `position` was refused. It is kept, to be repeated, until one is accepted.
#[derive(Clone, Debug, Error)]
enum Misplacement {
    #[error(transparent)]
    Syntax(SyntaxError),
    #[error(transparent)]
    Rules(PositionError),
}

pub struct Session<'a> {
    control: &'a Control,
    engine: Engine,
    guest: Option<Box<dyn Guest>>,
    dialect: Dialect,
    /// While there is one, the engine's position is not what the GUI means.
    misplacement: Option<Misplacement>,
    debug: bool,
}

impl<'a> Session<'a> {
    pub fn new(control: &'a Control, engine: Engine, guest: Option<Box<dyn Guest>>) -> Self {
        Self { control, engine, guest, dialect: Dialect::default(), misplacement: None, debug: false }
    }

    /// Does jobs until the channel closes, and returns how many were refused.
    pub fn serve(mut self, jobs: Receiver<Job>) -> usize {
        let mut refusals = 0;
        for job in jobs {
            let owed = owed_on_refusal(&job);
            if let Err(error) = self.perform(job) {
                refusals += 1;
                send(Reply::error(error));
                owed.into_iter().for_each(send);
            }
        }
        refusals
    }

    fn perform(&mut self, job: Job) -> Result<(), CommandError> {
        match job {
            Job::Identify(dialect) => self.identify(dialect),
            Job::Debug(on) => self.debug = on,
            Job::Ready(ticket) => self.control.answer_ready(ticket),
            Job::SetOption { name, value } => self.set_option(&name, &value.unwrap_or_default())?,
            Job::NewGame => self.engine.new_game(),
            Job::SetPosition { fen, moves } => {
                let placed = self.engine.set_position(fen.as_deref(), moves.iter());
                self.misplacement = placed.err().map(Misplacement::Rules);
                self.placed_engine()?;
                if let Some(guest) = &mut self.guest {
                    guest.follow(self.engine.variant(), fen.as_deref(), &moves);
                }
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
                let status = self.placed_engine()?.status();
                send(query.response(status.side_to_move, status.outcome));
            }
            Job::Perft(depth, signals) => {
                let counted = self.placed_engine().map(|engine| inspect::perft(engine, depth, &signals));
                self.control.close(&signals);
                counted?;
            }
            Job::Draw => {
                inspect::draw(&self.engine);
                self.placed_engine()?;
            }
            Job::Eval => inspect::explain(self.placed_engine()?),
            Job::Bench(depth) => inspect::bench(&self.engine, depth),
            Job::Help => send(inspect::HELP),
            Job::Refuse(refusal) => {
                if refusal.subject == Subject::Position {
                    self.misplacement = Some(Misplacement::Syntax(refusal.cause.clone()));
                }
                return Err(refusal.into());
            }
        }
        Ok(())
    }

    fn identify(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        let own = || [NAME, AUTHOR].map(str::to_owned);
        let [name, author] = self.guest.as_ref().map_or_else(own, |guest| guest.identity());
        send(Reply::Name(name));
        send(Reply::Author(author));
        let offered = self.engine.options().filter(|option| self.offers(option.get_name()));
        offered.map(Reply::Option).for_each(send);
        send(dialect.express(Reply::UciOk));
    }

    fn offers(&self, option: &str) -> bool {
        self.guest.is_none() || option.eq_ignore_ascii_case("UCI_Variant")
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        if !self.offers(name) {
            return Err(OptionError::Unknown(name.to_owned()));
        }
        let (variant, basis) = (self.engine.variant(), self.engine.basis());
        self.engine.set_option(name, value)?;
        if self.engine.variant() != variant {
            self.misplacement = None;
            if let Some(guest) = &mut self.guest {
                guest.follow(self.engine.variant(), None, &MoveList::default());
            }
        } else if (basis, self.engine.basis()) == (Basis::Network, Basis::SetWeights) {
            send(Reply::Text("a weight was set, so the 25 weights evaluate in place of the network".into()));
        }
        Ok(())
    }

    /// The engine, unless the position that the GUI means was refused.
    fn placed_engine(&self) -> Result<&Engine, Misplacement> {
        self.misplacement.clone().map_or(Ok(&self.engine), Err)
    }

    /// Searches, reporting as it goes, and returns the `bestmove` once that may be sent.
    fn search(&mut self, go: &Go, signals: &Signals, batch: &mut Batch) -> Result<Reply, CommandError> {
        let status = self.placed_engine()?.status();
        let mut limits = translate::limits(go, status.side_to_move, self.engine.move_overhead());
        self.control.start_search(signals);
        if let Some(word) = &go.unknown_word {
            send(Reply::text(format_args!("skipped the unknown word '{word}'")));
        }
        if let Some(budget) = limits.clock.filter(|_| self.debug).map(|clock| clock.budget()) {
            let (target, limit) = (budget.target.as_millis(), budget.limit.as_millis());
            send(Reply::Text(format!("time target {target} limit {limit}")));
        }
        let (is_watched, shows_chances) = (go.infinite || go.ponder, self.engine.shows_chances());
        let mut report = |info: Info, is_due| {
            let info = Info { chances: info.chances.filter(|_| shows_chances), ..info };
            batch.push(self.dialect.express(Reply::Info(info)));
            if is_watched || is_due {
                batch.send();
            }
        };
        let mut among: Vec<_> = go.search_moves.iter().collect();
        let chosen = self.guest.as_mut().map(|guest| guest.choose(go)).transpose();
        let chosen = chosen.map_err(CommandError::Guest)?.flatten();
        if let Some(chosen) = &chosen {
            (among, limits) = (vec![chosen.as_str()], Limits { depth: Some(1), ..Limits::default() });
        }
        let listener = &mut |line: Line| report(translate::line_info(&line), line.elapsed >= QUIET_START);
        let lines = self.engine.search_with(limits, &among, signals, Some(listener))?;
        if let Some(outcome) = status.outcome.filter(|_| lines.is_empty()) {
            report(translate::outcome_info(outcome), false);
        }
        signals.wait(go.infinite);
        let mut moves = lines.into_iter().take(1).flat_map(|line| line.moves);
        Ok(Reply::BestMove { best: moves.next(), ponder: moves.next() })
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
