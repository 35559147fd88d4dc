//! NumPy arrays over memory that is used again once Python has let go of it.
//!
//! Fresh pages for each batch would cost more than filling them, and one fixed buffer would change
//! the batches that a user has kept.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use numpy::ndarray::{ArrayViewD, IxDyn};
use numpy::{Element, PyArrayDyn};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// A loop holds one batch while it asks for the next, so two are enough.
const MAX_SPARES: usize = 2;

/// Buffers that no array uses.
#[derive(Clone, Default)]
pub struct Spares(Arc<Mutex<Vec<Vec<u8>>>>);

/// A buffer that returns to its [`Spares`] when it is dropped.
#[pyclass(frozen, module = "dragonfish._native")]
pub struct Lease {
    pub bytes: Vec<u8>,
    home: Spares,
}

impl Spares {
    /// A buffer of this length, with whatever it held before.
    pub fn lease(&self, length: usize) -> PyResult<Lease> {
        let mut bytes = self.buffers().pop().unwrap_or_default();
        let missing = length.saturating_sub(bytes.len());
        bytes.try_reserve_exact(missing).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        bytes.resize(length, 0);
        Ok(Lease { bytes, home: self.clone() })
    }

    fn buffers(&self) -> MutexGuard<'_, Vec<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An element of one byte, for which both 0 and 1 are values.
pub trait Flag: Element {}
impl Flag for u8 {}
impl Flag for bool {}

impl Lease {
    /// Hands the buffer, which must be full of zeros and ones, to an array.
    pub fn into_array<'py, T: Flag>(
        mut self,
        py: Python<'py>,
        shape: &[usize],
    ) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
        assert_eq!(self.bytes.len(), shape.iter().product::<usize>());
        let start = self.bytes.as_mut_ptr().cast::<T>();
        let owner = Bound::new(py, self)?.into_any();
        // SAFETY: the buffer has an element for each place of the shape. The array keeps its owner alive,
        // which is frozen and so neither moves nor touches the buffer until it is dropped.
        Ok(unsafe { PyArrayDyn::borrow_from_array(&ArrayViewD::from_shape_ptr(IxDyn(shape), start), owner) })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut spares = self.home.buffers();
        if spares.len() < MAX_SPARES {
            spares.push(mem::take(&mut self.bytes));
        }
    }
}
