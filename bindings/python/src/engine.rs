//! The engine, which the class in `dragonfish.engine` wraps.

use std::sync::Mutex;

use dragonfish::either;
use dragonfish::engine::{self as core, Line};
use dragonfish::game::{Outcome, Score};
use dragonfish::learning::options::Options;
use dragonfish::learning::playout::AnyPlayout;
use dragonfish::learning::{Cause, team};
use dragonfish::protocol::Command;
use dragonfish::search::{Clock, Limits, Signals};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::convert::{self, Whole, arguments, refusal, seconds, value_class};
use crate::moves::{Move, MoveText};
use crate::positions::{at_position, game_of, positions};
use crate::threads::{InTurn, interruptibly, watch};

/// The score of a mate on the board. One in `n` moves scores `n` less.
const MATE_SCORE: i32 = 100_000;
/// A batch goes to the threads in parts of so many positions for each, which bounds its memory.
const PART_PER_THREAD: usize = 1024;

arguments! {
    /// A search's limits as Python gives them, the times in seconds.
    Asked {
        depth: Option<Whole>,
        nodes: Option<Whole>,
        mate: Option<Whole>,
        time: Option<f64>,
        clock: Option<f64>,
        increment: f64,
        moves_to_go: Option<Whole>,
    }
}

impl Asked {
    pub fn limits(&self) -> PyResult<Limits> {
        let count =
            |name, number: Option<Whole>| number.map(|number| number.within(name, 1..=u32::MAX)).transpose();
        let (increment, moves_to_go) =
            (seconds("increment", self.increment)?, count("moves_to_go", self.moves_to_go)?);
        let remaining = self.clock.map(|clock| seconds("clock", clock)).transpose()?;
        let limits = Limits {
            depth: count("depth", self.depth)?,
            nodes: self.nodes.map(|nodes| nodes.within("nodes", 1..=u64::MAX)).transpose()?,
            mate: count("mate", self.mate)?,
            move_time: self.time.map(|time| seconds("time", time)).transpose()?,
            clock: remaining.map(|remaining| Clock {
                remaining,
                increment,
                moves_to_go,
                overhead: Default::default(),
            }),
        };
        if limits == Limits::default() {
            return Err(refusal("a search needs a limit, such as depth, nodes or time"));
        }
        Ok(limits)
    }
}

#[pyclass(frozen, module = "dragonfish._native")]
pub struct Engine {
    state: InTurn<State>,
    /// Apart from the state, so that they can be read during a search.
    options: Mutex<Options>,
}

struct State {
    engine: core::Engine,
    /// The variant of a bare FEN: that of the options, whichever boards have come since.
    variant: &'static str,
    /// The engines of the batch calls, kept for the next.
    team: Vec<core::Engine>,
}

impl State {
    fn new(options: &Options) -> PyResult<Self> {
        let engine = options.engine().map_err(refusal)?;
        Ok(Self { variant: engine.variant().name, engine, team: Vec::new() })
    }

    fn place(&mut self, board: &Bound<'_, PyAny>) -> PyResult<&mut core::Engine> {
        place(&game_of(board, self.variant)?, &mut self.engine).map_err(refusal)?;
        Ok(&mut self.engine)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(options: Vec<(String, String)>) -> PyResult<Self> {
        let options = Options(options);
        Ok(Self { state: InTurn::new(State::new(&options)?), options: Mutex::new(options) })
    }

    fn options(&self) -> Vec<(String, String)> {
        self.current_options().0
    }

    /// Builds the engine anew, so that a refusal of the last option undoes the first.
    fn configure(&self, py: Python<'_>, changes: Vec<(String, String)>) -> PyResult<()> {
        let mut state = self.state.take(py)?;
        let options = self.current_options().and(&Options(changes));
        *state = State::new(&options)?;
        *self.options.lock().expect("nothing panics under this lock") = options;
        Ok(())
    }

    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        self.state.take(py).map(|mut state| state.engine.new_game())
    }

    fn search<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        asked: Asked,
        root_moves: Vec<Bound<'py, PyAny>>,
        multipv: Option<Whole>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut limits) = (board.py(), asked.limits()?);
        let root_moves: Vec<MoveText<'_>> =
            root_moves.iter().map(|text| text.extract()).collect::<PyResult<_>>()?;
        let among: Vec<&str> = root_moves.iter().map(|text| &*text.0).collect();
        let mut state = self.state.take(py)?;
        let engine = state.place(board)?;
        limits.clock.iter_mut().for_each(|clock| clock.overhead = engine.move_overhead());
        if let Some(Whole(count)) = multipv {
            engine.set_option("MultiPV", &count.to_string()).map_err(refusal)?;
        }
        let found = interruptibly(py, |signals| Found::search(engine, limits, &among, signals));
        if multipv.is_some() {
            engine
                .set_option("MultiPV", self.current_options().get("MultiPV").unwrap_or("1"))
                .map_err(refusal)?;
        }
        found.flatten().map_err(refusal)?.into_object(py)
    }

    fn search_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        asked: Asked,
        threads: Option<Whole>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, limits) = (boards.py(), asked.limits()?);
        let (boards, results) = (positions(boards)?, PyList::empty(py));
        // A bad position must not turn up after hours of searching.
        let variant = self.state.take(py)?.variant;
        for (index, board) in boards.iter().enumerate() {
            game_of(board, variant).map_err(at_position(py, index))?;
            py.check_signals()?;
        }
        let search = |engine: &mut core::Engine, signals: &Signals| {
            engine.new_game();
            Found::search(engine, limits, &[], signals)
        };
        self.for_each(py, &boards, threads, search, |found| results.append(found.into_object(py)?))?;
        Ok(results)
    }

    fn evaluate(&self, board: &Bound<'_, PyAny>) -> PyResult<i32> {
        Ok(self.state.take(board.py())?.place(board)?.evaluate())
    }

    fn evaluate_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        threads: Option<Whole>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let (py, mut scores) = (boards.py(), Vec::new());
        let keep = |score| {
            scores.push(score);
            Ok(())
        };
        self.for_each(py, &positions(boards)?, threads, |engine, _| Ok(engine.evaluate()), keep)?;
        Ok(PyArray1::from_vec(py, scores))
    }

    fn explain(&self, board: &Bound<'_, PyAny>) -> PyResult<Vec<(&'static str, f64)>> {
        Ok(self.state.take(board.py())?.place(board)?.explain().terms)
    }

    fn perft(&self, board: &Bound<'_, PyAny>, depth: Whole) -> PyResult<Option<u64>> {
        let depth = depth.within("depth", 0..=Command::MAX_DEPTH)?;
        let mut state = self.state.take(board.py())?;
        let engine = state.place(board)?;
        interruptibly(board.py(), |signals| engine.perft(depth, signals, |_, _| {})).map_err(refusal)
    }
}

