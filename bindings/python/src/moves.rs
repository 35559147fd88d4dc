//! `Move`, and the sequence of a position's legal ones.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use dragonfish::game::Side;
use dragonfish::learning::Either;
use dragonfish::learning::encoding::{Encoding, Spatial, Stroke};
use dragonfish::learning::playout::{NULL_MOVE, Playout, parse_legal};
use dragonfish::record::Step;
use dragonfish::{chaos, dragonchess, either};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyString, PyType};

use crate::convert::{Whole, refusal, wrong_type};

/// A move, as the two squares of the protocol's notation: `Move("2g2", "2g3")` or `Move.from_uci("2g22g3")`.
///
/// It belongs to no position. `str(move)` is the protocol's form, and `board.san(move)` the readable one.
#[pyclass(frozen, eq, hash, module = "dragonfish")]
#[derive(PartialEq, Eq, Hash)]
pub struct Move(String);

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn new(from_square: &str, to_square: &str, promotion: Option<&str>) -> PyResult<Self> {
        if from_square.len() != to_square.len() {
            return Err(refusal(format!("'{from_square}' and '{to_square}' are not two squares")));
        }
        Self::from_uci(&[from_square, to_square, promotion.unwrap_or_default()].concat())
    }

    /// Reads the protocol's notation, such as `2g22g3`, `e7e8q` or `0000`.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
        match Self::parse(uci) {
            Some((encoding, stroke)) => Ok(Self(encoding.text(stroke))),
            None if uci == NULL_MOVE => Ok(Self::null()),
            None => Err(refusal(format!("'{}' is not a move such as 2g22g3 or e2e4", uci.escape_debug()))),
        }
    }

    /// The move that passes the turn. It is never legal, but can be pushed out of check.
    #[staticmethod]
    fn null() -> Self {
        Self(NULL_MOVE.to_owned())
    }

    /// The protocol's notation.
    fn uci(&self) -> &str {
        &self.0
    }

    /// The name of the square on which the piece stands; None for the null move.
    #[getter(from_square)]
    fn origin(&self) -> Option<&'static str> {
        Self::parse(&self.0).map(|(encoding, stroke)| encoding.squares[stroke.origin].as_str())
    }

    /// The name of the square on which it lands or captures; None for the null move.
    #[getter(to_square)]
    fn target(&self) -> Option<&'static str> {
        Self::parse(&self.0).map(|(encoding, stroke)| encoding.squares[stroke.target].as_str())
    }

    /// The lower-case letter of the piece that a promotion gives, or None.
    #[getter]
    fn promotion(&self) -> Option<char> {
        self.0.chars().last().filter(char::is_ascii_alphabetic)
    }

    fn __bool__(&self) -> bool {
        self.0 != NULL_MOVE
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str,))> {
        Ok((PyType::new::<Self>(py).getattr("from_uci")?, (&self.0,)))
    }
}

impl Move {
    fn parse(text: &str) -> Option<(&'static Encoding, Stroke)> {
        let read = |encoding: &'static Encoding| Some((encoding, encoding.parse(text)?));
        read(dragonchess::Position::encoding()).or_else(|| read(chaos::Position::encoding()))
    }

    /// A move that the library has written in the protocol's notation.
    pub fn written(text: String) -> Self {
        Self(text)
    }
}

/// The text of a `Move`, or a string that names a move in either notation.
pub struct MoveText<'a>(pub Cow<'a, str>);

impl<'a> FromPyObject<'a, '_> for MoveText<'a> {
    type Error = PyErr;

    fn extract(value: Borrowed<'a, '_, PyAny>) -> PyResult<Self> {
        if let Ok(known) = value.cast_exact::<Move>() {
            Ok(Self(Cow::Borrowed(&known.get().0)))
        } else if value.is_instance_of::<PyString>() {
            value.extract().map(Self)
        } else {
            Err(wrong_type("a Move or a str", &value))
        }
    }
}

/// A game whose moves are each made into an object only once, which makes lists of them cheap.
pub trait Interned: Spatial {
    /// A slot for each stroke.
    fn objects() -> &'static [OnceLock<Py<Move>>];

