//! `Bandit`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use leveret::engine::{Offer, Tape};
use leveret::{BanditBuilder, Error};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyString, PyTuple, PyType};
use pythonize::pythonize;

use crate::bandit_options::builder;
use crate::decision::Decision;
use crate::errors::{OrRaise, invalid_input, unavailable, wrong_type};
use crate::learner::model_bytes;
use crate::results;
use crate::values::{record_actions, record_context, tuple_of};

/// A request's tape starts with room for this many bytes, which saves growing it several times.
const REQUEST_BYTES: usize = 4096;

/// The number of forks between the first process and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);

#[pyclass(module = "leveret", frozen, weakref)]
pub struct Bandit {
    /// It is absent only while the bandit is dropped.
    bandit: Option<Box<leveret::Bandit>>,
    /// [`FORKS`] when it was made.
    forks: u32,
    options: Py<PyDict>,
    /// The URL and the key of its server, if it has one.
    server: Option<(String, Option<String>)>,
}

#[pyclass(module = "leveret", frozen, generic)]
pub struct Catalogue {
    actions: Py<PyTuple>,
    recorded: Tape,
}

pub fn note_fork() {
    FORKS.fetch_add(1, Relaxed);
}

#[pymethods]
impl Bandit {
    #[new]
    #[pyo3(signature = (flags = None, **options))]
    fn new(py: Python, flags: Option<&str>, options: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        let options = options.map_or_else(|| Ok(PyDict::new(py)), Bound::copy)?;
        options.set_item("flags", flags)?;
        Self::start(py, Some(&options), None, BanditBuilder::build)
    }

    #[classmethod]
    #[pyo3(signature = (flags = None, **options))]
    fn create(
        class: &Bound<PyType>,
        flags: Option<&str>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Py<Self>> {
        Self::new(class.py(), flags, options)
    }

    #[classmethod]
    #[pyo3(signature = (model, **options))]
    fn load(_: &Bound<PyType>, model: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        let file = model_bytes(model)?;
        Self::start(model.py(), options, None, |builder| builder.load(&file))
    }

    #[classmethod]
    #[pyo3(signature = (path, **options))]
    fn open(class: &Bound<PyType>, path: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        Self::start(class.py(), options, None, |builder| builder.open(path))
    }

    #[classmethod]
    #[pyo3(signature = (url, key = None, **options))]
    fn connect(
        class: &Bound<PyType>,
        url: &str,
        key: Option<&str>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Py<Self>> {
        Self::start(class.py(), options, Some((url.into(), key.map(Into::into))), |builder| {
            builder.connect(url, key)
        })
    }

    #[staticmethod]
    fn prepare(actions: &Bound<PyAny>) -> PyResult<Catalogue> {
        let actions = tuple_of(actions)?;
        let mut recorded = Tape::default();
        record_actions(&actions, &mut recorded)?;
        Ok(Catalogue { actions: actions.unbind(), recorded })
    }

    #[pyo3(signature = (context = None, actions = None, *, id = None, subject = None, count = 1, deferred = false))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn choose(
        &self,
        py: Python,
        context: Option<&Bound<PyAny>>,
        actions: Option<&Bound<PyAny>>,
        id: Option<&Bound<PyAny>>,
        subject: Option<&Bound<PyAny>>,
        count: usize,
        deferred: bool,
    ) -> PyResult<Decision> {
        let (request, actions) = request_of(context, actions)?;
        let own_id = id.map(text_of_id).transpose()?;
        let subject = subject.map(text_of_id).transpose()?;
        let mut offer = Offer::from(request);
        offer.id = own_id.as_ref().map(|id| id.to_str()).transpose()?;
        offer.subject = subject.as_ref().map(|subject| subject.to_str()).transpose()?;
        offer.count = count;
        offer.is_deferred = deferred;
        let chosen = self.call(py, |bandit| bandit.choose_recorded(offer))?;
        let id = own_id.unwrap_or_else(|| PyString::new(py, &chosen.id.spell()));
        Ok(Decision { id: id.unbind(), chosen, actions })
    }

    #[pyo3(signature = (id, reward, *, slot = 0))]
    fn reward<'py>(&self, id: &Bound<'py, PyAny>, reward: f32, slot: usize) -> PyResult<Bound<'py, PyAny>> {
        let text = text_of_id(id)?;
        let text = text.to_str()?;
        Ok(pythonize(id.py(), &self.call(id.py(), |bandit| bandit.reward_slot(text, slot, reward))?)?)
    }

    fn activate<'py>(&self, id: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let text = text_of_id(id)?.to_string();
        Ok(pythonize(id.py(), &self.call(id.py(), |bandit| bandit.activate(&text))?)?)
    }

    #[pyo3(signature = (context = None, actions = None))]
    fn estimate<'py>(
        &self,
        py: Python<'py>,
        context: Option<&Bound<PyAny>>,
        actions: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (request, _) = request_of(context, actions)?;
        results::records(py, &self.call(py, |bandit| bandit.estimate_recorded(&request))?)
    }

    #[pyo3(signature = (context = None, actions = None, index = 0))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        context: Option<&Bound<PyAny>>,
        actions: Option<&Bound<PyAny>>,
        index: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (request, _) = request_of(context, actions)?;
        results::contributions(py, &self.call(py, |bandit| bandit.explain_recorded(&request, index))?)
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        results::records(py, &self.call(py, |bandit| Ok(bandit.report()))?)
    }

    fn warnings(&self, py: Python) -> PyResult<Vec<String>> {
        self.call(py, |bandit| Ok(bandit.warnings().iter().map(ToString::to_string).collect()))
    }

    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        results::records(py, &self.call(py, |bandit| Ok(bandit.counts()))?)
    }

    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        results::totals(py, &self.call(py, |bandit| Ok(bandit.totals()))?)
    }

    fn expire(&self, py: Python) -> PyResult<()> {
        self.call(py, leveret::Bandit::expire)
    }

    fn finish(&self, py: Python) -> PyResult<()> {
        self.call(py, leveret::Bandit::finish)
    }

    fn sync(&self, py: Python) -> PyResult<()> {
        self.call(py, leveret::Bandit::sync)
    }

    pub fn save(&self, py: Python) -> PyResult<Vec<u8>> {
        self.call(py, |bandit| Ok(bandit.save()))
    }

    fn save_to(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.call(py, |bandit| bandit.save_to(path))
    }

    fn checkpoint(&self, py: Python) -> PyResult<Vec<u8>> {
        self.call(py, leveret::Bandit::checkpoint)
    }

    fn checkpoint_to(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.call(py, |bandit| bandit.checkpoint_to(path))
    }

    fn swap(&self, model: &Bound<PyAny>) -> PyResult<()> {
        let file = model_bytes(model)?;
        self.call(model.py(), |bandit| bandit.swap(&file))
    }

    fn rebase(&self, model: &Bound<PyAny>) -> PyResult<()> {
        let file = model_bytes(model)?;
        self.call(model.py(), |bandit| bandit.rebase(&file))
    }

    /// A copy has the checkpoint or the server, and every option but the seed.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let py = this.py();
        let options = this.get().options.bind(py).copy()?;
        options.set_item("seed", py.None())?;
        let (maker, arguments) = match &this.get().server {
            Some(server) => ("connect", server.into_pyobject(py)?),
            None => ("load", (PyBytes::new(py, &this.get().checkpoint(py)?),).into_pyobject(py)?),
        };
        let partial = py.import("functools")?.getattr("partial")?;
        Ok((partial.call((this.get_type().getattr(maker)?,), Some(&options))?, arguments))
    }

    fn __repr__(&self) -> String {
        self.bandit
            .iter()
            .filter(|_| !self.is_forked())
            .map(|bandit| format!("{bandit:?}"))
            .next()
            .unwrap_or_else(|| "Bandit()".into())
    }
}

