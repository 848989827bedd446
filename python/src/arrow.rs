//! Arrow's C stream interface, by which tables pass between libraries without a copy.

#![allow(unsafe_code, reason = "a capsule holds a raw pointer")]

use std::ffi::CStr;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::{RecordBatch, RecordBatchIterator};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::errors::{invalid_input, type_name};

pub const STREAM_METHOD: &str = "__arrow_c_stream__";
const CAPSULE_NAME: &CStr = c"arrow_array_stream";

/// The record batches of an object that has [`STREAM_METHOD`].
pub fn import(table: &Bound<PyAny>) -> PyResult<RecordBatchStreamReader> {
    let capsule = table.call_method0(STREAM_METHOD)?.cast_into::<PyCapsule>()?;
    let pointer = capsule.pointer_checked(Some(CAPSULE_NAME))?;
    // SAFETY: By Arrow's protocol, a capsule of this name points to an initialized stream, which nothing else uses. This
    // moves the stream out and leaves a released one, so the capsule's destructor frees nothing twice.
    let stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.as_ptr().cast()) };
    RecordBatchStreamReader::try_new(stream)
        .map_err(|error| invalid_input(&format!("this {} is no table: {error}", type_name(table))))
}

/// What [`STREAM_METHOD`] returns.
pub fn export<'py>(py: Python<'py>, table: &RecordBatch) -> PyResult<Bound<'py, PyCapsule>> {
    let batches = RecordBatchIterator::new([Ok(table.clone())], table.schema());
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), CAPSULE_NAME)
}
