//! Offline evaluation. This module has learners of its own, so that the main one needs no estimator.

use leveret_core::data::{Csv, Format};
use leveret_core::estimate::{Candidate, Evaluation, EvaluationStream, Settings};
use leveret_core::{Fault, Learner, Level};
use wasm_bindgen::prelude::*;

use crate::csv::set_csv_option;
use crate::{Failure, Options};

/// What to evaluate, and how to read the log.
#[wasm_bindgen]
pub struct Plan {
    settings: Settings,
    csv: Option<Csv>,
    candidates: Vec<Candidate>,
}

/// An evaluation under way.
#[wasm_bindgen]
pub struct Trial(EvaluationStream);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/eval.ts")]
impl Plan {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Options, is_csv: bool, complete_log: bool) -> Self {
        let mut settings = Settings::from(options.0);
        settings.complete_log = complete_log;
        Self { settings, csv: is_csv.then(Csv::default), candidates: Vec::new() }
    }

    pub fn set(&mut self, name: &str, text: String) -> Result<(), Failure> {
        Ok(set_csv_option(self.csv.get_or_insert_default(), name, text)?)
    }

    pub fn model(&mut self, name: &str, model: &[u8]) -> Result<(), Failure> {
        let learner = Learner::load_any(model, &self.settings.config, Level::baseline())?;
        self.candidates.push(Candidate::trained(name, learner));
        Ok(())
    }

    pub fn policy(&mut self, name: &str, options: Options) {
        self.candidates.push(Candidate::progressive_with(name, options.0));
    }

    pub fn start(mut self) -> Result<Trial, Failure> {
        self.settings.format = self.csv.map_or(Format::Vw, |csv| Format::Csv(csv.into()));
        Ok(Trial(Evaluation::new(self.candidates, &self.settings, Level::baseline())?.into()))
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/eval.ts")]
impl Trial {
    pub fn push(&mut self, piece: &[u8]) -> Result<(), Failure> {
        Ok(self.0.push(piece)?)
    }

    /// The findings as JSON.
    pub fn finish(self) -> Result<String, Failure> {
        let json = serde_json::to_string(&self.0.finish()?);
        Ok(json.map_err(|_| Fault::Structure("the findings cannot be written as JSON").at(1))?)
    }
}
