//! Positions as callers pass them: a `Board` or a FEN, alone or in a collection.

use dragonfish::either;
use dragonfish::learning::playout::AnyPlayout;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::convert::{about, refusal, wrong_type};

/// The game of a `Board` without its moves, or of a FEN in this variant.
pub fn game_of(value: &Bound<'_, PyAny>, variant: &str) -> PyResult<AnyPlayout> {
    if let Ok(board) = value.cast::<Board>() {
        Ok(either!(map &board.try_borrow()?.0, game => game.present()))
    } else if let Ok(fen) = value.cast::<PyString>() {
        AnyPlayout::open(Some(variant), Some(fen.to_str()?)).map_err(refusal)
    } else {
        Err(wrong_type("a Board or a FEN", value))
    }
}

/// The items of a collection of positions. A lone FEN would otherwise count as its letters.
pub fn positions<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if boards.is_instance_of::<PyString>() || boards.is_instance_of::<Board>() {
        return Err(wrong_type("a collection of boards or FENs", boards));
    }
    boards.try_iter()?.collect()
}

/// Says in an exception which item of a collection it is about.
pub fn at_position(py: Python<'_>, index: usize) -> impl FnOnce(PyErr) -> PyErr {
    move |error| about(py, format_args!("position {index}"), error)
}
