//! `VectorEnv`.

use dragonfish::game::Game;
use dragonfish::learning::Either;
use dragonfish::learning::encoding::{Encoding, Spatial};
use dragonfish::learning::playout::AnyPlayout;
use dragonfish::learning::vector::{Config, End, Frame, Vector, VectorError};
use dragonfish::{chaos, dragonchess, either};
use numpy::{
    PyArray1, PyArray2, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arrays::Spares;
use crate::board::Board;
use crate::convert::{self, Whole, color, refusal};
use crate::features::{feature_matrix, feature_row, no_features};
use crate::threads::InTurn;

/// A step of so many games of Dragonchess fills a gigabyte.
const MAX_GAMES: usize = 65_536;
const MAX_OPENING_PLIES: usize = 1000;

type AnyVector = Either<Vector<dragonchess::Position>, Vector<chaos::Position>>;
type Views<'py> = (Bound<'py, PyArrayDyn<u8>>, Bound<'py, PyArrayDyn<bool>>);
type Stepped<'py> = (
    Bound<'py, PyArrayDyn<u8>>,
    Bound<'py, PyArrayDyn<bool>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
);

/// `num_envs` games that take one step together. The caller moves for both sides.
///
/// Each game begins at `fen`, or at the start of `variant`, with `opening_plies` random moves, and is cut
/// off at `max_plies`. `seed` decides those moves and `sample()`; no result depends on `threads`.
/// The arrays that it returns are the caller's to keep: later steps leave them alone.
#[pyclass(frozen, module = "dragonfish")]
pub struct VectorEnv {
    /// The number of games.
    #[pyo3(get)]
    num_envs: usize,
    vector: InTurn<AnyVector>,
    encoding: &'static Encoding,
    observations: Spares,
    masks: Spares,
}

#[pymethods]
impl VectorEnv {
    #[new]
    #[pyo3(
        signature = (
            num_envs, *, seed = None, variant = None, fen = None, opening_plies = Whole(0), max_plies = None,
            threads = Whole(1)
        ),
        text_signature = "(num_envs, *, seed=None, variant=None, fen=None, opening_plies=0, max_plies=None, threads=1)"
    )]
    fn new(
        num_envs: Whole,
        seed: Option<Whole>,
        variant: Option<&str>,
        fen: Option<&str>,
        opening_plies: Whole,
        max_plies: Option<Whole>,
        threads: Whole,
    ) -> PyResult<Self> {
        let opening_plies = opening_plies.within("opening_plies", 0..=MAX_OPENING_PLIES)?;
        let longest = |plies: Whole| plies.within("max_plies", opening_plies + 1..=u32::MAX as usize);
        let config = Config {
            games: num_envs.within("num_envs", 1..=MAX_GAMES)?,
            seed: convert::seed(seed)?,
            opening_plies,
            max_plies: max_plies.map_or(Ok(usize::MAX), longest)?,
            threads: convert::threads(Some(threads))?,
        };
        let start = Board(AnyPlayout::open(variant, fen).map_err(refusal)?);
        Ok(Self {
            num_envs: config.games,
            vector: InTurn::new(either!(map &start.0, start => Vector::new(start, config).map_err(refusal)?)),
            encoding: start.encoding(),
            observations: Spares::default(),
            masks: Spares::default(),
        })
    }

    /// The size of the action space.
    #[getter]
    fn num_actions(&self) -> usize {
        self.encoding.actions.len()
    }

    /// The planes, ranks and files of one observation.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.encoding.shape.into()
    }

    /// Begins every game again, and returns `(observations, masks)`. A seed restarts the random numbers.
    #[pyo3(signature = (*, seed = None))]
    fn reset<'py>(&self, py: Python<'py>, seed: Option<Whole>) -> PyResult<Views<'py>> {
        let seed = seed.map(|seed| convert::seed(Some(seed))).transpose()?;
        self.show(py, &mut *self.vector.take(py)?, |vector, frame| {
            either!(vector, vector => vector.reset(seed, frame));
            Ok(())
        })
    }

    /// Plays one legal action in each game, and returns `(observations, masks, rewards, done)`.
    ///
    /// A reward is for the side that has just moved: 1 for a mate, and else 0. A game that is done has begun
    /// again, and its observation is the first of the new game. After an error no game has moved.
    fn step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        let (py, actions) = (actions.py(), integers(actions)?);
        let mut vector = self.vector.take(py)?;
        let step = |vector: &mut AnyVector, frame: Frame<'_>| either!(vector, vector => vector.step(&actions, frame));
        let (observations, masks) = self.show(py, &mut vector, step)?;
        let rewards = ends(py, &vector, |end| f32::from(end == Some(End::Won)));
        Ok((observations, masks, rewards, ends(py, &vector, |end| end.is_some())))
    }

    /// A legal action for each game, drawn evenly.
    fn sample<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(PyArray1::from_vec(py, either!(&mut *self.vector.take(py)?, vector => vector.sample())))
    }

    /// For each game, whether the latest step cut it off at `max_plies`.
    #[getter]
    fn truncated<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        Ok(ends(py, &*self.vector.take(py)?, |end| end == Some(End::Truncated)))
    }

    /// For each game, whether White is to move.
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        Ok(either!(&*self.vector.take(py)?, vector => {
            PyArray1::from_iter(py, vector.games().iter().map(|game| color(game.position().side_to_move())))
        }))
    }

    /// A row of `Board.features()` for each game.
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        let Either::Dragonchess(vector) = &*self.vector.take(py)? else { return Err(no_features()) };
        let rows = || vector.games().iter().flat_map(|game| feature_row(game.position())).collect();
        feature_matrix(py, py.detach(rows))
    }

    /// A copy of one game, with its moves.
    fn board(&self, py: Python<'_>, index: Whole) -> PyResult<Board> {
        let missing = || PyIndexError::new_err(format!("there are {} games", self.num_envs));
        let index = index.place_in(self.num_envs).ok_or_else(missing)?;
        Ok(Board(either!(&*self.vector.take(py)?, vector => Spatial::erase(vector.playout(index)))))
    }

    /// Does nothing, since all is freed with the object. Training loops written for Gymnasium call it.
    fn close(&self) {}

    fn __len__(&self) -> usize {
        self.num_envs
    }
}

