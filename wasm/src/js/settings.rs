//! Flags and typed options, on their way in.

use leveret_core::{Config, ConfigError};
use serde::Deserialize;
use wasm_bindgen::JsValue;

use super::{Failure, from_js};

/// The `Settings` of `ts/shared/settings.ts`.
#[derive(Debug, Deserialize)]
pub struct Settings {
    /// An argument string.
    pub flags: String,
    /// Typed options. One that is a list comes once for each of its items.
    pub options: Vec<NamedValue>,
}

/// One option, with its value as a command line would spell it.
#[derive(Debug, Deserialize)]
pub struct NamedValue {
    /// The option's name.
    pub name: String,
    /// Its value, which for a switch is empty.
    pub value: String,
}

impl Settings {
    /// The options of a learner.
    pub fn to_config(&self) -> Result<Config, ConfigError> {
        let mut config: Config = self.flags.parse()?;
        for option in &self.options {
            config.set(&option.name, &option.value)?;
        }
        Ok(config)
    }
}

/// Reads [`Settings`] as the options of a learner.
pub fn read_config(settings: JsValue) -> Result<Config, Failure> {
    Ok(from_js::<Settings>(settings)?.to_config()?)
}
