//! A whole run: checks, the generations, the final check, and the files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io, iter};

use serde_json::json;
use thiserror::Error;

use super::config::Config;
use super::field::{CANDIDATES, Entrant, Field, MEAN, START};
use super::games::{Games, Pair};
use super::history::{self, Generation, History, State};
use super::openings::{Purpose, Supply};
use super::parameter::{Parameter, ParameterFault};
use super::space::Space;
use super::strategy::{Collapsed, Strategy};
use super::{report, weights};
use crate::arena::audition::Cast;
use crate::arena::config::identity;
use crate::arena::driver::{MatchError, choose_seed, upgrades};
use crate::arena::player::Player;
use crate::arena::pool::Venue;
use crate::arena::referee::Aborted;
use crate::engine::NAME;
use crate::game::{Tactics, Variant};
use crate::host::console::Console;
use crate::host::interrupt::Interrupt;
use crate::host::output::{Kind, Output, OutputError};
use crate::record::journal::Header;
use crate::stats::GameCounts;

/// The version of the way from a seed and results to the next games, which stored runs rely on.
const VERSION: u32 = 1;
const JOURNAL: &str = "journal.jsonl";
const AGENT: &str = "tuned.uci";
const REPORT: &str = "report.html";

/// Why a run did not reach its end. The games finished until then are saved.
#[derive(Debug, Error)]
pub enum TuneError {
    /// Anything that can also end a match.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The option of this name cannot be tuned as asked.
    #[error("parameter '{0}': {1}")]
    Parameter(String, ParameterFault),
    /// The book has too few openings.
    #[error("the book needs {needed} openings and has {size}: half for the generations, and half for -check")]
    SmallBook {
        /// How many it has.
        size: u64,
        /// How many the run needs.
        needed: u64,
    },
    /// The search cannot go on.
    #[error(transparent)]
    Collapsed(#[from] Collapsed),
    /// This file is in the way of a new run.
    #[error("{} exists, and no journal beside it; name another directory with -out", .0.display())]
    WouldOverwrite(PathBuf),
    /// The agent or the report cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// This directory cannot be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// Carries out a run, or the rest of the one in its directory.
pub fn run<G: Tactics>(config: &Config, variant: Variant, interrupt: Interrupt) -> Result<(), TuneError> {
    let venue = Arc::new(Venue::new(variant, interrupt, None));
    let space = resolve(config, variant, &venue)?;
    // A point off the start shows before any game whether the engine takes the decimals.
    let [origin, nearby] =
        [0.0, 0.123].map(|coordinate| space.values(&vec![coordinate; space.parameters.len()]));
    let own = [space.player("candidates", &nearby), space.player("mean", &origin), space.start()];
    let everybody: Vec<Player> =
        own.map(Arc::unwrap_or_clone).into_iter().chain(config.opponents.clone()).collect();
    let cast = Cast::audition(&everybody, &venue, false).map_err(MatchError::from)?;
    let players = &cast.players;

    let journal = config.directory.join(JOURNAL);
    let config = &as_begun(config, &journal)?;
    let seed = choose_seed(config.seed, Some(&journal))?;
    let supply = Supply::<G>::new(config, variant, seed)?;
    prepare(&config.directory)?;
    let agent = Output::new(config.directory.join(AGENT), Kind::Agent)?;
    let page = Output::new(config.directory.join(REPORT), Kind::Html)?;
    let header = Header {
        seed,
        configuration: json!({
            "tuning": VERSION,
            "variant": variant.name,
            "engines": players[START..].iter().map(|player| identity(player)).collect::<Vec<_>>(),
            "parameters": space.parameters,
            "normalized": space.is_normalized(),
            "strategy": config.strategy,
            "games": 2 * config.pairs,
            "opening_plies": config.openings.plies,
            "book": supply.book(),
            "adjudication": config.adjudication,
        }),
        ..cast.header()
    };
    let console = Console::default();
    let games = Games::open(&journal, &header, config, supply, venue, console.clone())?;
    let mut driver = Driver {
        config,
        strategy: Strategy::new(space.parameters.len(), config.strategy, seed),
        space,
        field: Field::new(&players[START..]),
        games,
        history: History {
            seed,
            players: header.players,
            states: Vec::new(),
            generations: Vec::new(),
            check: None,
        },
        console,
        agent,
        page,
    };
    driver.print(format_args!("Seed: {seed}"))?;
    cast.evaluations.iter().try_for_each(|line| driver.print(line))?;
    upgrades(Some(&journal))?.iter().try_for_each(|upgrade| driver.print(upgrade))?;
    let outcome = driver.run();
    driver.console.hide_progress();
    outcome
}

/// The run with its journal's rule for resigning, unless one is given: the default follows the engine's scale.
fn as_begun(config: &Config, journal: &Path) -> Result<Config, MatchError> {
    let mut config = config.clone();
    if let Some(stored) = Header::stored(journal)?.filter(|_| !config.resign_is_given)
        && let Ok(rule) = serde_json::from_value(stored.configuration["adjudication"]["resign"].clone())
    {
        config.adjudication.resign = rule;
    }
    Ok(config)
}

/// Asks the engine about each parameter.
fn resolve(config: &Config, variant: Variant, venue: &Venue) -> Result<Space, TuneError> {
    let player = Arc::new(Player { name: "start".into(), ..config.engine.clone() });
    let engine = venue.start(&player).map_err(|error| MatchError::from(Aborted::starting(&player, error)))?;
    let mut parameters: Vec<Parameter> = Vec::new();
    for wish in &config.parameters {
        let refuse = |fault| TuneError::Parameter(wish.name.clone(), fault);
        let declaration = engine.client.option(&wish.name);
        let parameter = wish.resolve(declaration, &player.settings, weights::advice).map_err(refuse)?;
        if parameters.iter().any(|earlier| earlier.name == parameter.name) {
            return Err(refuse(ParameterFault::Repeated));
        }
        parameters.push(parameter);
    }
    let is_own = engine.client.name() == Some(NAME);
    engine.client.quit();
    let space = Space::new(config.engine.clone(), parameters, config.normalize);
    for Parameter { name, .. } in space.parameters.iter().filter(|_| is_own) {
        if let Some(cause) = weights::idleness(name, space.engine(), variant) {
            return Err(TuneError::Parameter(name.clone(), ParameterFault::Idle(cause)));
        }
    }
    Ok(space)
}

/// Makes the run's directory.
fn prepare(directory: &Path) -> Result<(), TuneError> {
    let journal = directory.join(JOURNAL);
    let taken = [AGENT, REPORT].map(|name| directory.join(name)).into_iter().find(|path| path.exists());
    if let Some(path) = taken.filter(|_| !journal.exists()) {
        return Err(TuneError::WouldOverwrite(path));
    }
    fs::create_dir_all(directory).map_err(|error| TuneError::Write(directory.to_owned(), error))
}

struct Driver<'a, G: Tactics> {
    config: &'a Config,
    space: Space,
    strategy: Strategy,
    field: Field,
    games: Games<G>,
    history: History,
    console: Console,
    agent: Output,
    page: Output,
}

impl<G: Tactics> Driver<'_, G> {
    fn run(&mut self) -> Result<(), TuneError> {
        // A run never goes back, which would put an earlier result in place of a later.
        let generations = self.config.generations.max(self.games.known() / (2 * self.generation_pairs()));
        let check_pairs = self.config.check_pairs;
        let planned = generations * 2 * self.generation_pairs();
        let done = self.games.known().min(planned);
        if done > 0 {
            self.print(format_args!("Resuming after {done} of {planned} games"))?;
        }
        self.console.show_progress(done, planned + 2 * check_pairs);

        self.note_state();
        for number in 1..=generations {
            let is_recalled = self.games.knows_next(2 * self.generation_pairs());
            self.evolve(number, is_recalled)?;
            if !is_recalled {
                self.write_files()?;
                self.print(self.history.generation_line(generations))?;
            }
        }

        self.games.close_journal();
        let check = self.mean_against_start(generations, Purpose::Check, check_pairs);
        self.history.check = Some(history::duel(&self.games.play(generations + 1, &check)?));
        self.write_files()?;
        self.conclude()
    }

