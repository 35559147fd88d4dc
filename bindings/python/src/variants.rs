//! What can be asked of the variants without a position.

use dragonfish::catalogue;
use dragonfish::learning::encoding::Encoding;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::board::Board;
use crate::convert::value_class;

#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    catalogue::all().map(|(_, variant)| variant.name).collect()
}

/// The `Encoding` of a variant: the names of its squares, planes and actions.
#[pyfunction]
#[pyo3(signature = (variant = None))]
pub fn encoding<'py>(py: Python<'py>, variant: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
    let Encoding { squares, planes, actions, shape, .. } = Board::new(None, variant)?.encoding();
    let names = |names| PyTuple::new(py, names);
    value_class!(py, "Encoding")?.call1((
        PyTuple::new(py, shape)?,
        names(planes)?,
        names(actions)?,
        names(squares)?,
    ))
}