impl VectorEnv {
    /// Has `work` fill a frame without the GIL, and gives that as arrays.
    fn show<'py>(
        &self,
        py: Python<'py>,
        vector: &mut AnyVector,
        work: impl FnOnce(&mut AnyVector, Frame<'_>) -> Result<(), VectorError> + Send,
    ) -> PyResult<Views<'py>> {
        let (games, [planes, ranks, files]) = (self.num_envs, self.encoding.shape);
        let mut observations = self.observations.lease(games * self.encoding.observation_size())?;
        let mut masks = self.masks.lease(games * self.num_actions())?;
        let frame = Frame { observations: &mut observations.bytes, masks: &mut masks.bytes };
        py.detach(|| work(vector, frame)).map_err(refusal)?;
        let observations = observations.into_array(py, &[games, planes, ranks, files])?;
        Ok((observations, masks.into_array(py, &[games, self.num_actions()])?))
    }
}

fn ends<'py, T: numpy::Element>(
    py: Python<'py>,
    vector: &AnyVector,
    tell: impl Fn(Option<End>) -> T,
) -> Bound<'py, PyArray1<T>> {
    either!(vector, vector => PyArray1::from_iter(py, vector.games().iter().map(|game| tell(game.end()))))
}

/// The numbers of a list, an array or a tensor that has one dimension and a type of integers.
fn integers(actions: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = actions.py();
    let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((actions,))?.cast_into::<PyUntypedArray>()?;
    if !matches!(array.dtype().kind(), b'i' | b'u') && !array.is_empty() {
        return Err(PyTypeError::new_err(format!("actions must be integers, not {}", array.dtype())));
    }
    if array.ndim() != 1 {
        return Err(refusal(format!("actions must have one dimension, not the shape {:?}", array.shape())));
    }
    // The copy is aligned and in this machine's byte order, and no other thread can change it.
    let copy = array.call_method1(intern!(py, "astype"), (numpy::dtype::<i64>(py),))?;
    Ok(copy.cast::<PyArray1<i64>>()?.to_vec()?)
}
