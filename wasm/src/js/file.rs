//! Model and dataset files, on their way in and out.

use leveret_core::{Config, Error, FileError, Learner, Level, ModelFormat};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// An array that collects a file outside the instance, whose own memory would never shrink again.
    #[wasm_bindgen(js_name = Array, typescript_type = "Uint8Array[]")]
    pub type Pieces;

    /// An empty array.
    #[wasm_bindgen(constructor, js_class = "Array")]
    pub fn empty() -> Pieces;

    /// Appends a piece.
    #[wasm_bindgen(method)]
    pub fn push(this: &Pieces, piece: Box<[u8]>);
}

/// Appends a learner's model to `pieces`, as `.lvr`.
pub fn save_lvr(learner: &Learner, pieces: &Pieces) {
    learner.save_lvr(&learner.predict_state(), &mut |piece| pieces.push(piece.into()));
}

/// [`Learner::load`], with advice for a model in Vowpal Wabbit's format, whose reader is in another module.
pub fn load_lvr(model: &[u8], flags: &Config, level: Level) -> Result<Learner, Error> {
    if ModelFormat::of(model) == Some(ModelFormat::VowpalWabbit) {
        return Err(FileError::OtherKind("a .lvr model; `loadVw` of leveret/vw reads Vowpal Wabbit's").into());
    }
    Learner::load(model, flags, level)
}
