//! A table of results.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type, Int64Type};
use arrow_array::{Array, RecordBatch};
use arrow_schema::DataType;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};

use crate::arrow;

/// The rows that are printed.
const SHOWN_ROWS: usize = 10;

#[pyclass(module = "leveret", frozen, subclass)]
pub struct Frame(pub RecordBatch);

#[pymethods]
impl Frame {
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The protocol lets a producer keep its own schema.
        _ = requested_schema;
        arrow::export(py, &self.0)
    }

    fn to_arrow<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("pyarrow")?.call_method1("table", (this,))
    }

    fn to_pandas<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::to_arrow(this)?.call_method0("to_pandas")
    }

    fn to_polars<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("polars")?.call_method1("DataFrame", (this,))
    }

    #[getter]
    fn columns(&self) -> Vec<&str> {
        self.0.schema_ref().fields().iter().map(|field| field.name().as_str()).collect()
    }

    fn __len__(&self) -> usize {
        self.0.num_rows()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, column: &str) -> PyResult<Bound<'py, PyAny>> {
        list_of(py, self.0.column_by_name(column).ok_or_else(|| PyKeyError::new_err(column.to_owned()))?)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.show(py, "as_text")
    }

    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        self.show(py, "as_html")
    }
}

impl Frame {
    /// Has a function of `leveret/_display.py` write the first rows.
    fn show(&self, py: Python, function: &str) -> PyResult<String> {
        let first = self.0.slice(0, self.__len__().min(SHOWN_ROWS));
        let columns = PyDict::new(py);
        for (name, column) in self.columns().into_iter().zip(first.columns()) {
            columns.set_item(name, list_of(py, column)?)?;
        }
        py.import("leveret._display")?.call_method1(function, (columns, self.__len__()))?.extract()
    }
}

/// A column of one of the types that results have.
fn list_of<'py>(py: Python<'py>, column: &dyn Array) -> PyResult<Bound<'py, PyAny>> {
    match column.data_type() {
        DataType::Int64 => Vec::from_iter(column.as_primitive::<Int64Type>()).into_bound_py_any(py),
        DataType::Float32 => Vec::from_iter(column.as_primitive::<Float32Type>()).into_bound_py_any(py),
        DataType::Float64 => Vec::from_iter(column.as_primitive::<Float64Type>()).into_bound_py_any(py),
        DataType::LargeUtf8 => Vec::from_iter(column.as_string::<i64>()).into_bound_py_any(py),
        _ => {
            let lists = column.as_list::<i64>().iter().flatten().map(|list| list_of(py, &list));
            lists.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}
