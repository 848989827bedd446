//! Python's values on a tape, in the shape that their JSON would have.

use leveret::engine::limits::{MAX_EVENT_BYTES, MAX_NESTING};
use leveret::engine::{Input, Tape};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::errors::{invalid_input, type_name, wrong_type};

/// Events or rows, as the engine takes them.
pub enum OwnedInput {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    Lines(String),
    Values(Tape),
}

/// Why a value cannot be recorded.
pub enum Refusal {
    /// The keys and positions that lead to the value, the innermost first, and what is wrong with it.
    Value { place: Vec<String>, cause: String },
    /// The caller's own code has raised this.
    Raised(PyErr),
}

impl OwnedInput {
    /// Takes text, a list of its lines, an object, or a list of objects.
    pub fn new(value: &Bound<PyAny>, name: &str) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            return Ok(Self::Text(value.extract()?));
        }
        if !value.is_instance_of::<PyDict>()
            && let Ok(bytes) = value.extract()
        {
            return Ok(Self::Bytes(bytes));
        }
        let mut tape = Tape::default();
        if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
            record(value, 0, &mut tape).map_err(|refusal| refusal.at(name))?;
        } else if value.get_item(0).is_ok_and(|first| first.is_instance_of::<PyString>()) {
            return join_lines(value).map(Self::Lines);
        } else {
            for (position, item) in value.try_iter()?.enumerate() {
                value.py().check_signals()?;
                record(&item?, 0, &mut tape).map_err(|refusal| refusal.in_item(position).at(name))?;
            }
        }
        Ok(Self::Values(tape))
    }

    pub fn as_input(&self) -> Input<'_> {
        match self {
            Self::Text(text) => Input::Text(text.as_bytes()),
            Self::Bytes(bytes) => Input::Text(bytes),
            Self::Lines(text) => Input::Text(text.as_bytes()),
            Self::Values(tape) => Input::Values(tape),
        }
    }

    pub fn bytes(&self) -> usize {
        match self.as_input() {
            Input::Text(text) => text.len(),
            Input::Values(tape) => tape.bytes.len(),
        }
    }
}

fn join_lines(lines: &Bound<PyAny>) -> PyResult<String> {
    /// Most events fit in this, and then need no second allocation.
    const USUAL_BYTES: usize = 4096;
    let mut text = String::with_capacity(USUAL_BYTES);
    for line in lines.try_iter()? {
        let line = line?;
        let line = line
            .cast::<PyString>()
            .map_err(|_| wrong_type("a line, as the first item is", &line))?
            .to_str()?;
        // A line from a file has its line break, and a second one would end the event.
        text.push_str(line.strip_suffix('\n').unwrap_or(line));
        text.push('\n');
    }
    Ok(text)
}

/// Appends a bandit's context. None is an empty one.
pub fn record_context(context: Option<&Bound<PyAny>>, tape: &mut Tape) -> PyResult<()> {
    let start = tape.bytes.len();
    match context {
        Some(context) => record(context, 0, tape).map_err(|refusal| refusal.at("context"))?,
        None => tape.bytes.extend([Tape::OBJECT, Tape::END]),
    }
    wrap_bare_array(start, "context", tape);
    Ok(())
}

/// Appends a bandit's actions.
pub fn record_actions(actions: &Bound<PyTuple>, tape: &mut Tape) -> PyResult<()> {
    tape.bytes.push(Tape::ARRAY);
    for (position, action) in actions.iter_borrowed().enumerate() {
        let start = tape.bytes.len();
        record(&action, 1, tape).map_err(|refusal| refusal.in_item(position).at("actions"))?;
        tape.wrap_bare_id(start);
        wrap_bare_array(start, "action", tape);
    }
    tape.bytes.push(Tape::END);
    Ok(())
}

/// Makes `{key: it}` of the last value, which begins at `start`, if that is an array such as an embedding.
fn wrap_bare_array(start: usize, key: &str, tape: &mut Tape) {
    if tape.bytes[start] == Tape::ARRAY {
        let array = tape.bytes.split_off(start);
        tape.bytes.push(Tape::OBJECT);
        tape.push_text(key);
        tape.bytes.extend(array);
        tape.bytes.push(Tape::END);
    }
}

