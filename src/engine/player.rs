//! The half of a session that depends on the game: a position, and a searcher with its evaluator.

use std::error::Error;
use std::path::Path;

use super::inspect;
use super::translate::{self, PositionError};
use crate::game::{Evaluator, Game, Outcome, Parameter, Side, Switch, Timeline, Variant};
use crate::protocol::{Go, Info, MoveList, Reply};
use crate::search::{Limits, Request, Searcher, Signals, TableError};

/// The table of a game that is not being played.
pub const IDLE_MEGABYTES: usize = 1;

/// What a game adds to the engine's options.
#[derive(Clone, Copy)]
pub struct Offer {
    pub variants: &'static [Variant],
    pub weights: &'static [Parameter],
    pub switches: &'static [Switch],
    pub file: Option<&'static str>,
}

/// What a `go` asks for, apart from the moves.
pub struct Order {
    pub limits: Limits,
    pub lines: usize,
    pub skill: u8,
}

/// Plays one game. It hides the game's types, so that a session can change games; within a search
/// everything is still statically dispatched.
pub trait Player: Send {
    fn offer(&self) -> Offer;

    /// Takes up one of its variants, at the start.
    fn begin(&mut self, variant: Variant);
    fn resize_table(&mut self, megabytes: usize) -> Result<(), TableError>;
    fn set_threads(&mut self, count: usize);
    fn clear(&mut self);
    fn reseed(&mut self, seed: u64);
    fn set_weight(&mut self, index: usize, value: f64);
    fn set_switch(&mut self, index: usize, on: bool);
    fn load(&mut self, path: Option<&Path>) -> Result<(), Box<dyn Error>>;

    /// An error leaves the position as it was.
    fn set_position(&mut self, fen: &str, moves: &MoveList) -> Result<(), PositionError>;
    fn side_to_move(&self) -> Side;
    fn outcome(&self) -> Option<Outcome>;

    /// Calls `start` once the moves of `go` are accepted, and then searches. Gives the `bestmove`,
    /// or why a move was refused.
    fn search(
        &mut self,
        go: &Go,
        order: &Order,
        signals: &Signals,
        start: &dyn Fn(),
        report: &mut dyn FnMut(Info),
    ) -> Result<Reply, String>;
    fn perft(&self, depth: u32, signals: &Signals);
    fn draw(&self);
    fn explain(&self);
    fn bench(&self, depth: Option<u32>);
}

/// The games that an engine plays.
#[derive(Default)]
pub struct Repertoire(pub(super) Vec<Box<dyn Player>>);

impl Repertoire {
    /// Adds the game that `E` judges.
    pub fn with<E: Evaluator>(mut self) -> Self {
        let searcher = Searcher::with_table(E::default(), IDLE_MEGABYTES);
        self.0.push(Box::new(Specialist { searcher, game: Timeline::new(E::Game::start()) }));
        self
    }
}

struct Specialist<E: Evaluator> {
    searcher: Searcher<E>,
    /// The latest position that was accepted.
    game: Timeline<E::Game>,
}

impl<E: Evaluator> Player for Specialist<E> {
    fn offer(&self) -> Offer {
        Offer { variants: E::Game::VARIANTS, weights: E::WEIGHTS, switches: E::SWITCHES, file: E::FILE }
    }

    fn begin(&mut self, variant: Variant) {
        self.searcher.evaluator_mut().set_variant(variant);
        self.game = Timeline::new(variant.start_position());
    }

    fn resize_table(&mut self, megabytes: usize) -> Result<(), TableError> {
        self.searcher.resize_table(megabytes)
    }

    fn set_threads(&mut self, count: usize) {
        self.searcher.set_threads(count);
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

    fn load(&mut self, path: Option<&Path>) -> Result<(), Box<dyn Error>> {
        // On a copy, since a refused file must not cost the table.
        let mut evaluator = self.searcher.evaluator().clone();
        evaluator.load(path).map(|()| *self.searcher.evaluator_mut() = evaluator)
    }

    fn set_position(&mut self, fen: &str, moves: &MoveList) -> Result<(), PositionError> {
        translate::timeline(fen, moves).map(|game| self.game = game)
    }

    fn side_to_move(&self) -> Side {
        self.game.position().side_to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn search(
        &mut self,
        go: &Go,
        &Order { limits, lines, skill }: &Order,
        signals: &Signals,
        start: &dyn Fn(),
        report: &mut dyn FnMut(Info),
    ) -> Result<Reply, String> {
        let root_moves = translate::root_moves(self.game.position(), &go.search_moves);
        let request =
            Request { limits, root_moves: root_moves.map_err(|error| error.to_string())?, lines, skill };
        start();
        if let Some(outcome) = self.game.binding_outcome() {
            report(translate::outcome_info(outcome));
        }
        let choice = self.searcher.search(&self.game, &request, signals, |progress| {
            report(translate::progress_info(progress));
        });
        Ok(Reply::BestMove {
            best: choice.as_ref().map(|choice| choice.best.to_string()),
            ponder: choice.and_then(|choice| choice.ponder).map(|reply| reply.to_string()),
        })
    }

    fn perft(&self, depth: u32, signals: &Signals) {
        inspect::perft(self.game.position(), depth, signals);
    }

    fn draw(&self) {
        inspect::draw(&self.game);
    }

    fn explain(&self) {
        inspect::explain(self.searcher.evaluator(), self.game.position());
    }

    fn bench(&self, depth: Option<u32>) {
        inspect::bench::<E>(depth);
    }
}
