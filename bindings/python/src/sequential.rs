//! The SPRT of `dragonfish.cluster`.

use std::path::PathBuf;

use dragonfish::learning::sequential;
use dragonfish::stats::Sprt;
use pyo3::prelude::*;

use crate::convert::refusal;
use crate::players::tally;

/// A test that takes one journal at a time.
#[pyclass(module = "dragonfish._native")]
pub struct SequentialTest(sequential::SequentialTest);

#[pymethods]
impl SequentialTest {
    #[new]
    fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64, model: &str) -> PyResult<Self> {
        let sprt = model.parse().and_then(|model| Sprt::new(elo0, elo1, alpha, beta, model));
        Ok(Self(sequential::SequentialTest::new(sprt.map_err(refusal)?)))
    }

    fn add(&mut self, journal: PathBuf) -> PyResult<()> {
        self.0.add(&journal).map_err(refusal)
    }

    fn tally<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        tally(py, self.0.duel())
    }

    fn verdict(&self) -> Option<String> {
        self.0.verdict().map(|hypothesis| hypothesis.to_string())
    }

    fn llr(&self) -> f64 {
        self.0.llr()
    }

    fn status_line(&self) -> String {
        self.0.status_line()
    }
}
