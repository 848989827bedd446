//! Datasets. This module has a learner of its own to train on them, so that the main one needs no reader.

use leveret_core::data::{Dataset, Summary};
use leveret_core::format::{ArrayInterface, Column, Csv, Format};
use leveret_core::{Config, Error, Label, Learner, Level, Scratch};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::js::{Failure, NamedValue, Pieces, Settings, from_js, read_csv_options, reports, save_lvr, to_js};

/// Makes one dataset from text or from columns.
#[wasm_bindgen]
pub struct DatasetReader {
    config: Config,
    csv: Csv,
    arrays: Vec<OwnedArray>,
}

/// A dataset.
#[wasm_bindgen]
pub struct DatasetHandle(Dataset);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/data/dataset.ts")]
impl DatasetReader {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Settings, table_options: Vec<NamedValue>) -> Result<Self, Failure> {
        let config = settings.to_config()?;
        let csv = read_csv_options(table_options)?;
        Ok(Self { config, csv, arrays: Vec::new() })
    }

    #[wasm_bindgen(js_name = addArray)]
    pub fn add_array(
        &mut self,
        layout: JsValue,
        bytes: Vec<u8>,
        validity: Option<Vec<u8>>,
    ) -> Result<(), Failure> {
        let layout = from_js(layout).map_err(|failure| Failure { code: "invalid_input", ..failure })?;
        self.arrays.push(OwnedArray { layout, bytes, validity });
        Ok(())
    }

    pub fn columns(self, missing: Option<f32>) -> Result<DatasetHandle, Failure> {
        let dictionaries: Vec<Option<Vec<&str>>> = self.arrays.iter().map(OwnedArray::dictionary).collect();
        let mut columns = Vec::new();
        for (array, dictionary) in self.arrays.iter().zip(&dictionaries) {
            columns.extend(array.columns(dictionary.as_deref())?);
        }
        Ok(DatasetHandle(Dataset::from_columns(&columns, &self.csv.roles, missing, &self.config)?))
    }

    pub fn csv(self, text: &[u8]) -> Result<DatasetHandle, Failure> {
        Ok(DatasetHandle(Dataset::parse(text, Format::Csv(self.csv.into()), &self.config)?))
    }

    pub fn libsvm(self, text: &[u8]) -> Result<DatasetHandle, Failure> {
        Ok(DatasetHandle(Dataset::parse(text, Format::Libsvm, &self.config)?))
    }

    pub fn vw(self, text: &[u8]) -> Result<DatasetHandle, Failure> {
        Ok(DatasetHandle(Dataset::parse(text, Format::Vw, &self.config)?))
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/data/dataset.ts")]
impl DatasetHandle {
    pub fn load(file: &[u8]) -> Result<Self, Failure> {
        Ok(Self(Dataset::load(file)?))
    }

    pub fn save(&self) -> Pieces {
        let pieces = Pieces::empty();
        self.0.save_to(&mut |piece| pieces.push(piece.into()));
        pieces
    }

    pub fn events(&self) -> usize {
        self.0.len()
    }

    pub fn shape(&self) -> String {
        self.0.source_info().shape.name().into()
    }

    pub fn summary(&self) -> Result<JsValue, Failure> {
        let mut summary = Summary::default();
        summary.add(self.0.batch());
        to_js(&SummaryReport {
            rows: summary.rows as f64,
            columns: summary.columns as f64,
            nonzeros: summary.nonzeros as f64,
            groups: summary.groups as f64,
            malformed: self.0.parse_stats().malformed as f64,
        })
    }

    pub fn offsets(&self) -> Vec<usize> {
        self.0.batch().row_offsets().collect()
    }

    pub fn groups(&self) -> Vec<usize> {
        self.0.batch().event_offsets().collect()
    }

    pub fn indices(&self) -> Vec<u32> {
        self.0.batch().indices().into()
    }

    pub fn ids(&self) -> Vec<u64> {
        self.0.batch().ids().collect()
    }

    pub fn values(&self) -> Vec<f32> {
        self.0.batch().values().into()
    }

    pub fn labels(&self) -> Vec<f32> {
        self.0.batch().labels().map(|(label, _)| label_as_number(label)).collect()
    }

    pub fn weights(&self) -> Vec<f32> {
        self.0.batch().labels().map(|(_, weight)| weight).collect()
    }

    /// The other dataset comes as `.lvd`, since it may be another instance's.
    pub fn append(&mut self, other: &[u8]) -> Result<(), Failure> {
        Ok(self.0.append(&Dataset::load(other)?)?)
    }

    pub fn slice(&self, start: usize, end: usize) -> Self {
        Self(self.0.slice(start..end))
    }

    pub fn shuffled(&self, seed: u64) -> Self {
        Self(self.0.shuffled(seed))
    }

    pub fn partition(&self, parts: usize) -> Vec<Self> {
        self.0.partition(parts).map(Self).collect()
    }

    /// Trains a copy of `model`, puts that in `trained` and its `warnings` in those, and returns the run's summary.
    pub fn train(
        &self,
        model: &[u8],
        settings: &Settings,
        trained: &Pieces,
        warnings: &js_sys::Array,
    ) -> Result<JsValue, Failure> {
        let mut learner = Learner::load(model, &settings.to_config()?, Level::baseline())?;
        let training = self.0.train(&mut learner, &mut Scratch::default(), &mut ())?;
        save_lvr(&learner, trained);
        for warning in learner.warnings() {
            warnings.push(&warning.to_string().into());
        }
        reports::training(&training)
    }
}

fn label_as_number(label: Label) -> f32 {
    match label {
        Label::Value { target, .. } => target,
        Label::Class(class) => class as f32,
        Label::Outcome(outcome) => 0.0 - outcome.cost,
        _ => f32::NAN,
    }
}

/// The `Summary` of `ts/data/dataset.ts`. Its counts are floats, since `columns` may be past JavaScript's safe integers.
#[derive(Serialize)]
struct SummaryReport {
    rows: f64,
    columns: f64,
    nonzeros: f64,
    groups: f64,
    malformed: f64,
}

/// Owns what a [`Column`] borrows, or several columns if it has two dimensions.
struct OwnedArray {
    layout: ArrayLayout,
    bytes: Vec<u8>,
    /// A bit for each row, which is 1 if the row has a value.
    validity: Option<Vec<u8>>,
}

/// The fields of NumPy's array interface, with the column's name and the words that its numbers stand for.
#[derive(Deserialize)]
struct ArrayLayout {
    name: Option<String>,
    typestr: String,
    shape: Vec<usize>,
    strides: Option<Vec<isize>>,
    offset: usize,
    words: Option<Vec<String>>,
}

impl OwnedArray {
    fn dictionary(&self) -> Option<Vec<&str>> {
        Some(self.layout.words.as_ref()?.iter().map(String::as_str).collect())
    }

    fn columns<'a>(&'a self, dictionary: Option<&'a [&'a str]>) -> Result<Vec<Column<'a>>, Error> {
        let ArrayLayout { name, typestr, shape, strides, offset, .. } = &self.layout;
        let interface = ArrayInterface { shape, strides: strides.as_deref(), typestr, offset: *offset };
        let mut columns = Column::of_array(&interface, &self.bytes)?;
        for column in &mut columns {
            if let Some(name) = name {
                *column = column.named(name);
            }
            if let Some(words) = dictionary {
                *column = column.with_dictionary(words);
            }
            if let Some(bits) = &self.validity {
                *column = column.with_validity(bits, 0)?;
            }
        }
        Ok(columns)
    }
}
