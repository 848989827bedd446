//! The rows that a net trains on or scores.

use leveret_core::data::Dataset;
use leveret_core::net::{ReadFor, Samples};
use leveret_core::{Config, Error};
use wasm_bindgen::prelude::*;

use crate::js::Failure;

/// Rows as JavaScript gave them. They are read later, since what they mean may depend on the net.
#[wasm_bindgen]
pub struct NetRows(RowsForm);

enum RowsForm {
    Arrays(Samples),
    Tsv(Vec<u8>),
    Dataset(Box<Dataset>),
}

#[wasm_bindgen]
impl NetRows {
    /// Takes rows of `inputs` values each, one after another.
    pub fn arrays(
        values: Vec<f32>,
        inputs: usize,
        targets: Option<Vec<f32>>,
        weights: Option<Vec<f32>>,
    ) -> Result<Self, Failure> {
        let mut samples = Samples::new(values, inputs)?;
        if let Some(targets) = targets {
            samples = samples.with_targets(targets)?;
        }
        if let Some(weights) = weights {
            samples = samples.with_weights(weights)?;
        }
        Ok(Self(RowsForm::Arrays(samples)))
    }

    /// Takes BBTools' TSV.
    pub fn tsv(text: Vec<u8>) -> Self {
        Self(RowsForm::Tsv(text))
    }

    /// Takes a `.lvd` file.
    pub fn dataset(file: &[u8]) -> Result<Self, Failure> {
        Ok(Self(RowsForm::Dataset(Dataset::load(file)?.into())))
    }
}

impl NetRows {
    pub(super) fn read(self, purpose: ReadFor) -> Result<Samples, Error> {
        match self.0 {
            RowsForm::Arrays(samples) => Ok(samples),
            RowsForm::Dataset(dataset) => purpose.samples_of(&dataset),
            RowsForm::Tsv(text) => {
                let mut reader = purpose.tsv_reader(&Config::default());
                reader.push(&text)?;
                let (samples, _) = reader.finish()?;
                Ok(samples)
            }
        }
    }
}
