//! An error on its way to JavaScript.

use leveret_core::Error;
use wasm_bindgen::prelude::*;

/// Why a call failed. It is thrown as an `Error` with a `code`, and with a `line` if bad input has one.
#[derive(Debug)]
pub struct Failure {
    /// An `ErrorCode` of `ts/shared/errors.ts`.
    pub code: &'static str,
    /// What went wrong, in words.
    pub message: String,
    /// The line of the input, from 1.
    pub line: Option<u64>,
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::of_engine(error.into())
    }
}

impl Failure {
    fn of_engine(error: Error) -> Self {
        let line = match error {
            Error::Input { line: line @ 1.., .. } => Some(line),
            _ => None,
        };
        Self { code: error.code(), message: error.to_string(), line }
    }

    /// The failure for a value that serde could not convert, such as an option of the wrong type.
    pub fn of_conversion(error: serde_wasm_bindgen::Error) -> Self {
        let error: js_sys::Error = JsValue::from(error).unchecked_into();
        Self { code: "invalid_options", message: error.message().into(), line: None }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        let thrown: CodedError = js_sys::Error::new(&failure.message).unchecked_into();
        thrown.set_code(failure.code);
        if let Some(line) = failure.line {
            thrown.set_line(line as f64);
        }
        thrown.into()
    }
}

#[wasm_bindgen]
extern "C" {
    /// An `Error` with the fields that `ts/shared/errors.ts` reads.
    type CodedError;
    #[wasm_bindgen(method, setter)]
    fn set_code(this: &CodedError, code: &str);
    #[wasm_bindgen(method, setter)]
    fn set_line(this: &CodedError, line: f64);
}
