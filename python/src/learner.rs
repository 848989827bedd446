//! `Learner`, and `fit`.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use leveret::data::Role;
use leveret::files::Output;
use leveret::replicas::Replicas;
use leveret::{Error, FitOptions, ModelFormat, Outcome, Training};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};
use pythonize::pythonize;

use crate::bandit::Bandit;
use crate::data::{Data, action_table, is_table};
use crate::errors::{OrRaise, invalid_input, invalid_options, warn, wrong_type};
use crate::frame::Frame;
use crate::interrupt::interruptible;
use crate::results;
use crate::values::OwnedInput;

/// Learning more bytes than this may take long enough for someone to press Ctrl-C.
const LONG_INPUT: usize = 1 << 18;

/// Its lock is taken only without the GIL, since a table that is being learned may need that.
#[pyclass(module = "leveret", frozen)]
pub struct Learner(RwLock<leveret::Learner>);

#[pyclass(module = "leveret", frozen)]
pub struct Actions(leveret::Actions);

#[pyfunction]
#[pyo3(signature = (table, *, flags = None, replicas = None, **columns))]
pub fn fit(
    table: &Bound<PyAny>,
    flags: Option<&str>,
    replicas: Option<NonZeroUsize>,
    columns: Option<&Bound<PyDict>>,
) -> PyResult<Learner> {
    let data = Data::new(table, columns)?;
    let is_supervised = data.column_of(Role::Label).is_some() && data.column_of(Role::Group).is_none();
    let learner = Learner::new(table.py(), flags.unwrap_or(if is_supervised { "" } else { "--auto" }))?;
    learner.fit_data(table.py(), data, replicas)?;
    Ok(learner)
}

#[pymethods]
impl Learner {
    #[new]
    #[pyo3(signature = (flags = ""))]
    fn new(py: Python, flags: &str) -> PyResult<Self> {
        py.detach(|| leveret::Learner::new(flags)).map(Self::from).or_raise()
    }

    #[classmethod]
    #[pyo3(signature = (flags = ""))]
    fn create(class: &Bound<PyType>, flags: &str) -> PyResult<Self> {
        Self::new(class.py(), flags)
    }

    #[classmethod]
    #[pyo3(signature = (model, flags = ""))]
    fn load(_: &Bound<PyType>, model: &Bound<PyAny>, flags: &str) -> PyResult<Self> {
        let file = model_bytes(model)?;
        model.py().detach(|| leveret::Learner::load_with(&file, flags)).map(Self::from).or_raise()
    }

    #[classmethod]
    #[pyo3(signature = (path, flags = ""))]
    fn open(class: &Bound<PyType>, path: PathBuf, flags: &str) -> PyResult<Self> {
        class.py().detach(|| leveret::Learner::open_with(path, &flags.parse()?)).map(Self::from).or_raise()
    }

