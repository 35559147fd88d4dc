//! The half of an engine that depends on the game: a position, and a searcher with its evaluator.

use std::any::Any;
use std::error::Error;

use super::{PositionError, SearchMoveError};
use crate::game::{self, Basis, Evaluator, Game, Outcome, Parameter, Side, Switch, Timeline, Variant};
use crate::search::{
    self, Bench, Limits, MAX_SKILL, Progress, Request, Searcher, Signals, TableError, ThreadsError,
};
use crate::{chaos, dragonchess};

/// The table of a game that is not being played.
pub const IDLE_MEGABYTES: usize = 1;
/// Stands in a position's moves for a turn that is passed.
const NULL_MOVE: &str = "0000";

/// A line of play with its score, the moves being in the protocol's notation.
pub type Line = Progress<String>;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// Whose turn it is.
    pub side_to_move: Side,
    /// Whether that side is in check.
    pub in_check: bool,
    /// How the game has ended; `None` while it goes on.
    pub outcome: Option<Outcome>,
}

/// A static evaluation, in its own centipawns for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The weighted terms, by name.
    pub terms: Vec<(&'static str, f64)>,
    /// Their sum, rounded and kept within the evaluation's limit.
    pub total: i32,
}

/// What a game adds to the engine's options.
#[derive(Clone, Copy)]
pub struct Offer {
    pub variants: &'static [Variant],
    pub weights: &'static [Parameter],
    pub switches: &'static [Switch],
    pub file: Option<&'static str>,
}

impl Offer {
    pub fn of<E: Evaluator>() -> Self {
        Self { variants: E::Game::VARIANTS, weights: E::WEIGHTS, switches: E::SWITCHES, file: E::FILE }
    }
}

/// What the options ask of every search.
#[derive(Clone, Copy)]
pub struct Manner {
    pub lines: usize,
    pub skill: u8,
    /// While it is on, `elo` stands in for `skill`.
    pub limits_strength: bool,
    pub elo: i32,
}

impl Default for Manner {
    fn default() -> Self {
        Self { lines: 1, skill: MAX_SKILL, limits_strength: false, elo: super::options::ELO.default }
    }
}

/// Plays one game. It hides the game's types, so that an engine can change games; within a search
/// everything is still statically dispatched.
pub trait Specialist: Send + Sync {
    fn offer(&self) -> Offer;

    /// Takes up one of its variants, at the start.
    fn begin(&mut self, variant: Variant);
    fn resize_table(&mut self, megabytes: usize) -> Result<(), TableError>;
    fn set_threads(&mut self, count: usize) -> Result<(), ThreadsError>;
    fn clear(&mut self);
    fn reseed(&mut self, seed: u64);
    fn set_weight(&mut self, index: usize, value: f64);
    fn set_switch(&mut self, index: usize, on: bool);
    fn load(&mut self, bytes: Option<&[u8]>) -> Result<(), Box<dyn Error + Send + Sync>>;
    fn basis(&self) -> Basis;

    /// Whether this is a position of its game, and the move a legal one there.
    fn accepts(&self, fen: &str, first_move: Option<&str>) -> bool;
    fn set_position(&mut self, fen: &str, moves: &mut dyn Iterator<Item = &str>)
    -> Result<(), PositionError>;
    /// Takes a copy of `game`, if that is a [`Timeline`] of its own game.
    fn set_game(&mut self, game: &dyn Any) -> bool;
    fn status(&self) -> Status;
    fn fen(&self) -> String;
    fn diagram(&self) -> String;

    fn search(
        &mut self,
        limits: Limits,
        among: &[&str],
        manner: Manner,
        signals: &Signals,
        listener: Option<&mut dyn FnMut(Line)>,
    ) -> Result<Vec<Line>, SearchMoveError>;
    fn perft(&self, depth: u32, signals: &Signals, listener: &mut dyn FnMut(String, u64)) -> Option<u64>;
    fn evaluate(&self) -> i32;
    fn explain(&self) -> Explanation;
    fn bench(&self, depth: u32) -> Bench;
}

/// The games that an engine plays, each with its evaluator.
#[derive(Default)]
pub struct Repertoire(pub(super) Vec<Box<dyn Specialist>>);

impl Repertoire {
    /// Every game of the [catalogue](crate::catalogue).
    pub fn built_in() -> Self {
        Self::default().with::<dragonchess::Hybrid>().with::<chaos::Evaluation>()
    }

    /// Adds the game that `E` judges.
    pub fn with<E: Evaluator>(mut self) -> Self {
        let searcher = Searcher::with_table(E::default(), IDLE_MEGABYTES);
        self.0.push(Box::new(Typed { searcher, game: Timeline::new(E::Game::start()) }));
        self
    }
}

struct Typed<E: Evaluator> {
    searcher: Searcher<E>,
    /// The latest position that was accepted.
    game: Timeline<E::Game>,
}

