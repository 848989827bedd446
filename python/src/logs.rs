//! A bandit's log in Python: a path, a text file or a function.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::PathBuf;

use leveret::Error;
use pyo3::intern;
use pyo3::prelude::*;

use crate::errors::{OrRaise, invalid_options};

/// An object of Python's that takes each line. The engine writes whole lines.
enum Sink {
    File(Py<PyAny>),
    Function(Py<PyAny>),
}

pub fn open(log: &Bound<PyAny>) -> PyResult<Box<dyn Write + Send>> {
    if let Ok(path) = log.extract::<PathBuf>() {
        return Ok(Box::new(
            OpenOptions::new().append(true).create(true).open(&path).map_err(Error::io(&path)).or_raise()?,
        ));
    }
    match log.clone().unbind() {
        file if log.hasattr("write")? => Ok(Box::new(Sink::File(file))),
        function if log.is_callable() => Ok(Box::new(Sink::Function(function))),
        _ => Err(invalid_options("a log is a path, a text file or a function")),
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = String::from_utf8_lossy(bytes);
        call(|py| match self {
            Self::File(file) => file.call_method1(py, intern!(py, "write"), (line,)),
            Self::Function(function) => function.call1(py, (line.trim_end(),)),
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let Self::File(file) = self else { return Ok(()) };
        call(|py| file.call_method0(py, "flush"))
    }
}

fn call(work: impl FnOnce(Python) -> PyResult<Py<PyAny>>) -> io::Result<()> {
    let called =
        Python::try_attach(|py| work(py).map(drop).map_err(|error| io::Error::other(error.to_string())));
    called.unwrap_or_else(|| Err(io::Error::other("Python is shutting down")))
}