    fn generation_pairs(&self) -> u64 {
        self.config.selection_pairs() + self.config.gauge_pairs()
    }

    /// One generation. Every candidate meets the same opponents on the same openings.
    fn evolve(&mut self, number: u64, is_recalled: bool) -> Result<(), TuneError> {
        let mean = self.mean();
        let opponents: Vec<Entrant> = (0..self.config.pairs).map(|_| self.field.deal(&mean)).collect();
        let mut points = if is_recalled {
            self.games.recall(self.generation_pairs() as usize)
        } else {
            let pairs = self.pairs(number, &opponents);
            self.games.play(number, &pairs)?
        };
        let gauge = points.split_off(self.config.selection_pairs() as usize);

        let mut results = vec![GameCounts::default(); self.history.players.len()];
        for (opponent, pair) in opponents.iter().cycle().zip(&points) {
            results[opponent.place] += history::duel([pair]).games;
        }
        let fitness: Vec<f64> =
            points.chunks(opponents.len()).map(|own| history::duel(own).games.score()).collect();
        self.strategy.tell(&fitness)?;
        self.field.review(&results);
        self.history.generations.push(Generation { results, gauge });
        self.note_state();
        Ok(())
    }

    /// The candidates' pairs, one candidate after another, and then the gauge's.
    fn pairs(&self, generation: u64, opponents: &[Entrant]) -> Vec<Pair> {
        let of_candidate = |point: Vec<f64>| {
            let player = self.space.player("candidate", &self.space.values(&point));
            (0..).zip(opponents).map(move |(index, opponent)| Pair {
                player: Entrant { place: CANDIDATES, player: Arc::clone(&player) },
                opponent: opponent.clone(),
                opening: self.games.supply.number(generation, Purpose::Selection, index),
            })
        };
        let candidates = self.strategy.ask().into_iter().flat_map(of_candidate);
        candidates
            .chain(self.mean_against_start(generation, Purpose::Gauge, self.config.gauge_pairs()))
            .collect()
    }

