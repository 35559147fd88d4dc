//! Errors, numbers and sides, from Python's form and into it.

use std::fmt::Display;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use dragonfish::game::Side;
use dragonfish::learning::Cause;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

const MAX_THREADS: usize = 1024;
/// About thirty years.
const MAX_SECONDS: f64 = 1e9;

/// A `ValueError`, unless the cause is an exception of Python's that passed through the library.
pub fn refusal(cause: impl Into<Cause>) -> PyErr {
    match cause.into().downcast() {
        Ok(exception) => *exception,
        Err(cause) => PyValueError::new_err(cause.to_string()),
    }
}

/// The `TypeError` for a value that is not of the `wanted` kind.
pub fn wrong_type(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {wanted}, not {name}")),
        Err(error) => error,
    }
}

/// Says in an exception what it is about.
pub fn about(py: Python<'_>, subject: impl Display, error: PyErr) -> PyErr {
    let class =
        if error.is_instance_of::<PyTypeError>(py) { PyTypeError::new_err } else { PyValueError::new_err };
    class(format!("{subject}: {}", error.value(py)))
}

/// Declares a struct that is read from the attributes of an object, with errors that name them.
macro_rules! arguments {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        pub struct $name { $($field: $type,)* }

        impl FromPyObject<'_, '_> for $name {
            type Error = PyErr;

            fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                let py = value.py();
                Ok(Self {$(
                    $field: (value.getattr(pyo3::intern!(py, stringify!($field)))?.extract())
                        .map_err(|error| $crate::convert::about(py, stringify!($field), error))?,
                )*})
            }
        }
    };
}
pub(crate) use arguments;

/// An integer of any size, so that one out of range is a `ValueError` and no `OverflowError`.
#[derive(Clone, Copy)]
pub struct Whole(pub i128);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract::<i64>().map(i128::from).or_else(|_| value.extract()) {
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(Self(i128::MAX)),
            number => number.map(Self),
        }
    }
}

impl Whole {
    /// The number, if it is in range for the argument of this name.
    pub fn within<T>(self, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let number = T::try_from(self.0).ok().filter(|number| range.contains(number));
        number.ok_or_else(|| refusal(format!("{name} must be from {} to {}", range.start(), range.end())))
    }

    /// The place that it names in a sequence, where negative numbers count from the end.
    pub fn place_in(self, length: usize) -> Option<usize> {
        let place = if self.0 < 0 { self.0 + length as i128 } else { self.0 };
        usize::try_from(place).ok().filter(|&place| place < length)
    }
}

/// The seed that was given, or else a fresh one.
pub fn seed(given: Option<Whole>) -> PyResult<u64> {
    given.map_or_else(|| Ok(dragonfish::host::fresh_seed()?), |seed| seed.within("seed", 0..=u64::MAX))
}

/// The number of threads that was given, or else one for each core.
pub fn threads(given: Option<Whole>) -> PyResult<usize> {
    let cores = || Ok(std::thread::available_parallelism().map_or(1, NonZero::get));
    given.map_or_else(cores, |count| count.within("threads", 1..=MAX_THREADS))
}

pub fn seconds(name: &str, seconds: f64) -> PyResult<Duration> {
    let time = (0.0..=MAX_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds));
    time.ok_or_else(|| refusal(format!("{name} must be from 0 to {MAX_SECONDS} seconds")))
}

/// As in python-chess, `True` is the side that moves first.
pub fn side(color: bool) -> Side {
    if color { Side::White } else { Side::Black }
}

pub fn color(side: Side) -> bool {
    side == Side::White
}

/// What makes one of the values of `dragonfish._values`.
macro_rules! value_class {
    ($py:expr, $name:literal) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "dragonfish._values", $name)
    }};
}
pub(crate) use value_class;
