//! Datasets. This module has a learner of its own to train on them, so that the main one needs no reader.

use leveret_core::data::{Dataset, Summary};
use leveret_core::format::{ArrayInterface, Column, Csv, Format};
use leveret_core::{Config, Error, Label, Learner, Level, Scratch};
use wasm_bindgen::prelude::*;

use crate::csv::set_csv_option;
use crate::reply::{self, Record};
use crate::{Failure, Options, Pieces};

/// How to read a source, and its columns if it is made of those.
#[wasm_bindgen]
pub struct Source {
    config: Config,
    csv: Csv,
    arrays: Vec<Array>,
}

/// What a [`Column`] borrows, or several columns if it has two dimensions.
struct Array {
    name: Option<String>,
    bytes: Vec<u8>,
    typestr: String,
    shape: Vec<usize>,
    strides: Option<Vec<isize>>,
    offset: usize,
    validity: Option<Vec<u8>>,
    words: Option<Vec<String>>,
}

/// A dataset.
#[wasm_bindgen]
pub struct Table(Dataset);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/dataset.ts")]
impl Source {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Options) -> Self {
        Self { config: options.0, csv: Csv::default(), arrays: Vec::new() }
    }

    pub fn set(&mut self, name: &str, text: String) -> Result<(), Failure> {
        Ok(set_csv_option(&mut self.csv, name, text)?)
    }

    #[allow(clippy::too_many_arguments, reason = "they are the fields of an array's description")]
    pub fn add(
        &mut self,
        name: Option<String>,
        bytes: Vec<u8>,
        typestr: String,
        shape: Vec<usize>,
        strides: Option<Vec<isize>>,
        offset: usize,
        validity: Option<Vec<u8>>,
        words: Option<Vec<String>>,
    ) {
        self.arrays.push(Array { name, bytes, typestr, shape, strides, offset, validity, words });
    }

    pub fn columns(self, missing: Option<f32>) -> Result<Table, Failure> {
        let dictionaries: Vec<Vec<&str>> = self
            .arrays
            .iter()
            .map(|array| array.words.iter().flatten().map(String::as_str).collect())
            .collect();
        let mut columns = Vec::new();
        for (array, words) in self.arrays.iter().zip(&dictionaries) {
            columns.extend(array.columns(words)?);
        }
        Ok(Table(Dataset::from_columns(&columns, &self.csv.roles, missing, &self.config)?))
    }

    pub fn csv(self, text: &[u8]) -> Result<Table, Failure> {
        Ok(Table(Dataset::parse(text, Format::Csv(self.csv.into()), &self.config)?))
    }

    pub fn libsvm(self, text: &[u8]) -> Result<Table, Failure> {
        Ok(Table(Dataset::parse(text, Format::Libsvm, &self.config)?))
    }

    pub fn vw(self, text: &[u8]) -> Result<Table, Failure> {
        Ok(Table(Dataset::parse(text, Format::Vw, &self.config)?))
    }
}

impl Array {
    fn columns<'a>(&'a self, words: &'a [&'a str]) -> Result<Vec<Column<'a>>, Error> {
        let Self { name, bytes, typestr, shape, strides, offset, validity, .. } = self;
        let array = ArrayInterface { shape, strides: strides.as_deref(), typestr, offset: *offset };
        let dress = |column: Column<'a>| {
            let column = name.as_ref().map_or(column, |name| column.named(name));
            let column = if self.words.is_some() { column.with_dictionary(words) } else { column };
            validity.as_ref().map_or(Ok(column), |bits| column.with_validity(bits, 0))
        };
        Column::of_array(&array, bytes)?.into_iter().map(dress).collect()
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/dataset.ts")]
impl Table {
    pub fn load(file: &[u8]) -> Result<Self, Failure> {
        Ok(Self(Dataset::load(file)?))
    }

    pub fn save(&self) -> Pieces {
        let pieces = Pieces::new();
        self.0.save_to(&mut |piece| pieces.push(piece.into()));
        pieces
    }

    pub fn events(&self) -> usize {
        self.0.len()
    }

    pub fn shape(&self) -> String {
        self.0.reading().shape.name().into()
    }

    /// Rows, columns, nonzeros, groups, and the events that were skipped.
    pub fn summary(&self) -> Vec<f64> {
        let mut summary = Summary::default();
        summary.add(self.0.batch());
        let Summary { rows, columns, nonzeros, groups, .. } = summary;
        [rows, columns, nonzeros, groups, self.0.input().malformed].map(|count| count as f64).into()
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
        let number = |(label, _)| match label {
            Label::Value { target, .. } => target,
            Label::Class(class) => class as f32,
            Label::Outcome(outcome) => 0.0 - outcome.cost,
            _ => f32::NAN,
        };
        self.0.batch().labels().map(number).collect()
    }

    pub fn weights(&self) -> Vec<f32> {
        self.0.batch().labels().map(|(_, weight)| weight).collect()
    }

    /// The other dataset is `.lvd`, since it may be another instance's.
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

    /// Puts the model that `model` becomes in `trained`.
    pub fn train(&self, model: &[u8], options: Options, trained: &Pieces) -> Result<Record, Failure> {
        let mut learner = Learner::load(model, &options.0, Level::baseline())?;
        let training = self.0.train(&mut learner, &mut Scratch::default(), &mut ())?;
        learner.save_lvr(&learner.predict_state(), &mut |piece| trained.push(piece.into()));
        Ok(reply::training(&training))
    }
}
