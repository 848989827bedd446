//! A learner's options on their way in.

use leveret_core::Config;
use wasm_bindgen::prelude::*;

use crate::Failure;

/// A [`Config`] that JavaScript fills.
#[wasm_bindgen]
pub struct Options(pub(crate) Config);

#[wasm_bindgen]
impl Options {
    /// Reads an argument string.
    #[wasm_bindgen(constructor)]
    pub fn new(flags: &str) -> Result<Self, Failure> {
        Ok(Self(flags.parse()?))
    }

    /// See [`Config::suit_bandit`].
    #[cfg(feature = "leveret")]
    #[wasm_bindgen(js_name = suitBandit)]
    pub fn suit_bandit(&mut self) {
        self.0.suit_bandit();
    }

    /// See [`Config::set`].
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Failure> {
        Ok(self.0.set(name, text)?)
    }
}
