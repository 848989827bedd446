//! Work on whole model files: merging them, and converting between Vowpal Wabbit's and `.lvr`, which is all that the
//! main module reads and writes.

use std::fmt;

use leveret_core::average::{self, Models};
use leveret_core::parallel::{JobError, OneThread};
use leveret_core::{Config, Error, Learner, Level, ModelFormat};
use wasm_bindgen::prelude::*;

use crate::js::{Failure, Pieces, Settings};

/// Converts a model in either format to `.lvr`.
#[wasm_bindgen(js_name = fromVw)]
pub fn from_vw(model: &[u8], settings: &Settings) -> Result<Pieces, Failure> {
    let mut config = settings.to_config()?;
    // That flag concerns what the caller saves later, and must not cost the optimizer's state here.
    config.predict_only_model = false;
    save_as(&load(model, &config)?, ModelFormat::Lvr)
}

/// Converts a model in either format to Vowpal Wabbit's.
#[wasm_bindgen(js_name = toVw)]
pub fn to_vw(model: &[u8], settings: &Settings) -> Result<Pieces, Failure> {
    save_as(&load(model, &settings.to_config()?)?, ModelFormat::VowpalWabbit)
}

/// Averages models in either format, and gives `.lvr`. See [`average::merge`].
#[wasm_bindgen]
pub fn merge(models: Vec<js_sys::Uint8Array>, base: Option<Vec<u8>>) -> Result<Pieces, Failure> {
    let models: Vec<Vec<u8>> = models.iter().map(js_sys::Uint8Array::to_vec).collect();
    let config = Config::default();
    let base = base.map(|model| load(&model, &config)).transpose()?;
    let load_one =
        |index: usize| load(&models[index], &config).map_err(|error| MergeFailure::of_model(index, error));
    let models = Models { count: models.len(), load: &load_one, locate: &MergeFailure::of_model };
    let merged = average::merge(&mut OneThread, &models, base.as_ref());
    save_as(&merged.map_err(|failure| failure.0)?, ModelFormat::Lvr)
}

fn load(model: &[u8], config: &Config) -> Result<Learner, Error> {
    Learner::load_any(model, config, Level::baseline())
}

fn save_as(learner: &Learner, format: ModelFormat) -> Result<Pieces, Failure> {
    let pieces = Pieces::empty();
    learner.save_as(format, &learner.predict_state(), &mut |piece| pieces.push(piece.into()))?;
    Ok(pieces)
}

/// A failure with the conversions that [`average::merge`] asks for.
#[derive(Debug)]
struct MergeFailure(Failure);

impl MergeFailure {
    fn of_model(index: usize, error: Error) -> Self {
        Self(Failure { code: error.code(), message: format!("model {index}: {error}"), line: None })
    }
}

impl From<Error> for MergeFailure {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

impl From<JobError> for MergeFailure {
    /// With one thread and no nodes, only the models can be at fault.
    fn from(error: JobError) -> Self {
        Self(Failure { code: "invalid_input", message: error.to_string(), line: None })
    }
}

impl fmt::Display for MergeFailure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}
