//! The dense net.

mod reports;
mod rows;
mod training;

use leveret_core::Level;
use leveret_core::net::{Net, NetOptions, Pass, ReadFor};
use wasm_bindgen::prelude::*;

use crate::js::{Failure, Settings, to_js};
use reports::EvaluationReport;
pub use rows::NetRows;
pub use training::NetTrainingRun;

/// A net with the memory that it works in.
#[wasm_bindgen]
pub struct NetHandle {
    net: Net,
    pass: Pass,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/net/net.ts")]
impl NetHandle {
    pub fn load(file: &[u8]) -> Result<Self, Failure> {
        Ok(Self { net: Net::load(file, Level::baseline())?, pass: Pass::default() })
    }

    pub fn predict(&mut self, inputs: Vec<f32>) -> Result<Vec<f32>, Failure> {
        let mut scores = Vec::with_capacity(inputs.len() / self.net.inputs() * self.net.outputs());
        self.net.predict(&inputs, &mut self.pass, &mut scores)?;
        Ok(scores)
    }

    pub fn score(&self, rows: NetRows) -> Result<Vec<f32>, Failure> {
        Ok(self.net.score(&rows.read(ReadFor::Net(&self.net))?)?)
    }

    pub fn evaluate(&self, rows: NetRows, settings: &Settings) -> Result<JsValue, Failure> {
        let options = read_net_options(settings)?;
        let evaluation = self.net.evaluate(&rows.read(ReadFor::Net(&self.net))?, &options)?;
        to_js(&EvaluationReport::from(&evaluation))
    }

    pub fn dims(&self) -> Vec<usize> {
        self.net.dims()
    }

    pub fn cutoff(&self) -> f32 {
        self.net.cutoff()
    }

    pub fn save(&self) -> Vec<u8> {
        self.net.save()
    }

    #[wasm_bindgen(js_name = saveWithoutRun)]
    pub fn save_without_run(&self) -> Vec<u8> {
        let mut net = self.net.clone();
        net.forget_run();
        net.save()
    }

    #[wasm_bindgen(js_name = toBbnet)]
    pub fn to_bbnet(&self) -> Result<String, Failure> {
        Ok(self.net.to_bbnet()?)
    }
}

/// Reads [`Settings`] as the options of a net.
fn read_net_options(settings: &Settings) -> Result<NetOptions, Failure> {
    let mut options: NetOptions = settings.flags().parse()?;
    for option in settings.options() {
        options.set(&option.name(), &option.value())?;
    }
    Ok(options)
}
