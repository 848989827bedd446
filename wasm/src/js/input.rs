//! Events and numbers, as JavaScript hands them over.

use leveret_core::{Error, Fault, Input, Tape};
use wasm_bindgen::prelude::*;

/// What the bytes of some events or rows are. `ts/shared/input.ts` has the same numbers.
#[wasm_bindgen]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// Text in the format that the learner's flags name.
    Text = 0,
    /// Objects, as `ts/shared/tape.ts` wrote them.
    Tape = 1,
}

/// Owns the bytes of an [`Input`].
#[derive(Debug)]
pub enum OwnedInput {
    /// See [`Encoding::Text`].
    Text(Vec<u8>),
    /// See [`Encoding::Tape`].
    Values(Tape),
}

impl OwnedInput {
    /// Takes the bytes without a copy.
    pub fn new(bytes: Vec<u8>, encoding: Encoding) -> Self {
        match encoding {
            Encoding::Text => Self::Text(bytes),
            Encoding::Tape => Self::Values(tape_of(bytes)),
        }
    }

    /// The input as the engine takes it.
    pub fn as_input(&self) -> Input<'_> {
        match self {
            Self::Text(text) => Input::Text(text),
            Self::Values(tape) => Input::Values(tape),
        }
    }
}

/// A tape with these bytes.
pub fn tape_of(bytes: Vec<u8>) -> Tape {
    let mut tape = Tape::default();
    tape.bytes = bytes;
    tape
}

/// Checks the argument called `field`. WebAssembly's own conversion would take NaN for 0, and 1.5 for 1.
pub fn whole_number(number: f64, field: &str) -> Result<u32, Error> {
    if f64::from(number as u32) == number {
        Ok(number as u32)
    } else {
        Err(Fault::Field { field: field.into(), expected: "a whole number, 0 or more" }.into())
    }
}
