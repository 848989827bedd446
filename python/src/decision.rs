//! What a bandit has chosen. Each part becomes a value of Python's only when it is asked for.

use leveret::engine::{Chosen, ChosenSlot};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::results::{self, attribute_as_item, new_record};

const FIELDS: [&str; 7] = ["id", "action", "index", "probability", "ranking", "slots", "is_holdout"];

#[pyclass(module = "leveret", frozen, generic)]
pub struct Decision {
    #[pyo3(get)]
    pub id: Py<PyString>,
    pub chosen: Chosen,
    pub actions: Py<PyTuple>,
}

#[pymethods]
impl Decision {
    #[getter]
    fn action<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.actions.bind(py).get_item(self.index())
    }

    #[getter]
    fn index(&self) -> usize {
        self.chosen.slots[0].action as usize
    }

    #[getter]
    fn probability(&self) -> f32 {
        self.chosen.slots[0].probability
    }

    #[getter]
    fn ranking<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        results::ranking(py, &self.chosen.ranking)
    }

    #[getter]
    fn slots<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let record_of = |slot: &ChosenSlot| {
            let record = new_record(py)?;
            record.set_item("action", self.actions.bind(py).get_item(slot.action as usize)?)?;
            record.set_item("index", slot.action)?;
            record.set_item("probability", slot.probability)?;
            Ok(record)
        };
        self.chosen.slots.iter().map(record_of).collect()
    }

    #[getter]
    fn is_holdout(&self) -> bool {
        self.chosen.is_holdout
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        attribute_as_item(this, name)
    }

    /// A copy is a record with the same fields.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let record = new_record(this.py())?;
        FIELDS.into_iter().try_for_each(|name| record.set_item(name, this.getattr(name)?))?;
        Ok((record.get_type(), (record.copy()?,)).into_pyobject(this.py())?.into_any())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let id = self.id.bind(py).repr()?;
        let action = self.action(py)?.repr()?;
        Ok(format!(
            "Decision(id={id}, action={action}, index={}, probability={:?})",
            self.index(),
            self.probability()
        ))
    }
}
