//! Self-play files and journals.

use std::path::PathBuf;

use dragonfish::dragonchess::Position;
use dragonfish::game::Game;
use dragonfish::learning::encoding::{Spatial, observe};
use dragonfish::learning::samples::{Sample, Samples};
use dragonfish::report::{Merged, Row};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::Spares;
use crate::convert::{Whole, refusal};
use crate::features::{feature_matrix, feature_row};
use crate::threads::InTurn;

/// The observations of so many positions fill six gigabytes.
const MAX_BATCH: usize = 1 << 20;

#[derive(Clone, Copy)]
enum Field {
    Observations,
    Scores,
    Results,
    Actions,
    Features,
    Fens,
}

const FIELDS: [(&str, Field); 6] = [
    ("observations", Field::Observations),
    ("scores", Field::Scores),
    ("results", Field::Results),
    ("actions", Field::Actions),
    ("features", Field::Features),
    ("fens", Field::Fens),
];

/// The batches of `dragonfish.read_selfplay`.
#[pyclass(frozen, module = "dragonfish._native")]
pub struct SelfPlay {
    samples: InTurn<std::iter::Peekable<Samples>>,
    batch_size: usize,
    fields: Vec<Field>,
    observations: Spares,
}

#[pymethods]
impl SelfPlay {
    #[new]
    fn new(paths: Vec<PathBuf>, batch_size: Whole, fields: Vec<String>) -> PyResult<Self> {
        let field = |name: &String| {
            let known = FIELDS.into_iter().find(|(known, _)| known == name).map(|(_, field)| field);
            let names = FIELDS.map(|(name, _)| name).join(", ");
            known.ok_or_else(|| refusal(format!("unknown field '{name}'; there are {names}")))
        };
        Ok(Self {
            batch_size: batch_size.within("batch_size", 1..=MAX_BATCH)?,
            fields: fields.iter().map(field).collect::<PyResult<_>>()?,
            samples: InTurn::new(Samples::open(paths).map_err(refusal)?.peekable()),
            observations: Spares::default(),
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let samples = &mut *self.samples.take(py)?;
        // The positions before a damaged game make a batch of their own, and the error follows it.
        let sound = std::iter::from_fn(|| samples.next_if(Result::is_ok)?.ok());
        let batch: Vec<_> = py.detach(|| sound.take(self.batch_size).collect());
        if batch.is_empty() {
            return samples.next().transpose().map(|_| None).map_err(refusal);
        }
        let columns = self.fields.iter().map(|&field| self.column(py, field, &batch));
        PyTuple::new(py, columns.collect::<PyResult<Vec<_>>>()?).map(Some)
    }
}

impl SelfPlay {
    fn column<'py>(&self, py: Python<'py>, field: Field, batch: &[Sample]) -> PyResult<Bound<'py, PyAny>> {
        let (samples, positions) = (batch.iter(), batch.iter().map(|sample| sample.timeline.position()));
        match field {
            Field::Observations => {
                let (size, [planes, ranks, files]) =
                    (Position::encoding().observation_size(), Position::encoding().shape);
                let mut lease = self.observations.lease(batch.len() * size)?;
                py.detach(|| {
                    for (Sample { timeline, .. }, row) in samples.zip(lease.bytes.chunks_exact_mut(size)) {
                        observe(timeline, timeline.position().side_to_move(), row);
                    }
                });
                lease.into_array::<u8>(py, &[batch.len(), planes, ranks, files])?.into_bound_py_any(py)
            }
            Field::Scores => {
                PyArray1::from_iter(py, samples.map(|sample| sample.score)).into_bound_py_any(py)
            }
            Field::Results => {
                PyArray1::from_iter(py, samples.map(|sample| sample.result)).into_bound_py_any(py)
            }
            Field::Actions => {
                let actions = samples.map(|sample| sample.timeline.position().action(sample.played) as i64);
                PyArray1::from_iter(py, actions).into_bound_py_any(py)
            }
            Field::Features => feature_matrix(py, py.detach(|| positions.flat_map(feature_row).collect()))?
                .into_bound_py_any(py),
            Field::Fens => positions.map(Game::fen).collect::<Vec<_>>().into_bound_py_any(py),
        }
    }
}

/// The rows of `dragonfish-match report -csv`, as a JSON array.
#[pyfunction]
pub fn journal_rows(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
    py.detach(|| {
        let mut rows = Vec::new();
        let keep = |row: Row<'_>| rows.push(serde_json::to_string(&row).expect("a row is plain data"));
        Merged::read(&paths).map_err(refusal)?.for_each_row(keep).map_err(refusal)?;
        Ok(format!("[{}]", rows.join(",")))
    })
}