impl<E: Evaluator> Specialist for Typed<E> {
    fn offer(&self) -> Offer {
        Offer::of::<E>()
    }

    fn begin(&mut self, variant: Variant) {
        self.searcher.evaluator_mut().set_variant(variant);
        self.game = Timeline::new(variant.start_position());
    }

    fn resize_table(&mut self, megabytes: usize) -> Result<(), TableError> {
        self.searcher.resize_table(megabytes)
    }

    fn set_threads(&mut self, count: usize) -> Result<(), ThreadsError> {
        self.searcher.set_threads(count)
    }

    fn clear(&mut self) {
        self.searcher.clear();
    }

    fn reseed(&mut self, seed: u64) {
        self.searcher.reseed(seed);
    }

    fn set_weight(&mut self, index: usize, value: f64) {
        self.searcher.evaluator_mut().set_weight(index, value);
    }

    fn set_switch(&mut self, index: usize, on: bool) {
        self.searcher.evaluator_mut().set_switch(index, on);
    }

    fn load(&mut self, bytes: Option<&[u8]>) -> Result<(), Box<dyn Error + Send + Sync>> {
        // On a copy, since a refused file must not cost the table.
        let mut evaluator = self.searcher.evaluator().clone();
        evaluator.load(bytes).map(|()| *self.searcher.evaluator_mut() = evaluator)
    }

    fn basis(&self) -> Basis {
        self.searcher.evaluator().basis()
    }

    fn accepts(&self, fen: &str, first_move: Option<&str>) -> bool {
        replay::<E::Game>(fen, &mut first_move.into_iter()).is_ok()
    }

    fn set_position(
        &mut self,
        fen: &str,
        moves: &mut dyn Iterator<Item = &str>,
    ) -> Result<(), PositionError> {
        replay(fen, moves).map(|game| self.game = game)
    }

    fn set_game(&mut self, game: &dyn Any) -> bool {
        game.downcast_ref().map(|game| self.game.clone_from(game)).is_some()
    }

    fn status(&self) -> Status {
        let position = self.game.position();
        Status {
            side_to_move: position.side_to_move(),
            in_check: position.in_check(),
            outcome: self.game.outcome(),
        }
    }

    fn fen(&self) -> String {
        self.game.position().fen()
    }

    fn diagram(&self) -> String {
        self.game.position().to_string()
    }

    fn search(
        &mut self,
        limits: Limits,
        among: &[&str],
        Manner { lines, skill, limits_strength, elo }: Manner,
        signals: &Signals,
        mut listener: Option<&mut dyn FnMut(Line)>,
    ) -> Result<Vec<Line>, SearchMoveError> {
        let root_moves: Result<_, _> =
            among.iter().map(|text| self.game.position().parse_move(text)).collect();
        let root_moves = root_moves.map_err(|error| SearchMoveError(error.to_string()))?;
        let (skill, excess_skill) = if limits_strength { search::skill_for(elo) } else { (skill, 0.0) };
        let mut latest = Vec::new();
        self.searcher.search(
            &self.game,
            &Request { limits, root_moves, lines, skill, excess_skill },
            signals,
            |progress| {
                latest.truncate(progress.line_number - 1);
                latest.push(progress.clone());
                if let Some(listener) = &mut listener {
                    listener(progress.with_moves(ToString::to_string));
                }
            },
        );
        Ok(latest.iter().map(|progress| progress.with_moves(ToString::to_string)).collect())
    }

    fn perft(&self, depth: u32, signals: &Signals, listener: &mut dyn FnMut(String, u64)) -> Option<u64> {
        let report = &mut |first: search::Move<E>, leaves| listener(first.to_string(), leaves);
        game::divide(&mut self.game.position().clone(), depth, &|| signals.poll(), report)
    }

    fn evaluate(&self) -> i32 {
        let (evaluator, position) = (self.searcher.evaluator(), self.game.position());
        evaluator.evaluate(position, &evaluator.accumulate(position))
    }

    fn explain(&self) -> Explanation {
        Explanation { terms: self.searcher.evaluator().explain(self.game.position()), total: self.evaluate() }
    }

    fn bench(&self, depth: u32) -> Bench {
        search::bench::<E>(depth)
    }
}

fn replay<G: Game>(fen: &str, moves: &mut dyn Iterator<Item = &str>) -> Result<Timeline<G>, PositionError> {
    let mut game = Timeline::new(G::from_fen(fen).map_err(|error| PositionError::Fen(error.to_string()))?);
    for (text, place) in moves.zip(1..) {
        let refuse = |cause: &dyn ToString| PositionError::Move { place, cause: cause.to_string() };
        if text != NULL_MOVE {
            game.play(game.position().parse_move(text).map_err(|error| refuse(&error))?);
        } else if !game.pass() {
            return Err(refuse(&"'0000' passes the turn while in check"));
        }
    }
    Ok(game)
}