    fn mean_against_start(&self, generation: u64, purpose: Purpose, pairs: u64) -> Vec<Pair> {
        let players = (self.mean(), Entrant { place: START, player: self.space.start() });
        let pair = |(index, (player, opponent))| Pair {
            player,
            opponent,
            opening: self.games.supply.number(generation, purpose, index),
        };
        (0..pairs).zip(iter::repeat(players)).map(pair).collect()
    }

    fn mean(&self) -> Entrant {
        Entrant { place: MEAN, player: self.space.player("mean", &self.history.latest().values) }
    }

    fn note_state(&mut self) {
        let values = self.space.values(&self.strategy.mean());
        self.history.states.push(State { values, step_size: self.strategy.step_size() });
    }

    fn write_files(&self) -> Result<(), TuneError> {
        self.agent.replace(self.history.agent(&self.space, self.config.incidental.as_ref()).as_bytes())?;
        Ok(self.page.replace(report::render(&self.history, &self.space).as_bytes())?)
    }

    fn conclude(&self) -> Result<(), TuneError> {
        // The first state is the start on the result's scale, which normalising may have changed.
        let changes = self.history.states[0].values.iter().zip(&self.history.latest().values);
        for (parameter, (start, value)) in self.space.parameters.iter().zip(changes) {
            self.print(format_args!("{}: {start} -> {value}", parameter.name))?;
        }
        self.history.check_line().iter().try_for_each(|line| self.print(line))?;
        self.print(self.history.verdict())?;
        if self.games.forfeits() > 0 {
            self.print(format_args!("Warning: {} games were forfeited", self.games.forfeits()))?;
        }
        self.print(format_args!("Wrote {} and {}", self.agent.path().display(), self.page.path().display()))
    }

    fn print(&self, line: impl std::fmt::Display) -> Result<(), TuneError> {
        Ok(self.console.print(line).map_err(MatchError::from)?)
    }
}
