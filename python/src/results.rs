//! The engine's results as Python's values.

use leveret::{Contribution, Prediction, Totals, Training};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyType};
use pyo3::{IntoPyObjectExt, intern};
use pythonize::pythonize;
use serde::Serialize;

/// An action's place in a prediction. It is no record, since there is one for each action of each call.
#[pyclass(module = "leveret", frozen, eq, get_all)]
#[derive(Clone, PartialEq)]
pub struct Ranked {
    action: u32,
    score: f32,
    probability: f32,
}

#[pymethods]
impl Ranked {
    #[new]
    fn new(action: u32, score: f32, probability: f32) -> Self {
        Self { action, score, probability }
    }

    fn __getnewargs__(&self) -> (u32, f32, f32) {
        (self.action, self.score, self.probability)
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        attribute_as_item(this, name)
    }

    fn __repr__(&self) -> String {
        format!("Ranked(action={}, score={:?}, probability={:?})", self.action, self.score, self.probability)
    }
}

/// What `value[name]` is for a result that has attributes.
pub fn attribute_as_item<'py>(value: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    value.getattr_opt(name)?.ok_or_else(|| PyKeyError::new_err(name.to_owned()))
}

pub fn ranking<'py>(py: Python<'py>, ranking: &[leveret::Ranked]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, ranking.iter().map(|ranked| Ranked::new(ranked.action, ranked.score, ranked.probability)))
}

pub fn prediction<'py>(py: Python<'py>, prediction: &Prediction) -> PyResult<Bound<'py, PyAny>> {
    #[derive(Serialize)]
    struct Classification<'a> {
        label: u32,
        scores: &'a [f32],
    }
    match prediction {
        Prediction::Value(value) => value.into_bound_py_any(py),
        Prediction::Class { class, scores } => records(py, &Classification { label: *class, scores }),
        Prediction::Slots(slots) => {
            slots.iter().map(|slot| ranking(py, slot)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        other => Ok(ranking(py, other.ranking())?.into_any()),
    }
}

pub fn training<'py>(py: Python<'py>, training: &Training) -> PyResult<Bound<'py, PyAny>> {
    let summary = new_record(py)?;
    summary.set_item(intern!(py, "events"), training.pass_events())?;
    summary.set_item(intern!(py, "loss"), training.loss())?;
    summary.set_item(intern!(py, "passes"), training.passes)?;
    summary.set_item(intern!(py, "ignored"), training.input.passed_over)?;
    summary.set_item(intern!(py, "malformed"), training.input.malformed)?;
    summary.set_item(
        intern!(py, "first_malformed"),
        training.input.first_malformed.as_ref().map(ToString::to_string),
    )?;
    Ok(summary.into_any())
}

pub fn totals<'py>(py: Python<'py>, totals: &Totals) -> PyResult<Bound<'py, PyAny>> {
    #[derive(Serialize)]
    struct Summary {
        events: u64,
        weight: f64,
        loss: Option<f64>,
    }
    records(py, &Summary { events: totals.events, weight: totals.weight(), loss: totals.average_loss() })
}

pub fn contributions<'py>(py: Python<'py>, contributions: &[Contribution]) -> PyResult<Bound<'py, PyAny>> {
    let list = records(py, &contributions)?;
    for (position, contribution) in contributions.iter().enumerate() {
        list.get_item(position)?.set_item("effect", contribution.effect())?;
    }
    Ok(list)
}

/// A value as its JSON would be, with a record for each object.
pub fn records<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    with_records(pythonize(py, value)?)
}

/// An empty `Record`, which is a dict whose keys are also attributes.
pub fn new_record(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    static RECORD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(RECORD.import(py, "leveret._records", "Record")?.call0()?.cast_into()?)
}

fn with_records(value: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    if let Ok(fields) = value.cast::<PyDict>() {
        let record = new_record(value.py())?;
        fields.iter().try_for_each(|(key, field)| record.set_item(key, with_records(field)?))?;
        return Ok(record.into_any());
    }
    match value.cast::<PyList>() {
        Ok(items) => {
            items.iter().map(with_records).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(value.py())
        }
        Err(_) => Ok(value),
    }
}