impl Engine {
    fn current_options(&self) -> Options {
        self.options.lock().expect("nothing panics under this lock").clone()
    }

    /// Has the team do `work` at each position, and hands the results to `keep` in order.
    fn for_each<T: Send>(
        &self,
        py: Python<'_>,
        boards: &[Bound<'_, PyAny>],
        threads: Option<Whole>,
        work: impl Fn(&mut core::Engine, &Signals) -> Result<T, Cause> + Sync,
        mut keep: impl FnMut(T) -> PyResult<()>,
    ) -> PyResult<()> {
        let threads = convert::threads(threads)?.min(boards.len()).max(1);
        let State { team, variant, .. } = &mut *self.state.take(py)?;
        let options = self.current_options().and(&Options(vec![("Threads".into(), "1".into())]));
        while team.len() < threads {
            team.push(options.engine().map_err(refusal)?);
        }
        let part = threads * PART_PER_THREAD;
        for (first, boards) in (0..).step_by(part).zip(boards.chunks(part)) {
            let given: Vec<_> = boards.iter().map(|board| Given::of(board, variant)).collect();
            let given = (first..).zip(given).map(|(index, given)| given.map_err(at_position(py, index)));
            let given = given.collect::<PyResult<Vec<_>>>()?;
            let results = py.detach(|| {
                team::spread(&mut team[..threads], given.len(), &mut watch, |engine, index, signals| {
                    let placed = given[index].place(engine, variant);
                    placed.map_err(|cause| format!("position {}: {cause}", first + index))?;
                    work(engine, signals)
                })
            });
            results.map_err(refusal)?.into_iter().try_for_each(&mut keep)?;
            py.check_signals()?;
        }
        Ok(())
    }
}

/// A position of a batch. A FEN is left for the threads to read.
enum Given {
    Fen(String),
    Game(Box<AnyPlayout>),
}

impl Given {
    fn of(board: &Bound<'_, PyAny>, variant: &str) -> PyResult<Self> {
        if board.is_instance_of::<pyo3::types::PyString>() {
            return board.extract().map(Self::Fen);
        }
        game_of(board, variant).map(|game| Self::Game(Box::new(game)))
    }

    fn place(&self, engine: &mut core::Engine, variant: &str) -> Result<(), Cause> {
        match self {
            Self::Fen(fen) => place(&AnyPlayout::open(Some(variant), Some(fen))?, engine),
            Self::Game(game) => place(game, engine),
        }
    }
}

fn place(game: &AnyPlayout, engine: &mut core::Engine) -> Result<(), Cause> {
    either!(game, game => game.place(engine))
}

/// What a search gives.
enum Found {
    Lines(Vec<Line>),
    /// The game is over, with this score.
    Nothing(Score),
}

impl Found {
    fn search(
        engine: &mut core::Engine,
        limits: Limits,
        among: &[&str],
        signals: &Signals,
    ) -> Result<Self, Cause> {
        let lines = engine.search_with(limits, among, signals, None)?;
        Ok(match lines.is_empty().then(|| engine.status().outcome) {
            None => Self::Lines(lines),
            Some(Some(Outcome::Checkmate { .. })) => Self::Nothing(Score::Mate(0)),
            Some(_) => Self::Nothing(Score::Centipawns(0)),
        })
    }

    fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let fields = |score, moves: Vec<String>, depth: u32| {
            let (score, mate) = match score {
                Score::Centipawns(centipawns) => (centipawns, None),
                Score::Mate(moves @ 1..) => (MATE_SCORE - moves, Some(moves)),
                Score::Mate(moves) => (-MATE_SCORE - moves, Some(moves)),
            };
            PyList::new(py, moves.into_iter().map(Move::written)).map(|moves| (score, mate, moves, depth))
        };
        let (lines, nodes, time) = match self {
            Self::Nothing(score) => (vec![fields(score, Vec::new(), 0)?], 0, 0.0),
            Self::Lines(lines) => {
                let (nodes, time) = (lines[0].nodes, lines[0].elapsed.as_secs_f64());
                let lines = lines.into_iter().map(|found| fields(found.score, found.moves, found.depth));
                (lines.collect::<PyResult<_>>()?, nodes, time)
            }
        };
        let (score, mate, moves, depth) = lines[0].clone();
        let lines = lines.into_iter().map(|line| value_class!(py, "Line")?.call1(line));
        let lines = PyTuple::new(py, lines.collect::<PyResult<Vec<_>>>()?)?;
        value_class!(py, "SearchResult")?.call1((score, mate, moves, depth, lines, nodes, time))
    }
}
