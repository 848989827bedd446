//! Work on whole model files: merging them, and converting between Vowpal Wabbit's and `.lvr`, which is all that the
//! main module reads and writes.

use leveret_core::parallel::{JobError, OneThread};
use leveret_core::{Config, Error, Learner, Level, ModelFormat};
use wasm_bindgen::prelude::*;

use crate::host::coded_error;
use crate::{Failure, Options, Pieces};

/// A model in either format as `.lvr`.
#[wasm_bindgen(js_name = fromVw)]
pub fn from_vw(model: &[u8], mut options: Options) -> Result<Pieces, Failure> {
    // That flag concerns what the caller saves later, and must not cost the optimizer's state now.
    options.0.predict_only_model = false;
    convert(model, &options, ModelFormat::Lvr)
}

/// A model in either format as Vowpal Wabbit's.
#[wasm_bindgen(js_name = toVw)]
pub fn to_vw(model: &[u8], options: Options) -> Result<Pieces, Failure> {
    convert(model, &options, ModelFormat::VowpalWabbit)
}

/// Models on their way in.
#[wasm_bindgen]
#[derive(Default)]
pub struct Models(Vec<Vec<u8>>);

#[wasm_bindgen]
impl Models {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// One in either format.
    pub fn add(&mut self, model: Vec<u8>) {
        self.0.push(model);
    }

    /// Their average as `.lvr`. See [`Learner::merge`].
    pub fn merge(&self, base: Option<Vec<u8>>) -> Result<Pieces, Refusal> {
        let load = |model: &[u8]| Learner::load_any(model, &Config::default(), Level::baseline());
        let base = base.as_deref().map(load).transpose()?;
        let blame = |index: usize, error: Error| Refusal(error.code(), format!("model {index}: {error}"));
        let load_one = |index: usize| load(&self.0[index]).map_err(|error| blame(index, error));
        let merged = Learner::merge(&mut OneThread, (self.0.len(), base.as_ref()), load_one, blame);
        write(&merged?, ModelFormat::Lvr).map_err(|Failure(error)| (*error).into())
    }
}

/// An error's code, and a message that says which model it is about.
#[derive(Debug)]
pub struct Refusal(&'static str, String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.code(), error.to_string())
    }
}

impl From<JobError> for Refusal {
    fn from(error: JobError) -> Self {
        Self("invalid_input", error.to_string())
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(code, message): Refusal) -> Self {
        coded_error(code, &message).into()
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.1)
    }
}

fn convert(model: &[u8], options: &Options, format: ModelFormat) -> Result<Pieces, Failure> {
    write(&Learner::load_any(model, &options.0, Level::baseline())?, format)
}

fn write(learner: &Learner, format: ModelFormat) -> Result<Pieces, Failure> {
    let pieces = Pieces::new();
    learner.save_as(format, &learner.predict_state(), &mut |piece| pieces.push(piece.into()))?;
    Ok(pieces)
}