    fn object(py: Python<'_>, legal: Self::Move) -> PyResult<Bound<'_, Move>> {
        let Stroke { promotion, origin, target } = Self::stroke(legal, Side::White);
        let slot = &Self::objects()[(promotion * Self::SQUARES + origin) * Self::SQUARES + target];
        if let Some(known) = slot.get() {
            return Ok(known.bind(py).clone());
        }
        let new = Py::new(py, Move(legal.to_string()))?;
        Ok(slot.get_or_init(|| new).bind(py).clone())
    }

    fn step_object(py: Python<'_>, step: Step<Self::Move>) -> PyResult<Bound<'_, Move>> {
        step.legal().map_or_else(|| Bound::new(py, Move::null()), |legal| Self::object(py, legal))
    }
}

macro_rules! intern {
    ($($game:ty),*) => {$(
        impl Interned for $game {
            fn objects() -> &'static [OnceLock<Py<Move>>] {
                static OBJECTS: LazyLock<Vec<OnceLock<Py<Move>>>> = LazyLock::new(|| {
                    let strokes = (1 + <$game>::PROMOTIONS.len()) * <$game>::SQUARES.pow(2);
                    (0..strokes).map(|_| OnceLock::new()).collect()
                });
                &OBJECTS
            }
        }
    )*};
}
intern!(dragonchess::Position, chaos::Position);

/// Most callers want one of the moves, so none is listed before it is asked for.
pub struct Unlisted<G: Interned> {
    position: Box<G>,
    count: usize,
}

impl<G: Interned> Unlisted<G> {
    pub fn of(game: &Playout<G>) -> Self {
        Self { position: Box::new(game.position().clone()), count: game.count_moves() }
    }

    fn get<'py>(&self, py: Python<'py>, place: usize) -> PyResult<Bound<'py, Move>> {
        G::object(py, self.position.nth_move(place).expect("the place is below the count"))
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.position.listed_moves().into_iter().map(AsObject::<G>))
    }

    fn place_of(&self, text: &str) -> Option<usize> {
        let legal = parse_legal(&*self.position, text).ok()?;
        self.position.listed_moves().into_iter().position(|other| other == legal)
    }
}

struct AsObject<G: Interned>(G::Move);

impl<'py, G: Interned> IntoPyObject<'py> for AsObject<G> {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        G::object(py, self.0)
    }
}

/// The legal moves of a position, as a sequence that later changes of the board leave alone.
#[pyclass(frozen, sequence, module = "dragonfish")]
pub struct LegalMoves(pub Either<Unlisted<dragonchess::Position>, Unlisted<chaos::Position>>);

#[pymethods]
impl LegalMoves {
    fn __len__(&self) -> usize {
        either!(&self.0, moves => moves.count)
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if index.is_instance_of::<PySlice>() {
            return self.list(index.py())?.as_any().get_item(index);
        }
        let place = index.extract::<Whole>()?.place_in(self.__len__());
        let place = place.ok_or_else(|| PyIndexError::new_err("there are not so many legal moves"))?;
        Ok(either!(&self.0, moves => moves.get(index.py(), place))?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __contains__(&self, value: &Bound<'_, PyAny>) -> bool {
        let is_legal =
            |MoveText(text)| either!(&self.0, moves => parse_legal(&*moves.position, &text).is_ok());
        value.extract().is_ok_and(is_legal)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        // Against another `LegalMoves` the list declines, and Python asks that one in turn.
        self.list(other.py())?.as_any().eq(other)
    }

    /// The number of moves, as in python-chess; or, given one, how often it is among them.
    #[pyo3(signature = (value = None, /))]
    fn count(&self, value: Option<&Bound<'_, PyAny>>) -> usize {
        value.map_or(self.__len__(), |value| self.__contains__(value).into())
    }

    /// The place of a move.
    #[pyo3(signature = (value, /))]
    fn index(&self, value: MoveText<'_>) -> PyResult<usize> {
        let place = either!(&self.0, moves => moves.place_of(&value.0));
        place.ok_or_else(|| refusal(format!("'{}' is not a legal move", value.0)))
    }

    /// A copy or a pickle is a plain list.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyList>,))> {
        Ok((PyType::new::<PyList>(py), (self.list(py)?,)))
    }

    fn __repr__(&self) -> String {
        let texts: Vec<_> = either!(&self.0, moves => moves.position.listed_moves().iter().map(ToString::to_string).collect());
        format!("<LegalMoves: {}>", texts.join(" "))
    }
}

impl LegalMoves {
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        either!(&self.0, moves => moves.list(py))
    }
}
