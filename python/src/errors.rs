//! The engine's errors as the exceptions of `leveret/_errors.py`, and its warnings as Python's.

use leveret::{Error, Fault};
use pyo3::prelude::*;

/// Converts the engine's results.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception_of(&error.into()))
    }
}

#[cold]
fn exception_of(error: &Error) -> PyErr {
    let mut cause = error;
    while let Error::Content { error, .. } = cause {
        cause = error;
    }
    let line = match cause {
        Error::Input { fault: Fault::InRequest { .. }, .. } => None,
        Error::Input { line: line @ 1.., .. } => Some(*line),
        _ => None,
    };
    let errno = match cause {
        Error::Io { error, .. } | Error::Log(error) | Error::System(error) => error.raw_os_error(),
        _ => None,
    };
    exception(error.code(), &error.to_string(), line, errno)
}

/// The error for an argument that is malformed.
pub fn invalid_input(message: &str) -> PyErr {
    exception("invalid_input", message, None, None)
}

pub fn invalid_options(message: &str) -> PyErr {
    exception("invalid_options", message, None, None)
}

pub fn unavailable(message: &str) -> PyErr {
    exception("unavailable", message, None, None)
}

/// The error for an argument of the wrong type.
pub fn wrong_type(expected: &str, value: &Bound<PyAny>) -> PyErr {
    invalid_input(&format!("expected {expected}, not {}", type_name(value)))
}

pub fn type_name(value: &Bound<PyAny>) -> String {
    value.get_type().name().map_or_else(|_| "this".into(), |name| name.to_string())
}

fn exception(code: &str, message: &str, line: Option<u64>, errno: Option<i32>) -> PyErr {
    Python::attach(|py| {
        let made = py
            .import("leveret._errors")
            .and_then(|errors| errors.call_method1("exception", (code, message, line, errno)));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

/// Gives each to Python's `warnings`.
pub fn warn(py: Python, warnings: impl IntoIterator<Item = impl ToString>) -> PyResult<()> {
    for warning in warnings {
        let category = py.import("leveret._errors")?.getattr("LeveretWarning")?;
        py.import("warnings")?.call_method1("warn", (warning.to_string(), category))?;
    }
    Ok(())
}
