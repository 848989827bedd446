//! `evaluate`, and its findings.

use std::path::PathBuf;

use leveret::eval::{self, Candidate, Settings, Target};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};

use crate::data::{Data, names_of};
use crate::errors::OrRaise;
use crate::frame::Frame;
use crate::interrupt::interruptible;
use crate::learner::model_bytes;
use crate::results::records;

#[pyclass(module = "leveret", frozen, extends = Frame)]
pub struct Findings {
    findings: eval::Findings,
    /// What the report calls the log.
    log: String,
}

#[pyfunction]
#[pyo3(signature = (
    table, model = None, by = None, *, flags = "", target_probability = None, target_action = None, explore_eval = false,
    complete_log = false, explain = false, **columns
))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn evaluate<'py>(
    table: &Bound<'py, PyAny>,
    model: Option<&Bound<PyAny>>,
    by: Option<&Bound<PyAny>>,
    flags: &str,
    target_probability: Option<&Bound<PyAny>>,
    target_action: Option<&Bound<PyAny>>,
    explore_eval: bool,
    complete_log: bool,
    explain: bool,
    columns: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, Findings>> {
    let py = table.py();
    let mut settings = Settings::from(flags.parse::<leveret::Config>().or_raise()?);
    let candidates = model.map_or(Ok(Vec::new()), |model| candidates_of(model, flags))?;
    let data = Data::new(table, columns)?;
    settings.actions = data.actions;
    settings.by = names_of(by)?;
    settings.targets.extend(names_of(target_probability)?.into_iter().map(Target::Probability));
    settings.targets.extend(names_of(target_action)?.into_iter().map(Target::Action));
    settings.explores = explore_eval;
    settings.complete_log = complete_log;
    settings.explains = explain;
    let findings =
        interruptible(py, |is_stopped| eval::evaluate_data(data.source, candidates, &settings, is_stopped))?
            .or_raise()?;
    let log =
        table.extract::<PathBuf>().map_or_else(|_| "the table".into(), |path| path.display().to_string());
    let policies = Frame(eval::policy_table(&findings).or_raise()?);
    Bound::new(py, PyClassInitializer::from(policies).add_subclass(Findings { findings, log }))
}

/// One model, a list of them, or a dict of them by name.
fn candidates_of(models: &Bound<PyAny>, flags: &str) -> PyResult<Vec<Candidate>> {
    if let Ok(by_name) = models.cast::<PyDict>() {
        return by_name
            .iter()
            .map(|(name, model)| candidate(&model, Some(name.to_string()), "", flags))
            .collect();
    }
    if !models.is_instance_of::<PyList>() && !models.is_instance_of::<PyTuple>() {
        return Ok(vec![candidate(models, None, "model", flags)?]);
    }
    (1..)
        .zip(models.try_iter()?)
        .map(|(number, model)| candidate(&model?, None, &format!("model {number}"), flags))
        .collect()
}

/// Without a `name`, flags and paths stand for themselves, and any other model has the `usual_name`.
fn candidate(
    model: &Bound<PyAny>,
    name: Option<String>,
    usual_name: &str,
    flags: &str,
) -> PyResult<Candidate> {
    let is_spelled = model.extract::<PathBuf>().is_ok() && !model.is_instance_of::<PyBytes>();
    let name = name.unwrap_or_else(|| if is_spelled { model.to_string() } else { usual_name.into() });
    if model.is_instance_of::<PyString>() && model.to_string().trim_start().starts_with('-') {
        return Ok(Candidate::progressive_with(&name, model.to_string().parse().or_raise()?));
    }
    let file = model_bytes(model)?;
    let learner =
        model.py().detach(|| leveret::Learner::load_with(&file, &format!("-t {flags}"))).or_raise()?;
    Ok(Candidate::trained(&name, learner))
}

#[pymethods]
impl Findings {
    #[getter]
    fn policies<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        records(py, &self.findings.policies)
    }

    /// That of the best candidate, or of the first if none can be ranked.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let best = self.findings.candidates().min_by_key(|policy| policy.rank.unwrap_or(u32::MAX));
        records(py, &best.and_then(|policy| policy.verdict))
    }

    #[getter]
    fn segments(&self) -> PyResult<Frame> {
        eval::segment_table(&self.findings).map(Frame).or_raise()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.findings.warnings.clone()
    }

    #[getter]
    fn events(&self) -> u64 {
        self.findings.events
    }

    #[getter]
    fn best(&self) -> Option<&str> {
        self.findings.best.as_deref()
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        records(py, &self.findings)
    }

    fn to_html(&self) -> String {
        eval::report(&self.findings, &self.log)
    }

    fn __repr__(&self) -> String {
        eval::summary(&self.findings).trim_end().into()
    }

    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        py.import("leveret._display")?.call_method1("framed", (self.to_html(),))?.extract()
    }
}
