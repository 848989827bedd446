//! How values cross between JavaScript and the engine, for every module.
//!
//! Reports, and options other than [`Settings`], are objects that cross through serde. Events come as bytes and predictions go as floats, because those
//! are on the path of every call. Files go in pieces.

mod failure;
mod file;
mod input;
pub mod packed;
pub mod reports;
mod settings;
mod table;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

pub use failure::Failure;
pub use file::{Pieces, load_lvr, save_lvr};
pub use input::{Encoding, OwnedInput, tape_of, whole_number};
pub use settings::{NamedValue, Settings};
pub use table::read_csv_options;

/// Makes plain objects of a report, in which `None` is `undefined`.
pub fn to_js(report: &impl Serialize) -> Result<JsValue, Failure> {
    report.serialize(&Serializer::new().serialize_maps_as_objects(true)).map_err(Failure::of_conversion)
}

/// Reads an object of options.
pub fn from_js<T: DeserializeOwned>(options: JsValue) -> Result<T, Failure> {
    serde_wasm_bindgen::from_value(options).map_err(Failure::of_conversion)
}