impl Bandit {
    fn start(
        py: Python,
        options: Option<&Bound<PyDict>>,
        server: Option<(String, Option<String>)>,
        make: impl FnOnce(BanditBuilder) -> Result<leveret::Bandit, Error> + Send,
    ) -> PyResult<Py<Self>> {
        let options = options.cloned().unwrap_or_else(|| PyDict::new(py));
        let builder = builder(&options)?;
        let bandit = py.detach(|| make(builder)).or_raise()?;
        let bandit = Py::new(
            py,
            Self {
                bandit: Some(Box::new(bandit)),
                forks: FORKS.load(Relaxed),
                options: options.unbind(),
                server,
            },
        )?;
        py.import("leveret._lifetime")?.call_method1("watch", (&bandit,))?;
        Ok(bandit)
    }

    /// Makes a call without the GIL, which the bandit's own thread may need for a log or a clock.
    #[inline]
    fn call<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&leveret::Bandit) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.bandit.as_ref().filter(|_| !self.is_forked()) {
            Some(bandit) => py.detach(|| work(bandit)).or_raise(),
            None => Err(unavailable(
                "this Bandit was made before the process was forked, and its copies would repeat each other's draws and ids; \
                 make one in each process, and to have them learn together, give them a `store` or use `Bandit.connect`",
            )),
        }
    }

    fn is_forked(&self) -> bool {
        self.forks != FORKS.load(Relaxed)
    }
}

impl Drop for Bandit {
    fn drop(&mut self) {
        let mut bandit = self.bandit.take();
        // A fork has not copied its threads, and its logs and its store are the parent's.
        if self.is_forked() {
            return std::mem::forget(bandit);
        }
        Python::try_attach(|py| py.detach(|| drop(bandit.take())));
    }
}

#[pymethods]
impl Catalogue {
    fn __len__(&self, py: Python) -> usize {
        self.actions.bind(py).len()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Py<PyTuple>,))> {
        Ok((py.get_type::<Bandit>().getattr("prepare")?, (self.actions.clone_ref(py),)))
    }
}

/// The tape of a context and its actions, and the actions themselves.
fn request_of(
    context: Option<&Bound<PyAny>>,
    actions: Option<&Bound<PyAny>>,
) -> PyResult<(Tape, Py<PyTuple>)> {
    let actions =
        actions.ok_or_else(|| invalid_input("`actions` must be given, after the context or by name"))?;
    let mut request = Tape::default();
    request.bytes.reserve(REQUEST_BYTES);
    record_context(context, &mut request)?;
    let actions = if let Ok(catalogue) = actions.cast_exact::<Catalogue>() {
        request.bytes.extend_from_slice(&catalogue.get().recorded.bytes);
        catalogue.get().actions.clone_ref(actions.py())
    } else {
        let actions = tuple_of(actions)?;
        record_actions(&actions, &mut request)?;
        actions.unbind()
    };
    // A pending decision keeps it.
    request.bytes.shrink_to_fit();
    Ok((request, actions))
}

/// A decision's id or a subject, which is a string, a whole number or a UUID.
fn text_of_id<'py>(id: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
    if let Ok(text) = id.cast::<PyString>() {
        return Ok(text.clone());
    }
    let is_id = id.is_exact_instance_of::<PyInt>()
        || id.hasattr("__index__")?
        || id.is_instance(&id.py().import("uuid")?.getattr("UUID")?)?;
    if is_id { id.str() } else { Err(wrong_type("a string or a whole number as an id", id)) }
}