/// Appends a value that is inside `depth` objects and arrays.
#[inline]
fn record(value: &Bound<PyAny>, depth: usize, tape: &mut Tape) -> Result<(), Refusal> {
    if let Ok(text) = value.cast_exact::<PyString>() {
        tape.push_text(text.to_str().map_err(|_| Refusal::because("is not valid Unicode"))?);
    } else if let Ok(number) = value.cast_exact::<PyFloat>() {
        tape.push_number(number.value());
    } else if value.is_exact_instance_of::<PyInt>() {
        match value.extract::<i64>().map(i128::from).or_else(|_| value.extract()) {
            Ok(number) => tape.push_integer(number),
            // As a string, it is read as the whole number that it spells.
            Err(_) => tape.push_text(value.str()?.to_str()?),
        }
    } else if let Ok(flag) = value.cast_exact::<PyBool>() {
        tape.bytes.push(if flag.is_true() { Tape::TRUE } else { Tape::FALSE });
    } else if value.is_none() {
        tape.bytes.push(Tape::NULL);
    } else {
        return record_container(value, depth, tape);
    }
    Ok(())
}

fn record_container(value: &Bound<PyAny>, depth: usize, tape: &mut Tape) -> Result<(), Refusal> {
    if depth > MAX_NESTING {
        return Err(Refusal::because(&format!("is nested more than {MAX_NESTING} deep, or holds itself")));
    }
    if tape.bytes.len() > MAX_EVENT_BYTES {
        return Err(Refusal::because(&format!("is past the {MAX_EVENT_BYTES} bytes that one call can take")));
    }
    if let Ok(fields) = value.cast_exact::<PyDict>() {
        tape.bytes.push(Tape::OBJECT);
        let length = fields.len();
        for (key, field) in fields {
            record_key(&key, tape)?;
            record(&field, depth + 1, tape).map_err(|refusal| refusal.in_field(&key))?;
            // Converting a field may have run the caller's code.
            if fields.len() != length {
                return Err(Refusal::because("has changed while it was read"));
            }
        }
    } else if let Ok(items) = value.cast_exact::<PyList>() {
        tape.bytes.push(Tape::ARRAY);
        for (position, item) in items.iter().enumerate() {
            record(&item, depth + 1, tape).map_err(|refusal| refusal.in_item(position))?;
        }
    } else {
        return record_plain_form(value, depth, tape);
    }
    tape.bytes.push(Tape::END);
    Ok(())
}

#[inline]
fn record_key(key: &Bound<PyAny>, tape: &mut Tape) -> Result<(), Refusal> {
    if let Ok(text) = key.cast::<PyString>() {
        tape.push_text(text.to_str().map_err(|_| Refusal::because("has a key that is not valid Unicode"))?);
        return Ok(());
    }
    // A sparse vector is often a dict from index to value.
    let index = key
        .extract::<i128>()
        .map_err(|_| Refusal::because("has a key that is neither a string nor a whole number"))?;
    tape.push_text(index.to_string());
    Ok(())
}

/// Appends what `leveret/_values.py` makes of a value of any other type.
#[inline(never)]
fn record_plain_form(value: &Bound<PyAny>, depth: usize, tape: &mut Tape) -> Result<(), Refusal> {
    static PLAIN_FORM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = value.py();
    let plain = PLAIN_FORM.import(py, "leveret._values", "plain_form")?.call1((value,))?;
    if plain.is(py.NotImplemented()) {
        return Err(Refusal::because(&format!("is of the type {}, which is no feature", type_name(value))));
    }
    record(&plain, depth, tape)
}

/// Any sequence of actions as a tuple, which the caller cannot change while a decision refers to it.
pub fn tuple_of<'py>(actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    if let Ok(list) = actions.cast::<PyList>() {
        return Ok(list.to_tuple());
    }
    let is_table = actions.hasattr(intern!(actions.py(), "columns"))?;
    let is_sequence =
        !actions.is_instance_of::<PyString>() && !actions.is_instance_of::<PyDict>() && !is_table;
    let items = actions
        .try_iter()
        .ok()
        .filter(|_| is_sequence)
        .ok_or_else(|| wrong_type("a list of actions", actions))?;
    PyTuple::new(actions.py(), items.collect::<PyResult<Vec<_>>>()?)
}

impl Refusal {
    #[cold]
    fn because(cause: &str) -> Self {
        Self::Value { place: Vec::new(), cause: cause.into() }
    }

    #[cold]
    fn in_field(self, key: &Bound<PyAny>) -> Self {
        self.inside(format!(".{key}"))
    }

    #[cold]
    fn in_item(self, position: usize) -> Self {
        self.inside(format!("[{position}]"))
    }

    fn inside(mut self, step: String) -> Self {
        if let Self::Value { place, .. } = &mut self {
            place.push(step);
        }
        self
    }

    /// The exception for a value of the argument called `name`.
    #[cold]
    fn at(self, name: &str) -> PyErr {
        match self {
            Self::Value { place, cause } => {
                invalid_input(&format!("`{name}{:.80}` {cause}", String::from_iter(place.into_iter().rev())))
            }
            Self::Raised(error) => error,
        }
    }
}

impl From<PyErr> for Refusal {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}
