//! Offline evaluation. This module has learners of its own, so that the main one needs no estimator.

use leveret_core::estimate::{Candidate, Detected, Evaluation, EvaluationStream, Settings};
use leveret_core::format::{Csv, Format, Roles};
use leveret_core::{Fault, Learner, Level};
use wasm_bindgen::prelude::*;

use crate::csv::set_csv_option;
use crate::{Failure, Options, Pieces};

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

    /// How much of a log [`Self::detect`] should see.
    pub fn sample() -> usize {
        Detected::SAMPLE
    }

    /// Settings that suit the log, as the JSON that `ts/detect.ts` reads.
    pub fn detect(self, start: &[u8], is_whole: bool) -> Result<String, Failure> {
        let Detected { settings, columns, auto, linear, .. } =
            Detected::of(start, is_whole, &self.csv.unwrap_or_default(), Level::baseline());
        let table = match &settings.format {
            Format::Csv(csv) => {
                let Roles { columns, categorical, ignored, choices, actions_from_zero, .. } = &csv.roles;
                Some((columns, categorical, ignored, choices, actions_from_zero))
            }
            _ => None,
        };
        let flags = [settings.config, auto, linear].map(|config| config.to_string());
        written(serde_json::to_string(&(flags, columns, table)))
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

    pub fn events(&self) -> f64 {
        self.0.events() as f64
    }

    /// The findings as JSON. `models` gets the file of each policy that learned.
    pub fn finish(self, models: Option<Pieces>) -> Result<String, Failure> {
        let evaluation = self.0.end()?;
        if let Some(models) = models {
            evaluation.learners().flatten().for_each(|learner| models.push(learner.save().into()));
        }
        written(serde_json::to_string(&evaluation.finish()?))
    }
}

fn written(json: serde_json::Result<String>) -> Result<String, Failure> {
    Ok(json.map_err(|_| Fault::Structure("the result cannot be written as JSON").at(1))?)
}
