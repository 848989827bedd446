//! Between Vowpal Wabbit's model files and `.lvr`, which is all that the main module reads and writes.

use leveret_core::{Learner, Level, ModelFormat};
use wasm_bindgen::prelude::*;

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

fn convert(model: &[u8], options: &Options, format: ModelFormat) -> Result<Pieces, Failure> {
    let learner = Learner::load_any(model, &options.0, Level::baseline())?;
    let pieces = Pieces::new();
    learner.save_as(format, &learner.predict_state(), &mut |piece| pieces.push(piece.into()))?;
    Ok(pieces)
}
