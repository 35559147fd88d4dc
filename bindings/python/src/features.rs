//! The eleven terms of the classical evaluation, as arrays.

use dragonfish::game::Game;
use dragonfish::{catalogue, dragonchess, learning};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::refusal;
use crate::positions::{at_position, game_of, positions};

pub fn no_features() -> PyErr {
    refusal("only dragonchess has the eleven terms")
}

pub fn feature_row(position: &dragonchess::Position) -> impl Iterator<Item = f32> + use<> {
    // Adding zero turns −0 into 0.
    learning::terms(position).into_iter().map(|(_, term)| term as f32 + 0.0)
}

/// Rows of [`feature_row`], one after the other, as a matrix.
pub fn feature_matrix(py: Python<'_>, values: Vec<f32>) -> PyResult<Bound<'_, PyArray2<f32>>> {
    let shape = [values.len() / terms().len(), terms().len()];
    PyArray1::from_vec(py, values).reshape(shape)
}

/// A row of `Board.features()` for each of several boards or FENs.
#[pyfunction]
pub fn features<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<f32>>> {
    let (py, mut values) = (boards.py(), Vec::new());
    for (index, item) in positions(boards)?.iter().enumerate() {
        let game = game_of(item, catalogue::usual().name);
        let row = game.and_then(|game| Board(game).dragonchess().map(feature_row));
        values.extend(row.map_err(at_position(py, index))?);
        py.check_signals()?;
    }
    feature_matrix(py, values)
}

#[pyfunction]
pub fn terms() -> Vec<&'static str> {
    static NAMES: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
        learning::terms(&dragonchess::Position::start()).into_iter().map(|(name, _)| name).collect()
    });
    NAMES.clone()
}
