//! Matches within the process, and Python's functions as players.

use std::io;

use dragonfish::arena::adjudication::{Adjudication, ResignRule};
use dragonfish::arena::openings::MAX_SEEDED_PLIES;
use dragonfish::either;
use dragonfish::learning::Cause;
use dragonfish::learning::agent::Agent;
use dragonfish::learning::duel::{Chooser, Match, Mind, Played};
use dragonfish::learning::encoding::Spatial;
use dragonfish::learning::options::Options;
use dragonfish::learning::playout::{AnyPlayout, Playout};
use dragonfish::report::Duel;
use dragonfish::search::Limits;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::board::Board;
use crate::convert::{self, Whole, arguments, refusal, value_class};
use crate::engine::Asked;
use crate::moves::MoveText;
use crate::threads::watch;

/// The games stay in memory, at a few kilobytes each.
const MAX_GAMES: usize = 1_000_000;
/// For how many moves both engines must agree that one should resign.
const RESIGN_MOVES: u32 = 3;

fn chooser(function: Py<PyAny>) -> Box<Chooser> {
    Box::new(move |game| {
        let ask = |py: Python<'_>| -> PyResult<String> {
            Ok(function.bind(py).call1((Board(game),))?.extract::<MoveText<'_>>()?.0.into_owned())
        };
        Ok(Python::try_attach(ask).ok_or("Python is shutting down")??)
    })
}

arguments! {
    /// The settings of `dragonfish.play_match`.
    Settings {
        games: Whole,
        seed: Option<Whole>,
        variant: Option<String>,
        opening_plies: Whole,
        max_moves: Option<Whole>,
        resign: Option<Whole>,
        threads: Option<Whole>,
    }
}

/// Each player is a function, or the options of an engine.
#[pyfunction]
pub fn play_match<'py>(
    py: Python<'py>,
    names: [String; 2],
    players: [Bound<'py, PyAny>; 2],
    asked: Asked,
    settings: Settings,
) -> PyResult<(Bound<'py, PyAny>, u64, String)> {
    let has_engine = players.iter().any(|player| !player.is_callable());
    let [first, second] = players.map(|player| match player.is_callable() {
        true => Ok(Mind::Function(chooser(player.unbind()))),
        false => player.extract().map(|options| Mind::Engine(Options(options))),
    });
    let positive =
        |name, number: Option<Whole>| number.map(|number| number.within(name, 1..=1_000_000)).transpose();
    let resign = positive("resign", settings.resign)?;
    let duel = Match {
        names,
        minds: [first?, second?],
        games: settings.games.within("games", 1..=MAX_GAMES)?,
        limits: if has_engine { asked.limits()? } else { Limits::default() },
        seed: convert::seed(settings.seed)?,
        opening_plies: settings.opening_plies.within("opening_plies", 0..=MAX_SEEDED_PLIES)?,
        adjudication: Adjudication {
            resign: resign.map(|score| ResignRule { moves: RESIGN_MOVES, score, two_sided: true }),
            max_moves: positive("max_moves", settings.max_moves)?,
            ..Adjudication::default()
        },
        threads: convert::threads(settings.threads)?,
    };
    fn play<G: Spatial>(duel: &Match, start: &Playout<G>) -> Result<Played, Cause> {
        duel.play::<G>(start.variant(), &mut watch)
    }
    let start = AnyPlayout::open(settings.variant.as_deref(), None).map_err(refusal)?;
    let played = py.detach(|| either!(&start, start => play(&duel, start))).map_err(refusal)?;
    Ok((tally(py, played.duel)?, duel.seed, played.pgn))
}

/// A duel as a `Tally`.
pub fn tally(py: Python<'_>, duel: Duel) -> PyResult<Bound<'_, PyAny>> {
    let (games, estimate, pairs) = (duel.games, duel.estimate(), PyTuple::new(py, duel.pairs.0)?);
    let (elo, margin) = (estimate.elo.value, estimate.elo.margin);
    let fields = (games.score(), games.wins, games.losses, games.draws, elo, margin, estimate.los, pairs);
    value_class!(py, "Tally")?.call1(fields)
}

/// Speaks UCI for a function until `quit` or the end of the input.
#[pyfunction]
pub fn serve(
    py: Python<'_>,
    function: Py<PyAny>,
    identity: [String; 2],
    variant: Option<&str>,
    takes_mates: bool,
) -> PyResult<()> {
    let start = AnyPlayout::open(variant, None).map_err(refusal)?;
    let agent = Agent { identity, chooser: chooser(function), takes_mates };
    py.detach(|| agent.serve(io::stdin().lock(), start));
    Ok(())
}
