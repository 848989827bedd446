//! Flags and typed options, on their way in.
//!
//! They are read through getters, and not by serde, so that the two smallest modules link no deserializer: its error
//! messages bring in the formatting of floats and the Unicode tables.

use leveret_core::{Config, ConfigError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The `Settings` of `ts/shared/settings.ts`.
    pub type Settings;
    /// An argument string.
    #[wasm_bindgen(method, getter)]
    pub fn flags(this: &Settings) -> String;
    /// Typed options. One that is a list comes once for each of its items.
    #[wasm_bindgen(method, getter)]
    pub fn options(this: &Settings) -> Vec<NamedValue>;

    /// One option, with its value as a command line would spell it.
    pub type NamedValue;
    /// The option's name.
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &NamedValue) -> String;
    /// Its value, which for a switch is empty.
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &NamedValue) -> String;
}

impl Settings {
    /// The options of a learner.
    pub fn to_config(&self) -> Result<Config, ConfigError> {
        let mut config: Config = self.flags().parse()?;
        for option in self.options() {
            config.set(&option.name(), &option.value())?;
        }
        Ok(config)
    }
}
