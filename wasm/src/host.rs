//! How errors and files reach JavaScript, for every entry point.

use leveret_core::Error;
use wasm_bindgen::prelude::*;

/// An error of the engine. It is thrown as an `Error` with a `code`, and for bad input a `line`.
#[derive(Debug)]
pub struct Failure(pub Box<Error>);

impl<E: Into<Error>> From<E> for Failure {
    #[inline(never)]
    fn from(error: E) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Failure> for JsValue {
    #[inline(never)]
    fn from(Failure(error): Failure) -> Self {
        let thrown = coded_error(error.code(), &error.to_string());
        if let Error::Input { line, .. } = *error {
            thrown.set_line(line as f64);
        }
        thrown.into()
    }
}

pub(crate) fn coded_error(code: &str, message: &str) -> CodedError {
    let error = CodedError::new(message);
    error.set_code(code);
    error
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error)]
    pub(crate) type CodedError;
    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> CodedError;
    #[wasm_bindgen(method, setter)]
    fn set_code(this: &CodedError, code: &str);
    #[wasm_bindgen(method, setter)]
    fn set_line(this: &CodedError, line: f64);

    /// Collects a file outside the instance, whose memory would never shrink again.
    #[wasm_bindgen(js_name = Array, typescript_type = "Uint8Array[]")]
    pub type Pieces;
    #[wasm_bindgen(constructor, js_class = "Array")]
    pub(crate) fn new() -> Pieces;
    #[wasm_bindgen(method)]
    pub(crate) fn push(this: &Pieces, piece: Box<[u8]>);
}