    fn learn<'py>(&self, events: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        results::training(events.py(), &self.learn_events(events)?)
    }

    #[pyo3(signature = (table, *, replicas = None, **columns))]
    fn fit<'py>(
        &self,
        table: &Bound<'py, PyAny>,
        replicas: Option<NonZeroUsize>,
        columns: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        results::training(table.py(), &self.fit_data(table.py(), Data::new(table, columns)?, replicas)?)
    }

    #[pyo3(signature = (event, *, top = Some(1), **columns))]
    fn predict<'py>(
        &self,
        event: &Bound<'py, PyAny>,
        top: Option<usize>,
        columns: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = event.py();
        let is_plain = event.is_instance_of::<PyString>()
            || event.is_instance_of::<PyDict>()
            || event.is_instance_of::<PyList>();
        if !is_plain && (is_table(event)? || event.hasattr("__fspath__")?) {
            return Ok(
                Bound::new(py, self.predict_table(event, top.unwrap_or(usize::MAX), columns)?)?.into_any()
            );
        }
        if top != Some(1) || columns.is_some() {
            return Err(invalid_options(
                "keywords are for a table or a `pathlib.Path`, and not for one event",
            ));
        }
        let input = OwnedInput::new(event, "event")?;
        results::prediction(py, &self.ask(py, |learner| learner.predict_input(input.as_input()))?)
    }

    fn prepare(&self, actions: &Bound<PyAny>) -> PyResult<Actions> {
        let input = OwnedInput::new(actions, "actions")?;
        self.ask(actions.py(), |learner| learner.prepare_input(input.as_input())).map(Actions)
    }

    fn rank<'py>(&self, context: &Bound<'py, PyAny>, actions: &Actions) -> PyResult<Bound<'py, PyAny>> {
        let input = OwnedInput::new(context, "context")?;
        results::prediction(
            context.py(),
            &self.ask(context.py(), |learner| learner.rank_input(input.as_input(), &actions.0))?,
        )
    }

    #[pyo3(signature = (context, actions, *, action, cost, probability))]
    fn learn_outcome(
        &self,
        context: &Bound<PyAny>,
        actions: &Actions,
        action: u32,
        cost: f32,
        probability: f32,
    ) -> PyResult<()> {
        let input = OwnedInput::new(context, "context")?;
        let outcome = Outcome { action, cost, probability };
        context
            .py()
            .detach(|| self.write().learn_outcome_input(input.as_input(), &actions.0, outcome))
            .or_raise()
    }

    #[pyo3(signature = (event, choice = 0))]
    fn explain<'py>(&self, event: &Bound<'py, PyAny>, choice: u32) -> PyResult<Bound<'py, PyAny>> {
        let input = OwnedInput::new(event, "event")?;
        results::contributions(
            event.py(),
            &self.ask(event.py(), |learner| learner.explain_input(input.as_input(), choice))?,
        )
    }

    #[pyo3(signature = (table, key = None))]
    fn set_actions(&self, table: &Bound<PyAny>, key: Option<&str>) -> PyResult<()> {
        let actions = action_table(table)?;
        table.py().detach(|| self.write().set_actions_from(&*actions, key)).or_raise()
    }

    #[pyo3(signature = (*, format = "lvr"))]
    fn save(&self, py: Python, format: &str) -> PyResult<Vec<u8>> {
        match format {
            "lvr" => self.ask(py, |learner| Ok(learner.save())),
            "vw" => self.ask(py, |learner| learner.save_as(ModelFormat::VowpalWabbit)),
            _ => Err(invalid_options("`format` is `lvr` or `vw`; to write a file, call `save_to`")),
        }
    }

    fn save_to(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.ask(py, |learner| learner.save_to(path))
    }

    fn reseed(&self, py: Python, seed: u64) {
        py.detach(|| self.write().reseed(seed));
    }

    fn warnings(&self, py: Python) -> PyResult<Vec<String>> {
        self.ask(py, |learner| Ok(learner.warnings().iter().map(ToString::to_string).collect()))
    }

    #[getter]
    fn flags(&self, py: Python) -> PyResult<String> {
        self.ask(py, |learner| Ok(learner.config().to_string()))
    }

    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        results::totals(py, &self.ask(py, |learner| Ok(*learner.totals()))?)
    }

    #[getter]
    fn action_names(&self, py: Python) -> PyResult<Vec<String>> {
        self.ask(py, |learner| Ok(learner.action_names().into_iter().map(String::from).collect()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let state =
            this.get().ask(this.py(), |learner| Ok((learner.save(), learner.config().to_string())))?;
        (this.get_type().getattr("load")?, state).into_pyobject(this.py())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Learner({:?})", self.flags(py)?))
    }

    // The rest is for `leveret/pyvw.py`.

    fn _vw_learn(&self, event: &Bound<PyAny>) -> PyResult<()> {
        self.learn_events(event).map(drop)
    }

    fn _vw_predict<'py>(&self, event: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let input = OwnedInput::new(event, "example")?;
        let prediction = self.ask(event.py(), |learner| {
            Ok(learner.engine().vw_prediction(&learner.predict_input(input.as_input())?))
        })?;
        Ok(pythonize(event.py(), &prediction)?)
    }

    fn _vw_features(&self, py: Python, text: &str) -> PyResult<Vec<(u32, f32)>> {
        self.ask(py, |learner| learner.engine().features_of(text.as_bytes()))
    }

    fn _vw_hash_namespace(&self, py: Python, name: &str) -> PyResult<u32> {
        self.ask(py, |learner| Ok(learner.engine().hash_namespace(name)))
    }

    fn _vw_hash_feature(&self, py: Python, name: &str, namespace: u32) -> PyResult<u32> {
        self.ask(py, |learner| Ok(learner.engine().hash_feature(name, namespace)))
    }

    fn _vw_weight(&self, py: Python, index: u32) -> PyResult<f32> {
        self.ask(py, |learner| learner.engine().weight_at(index))
    }

    fn _vw_sum_of_losses(&self, py: Python) -> PyResult<f64> {
        self.ask(py, |learner| Ok(learner.totals().loss))
    }

    fn _vw_save_readable(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.ask(py, |learner| {
            let mut output = Output::create_text(&path)?;
            learner.write_readable_model(None, &mut output)?;
            output.commit()
        })
    }
}

impl Learner {
    fn learn_events(&self, events: &Bound<PyAny>) -> PyResult<Training> {
        let py = events.py();
        let input = OwnedInput::new(events, "events")?;
        let short_run = py.detach(|| {
            let mut learner = self.write();
            let is_short = input.bytes() < LONG_INPUT && learner.config().passes.unwrap_or(1) == 1;
            is_short.then(|| learner.learn_input(input.as_input(), &mut ()))
        });
        let training = match short_run {
            Some(training) => training,
            None => interruptible(py, |mut is_stopped| {
                self.write().learn_input(input.as_input(), &mut is_stopped)
            })?,
        };
        training.or_raise()
    }

    fn fit_data(&self, py: Python, data: Data, replicas: Option<NonZeroUsize>) -> PyResult<Training> {
        let (training, warnings) = interruptible(py, |mut is_stopped| {
            let options = match replicas {
                Some(count) => FitOptions::default().with_replicas(Replicas::new(count)),
                None => FitOptions::default(),
            };
            let mut learner = self.write();
            data.give_actions_to(&mut learner)?;
            Ok::<_, Error>((learner.fit(data.source, &options, &mut is_stopped)?, learner.warnings()))
        })?
        .or_raise()?;
        warn(py, warnings)?;
        let malformed = training.input.malformed;
        warn(
            py,
            training
                .input
                .first_malformed
                .iter()
                .map(|first| format!("malformed events skipped: {malformed}; the first is on {first}")),
        )?;
        Ok(training)
    }

    fn predict_table(
        &self,
        table: &Bound<PyAny>,
        top: usize,
        columns: Option<&Bound<PyDict>>,
    ) -> PyResult<Frame> {
        if top == 0 {
            return Err(invalid_input("`top` must be 1 or more, or None for every action"));
        }
        let data = Data::new(table, columns)?;
        let predictions = interruptible(table.py(), |is_stopped| {
            if data.actions.is_none() {
                return self.read().predict_all(data.source, top, is_stopped);
            }
            let mut copy = leveret::Learner::load_with(&self.read().save(), "-t")?;
            data.give_actions_to(&mut copy)?;
            copy.predict_all(data.source, top, is_stopped)
        })?
        .or_raise()?;
        warn(table.py(), &predictions.warnings)?;
        Ok(Frame(predictions.table))
    }

    #[inline]
    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl FnOnce(&leveret::Learner) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| question(&self.read())).or_raise()
    }

    fn read(&self) -> RwLockReadGuard<'_, leveret::Learner> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, leveret::Learner> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<leveret::Learner> for Learner {
    fn from(learner: leveret::Learner) -> Self {
        Self(learner.into())
    }
}

#[pymethods]
impl Actions {
    fn __len__(&self) -> usize {
        self.0.count()
    }
}

/// The file of a model that is given as its bytes, as a path, or as a `Learner` or a `Bandit`.
pub fn model_bytes(model: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    if let Ok(learner) = model.cast::<Learner>() {
        return learner.get().save(model.py(), "lvr");
    }
    if let Ok(bandit) = model.cast::<Bandit>() {
        return bandit.get().save(model.py());
    }
    if let Ok(bytes) = model.extract::<PyBackedBytes>() {
        return Ok(bytes.to_vec());
    }
    let path: PathBuf = model.extract().map_err(|_| wrong_type("a model, its bytes or its path", model))?;
    model.py().detach(|| fs::read(&path).map_err(Error::io(&path))).or_raise()
}
