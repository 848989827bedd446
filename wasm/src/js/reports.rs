//! The reports of learners and bandits, in the shapes that `ts/shared/results.ts` declares and documents.

use leveret_core::{Contribution, Totals, Training};
use serde::Serialize;
use wasm_bindgen::JsValue;

use super::{Failure, to_js};

/// What one call learned from.
pub fn training(training: &Training) -> Result<JsValue, Failure> {
    to_js(&TrainingReport {
        events: training.pass_events() as f64,
        loss: training.loss(),
        passes: training.passes,
        ignored: training.input.passed_over as f64,
        malformed: training.input.malformed as f64,
        first_malformed: training.input.first_malformed.as_ref().map(ToString::to_string),
    })
}

/// What a model has learned from, over its whole life.
pub fn totals(totals: &Totals) -> Result<JsValue, Failure> {
    to_js(&TotalsReport {
        events: totals.events as f64,
        loss: totals.average_loss(),
        weight: totals.weight(),
    })
}

/// Each feature's part in a score.
pub fn contributions(contributions: &[Contribution]) -> Result<JsValue, Failure> {
    to_js(&contributions.iter().map(ContributionReport::from).collect::<Vec<_>>())
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TrainingReport {
    events: f64,
    loss: Option<f64>,
    passes: u32,
    ignored: f64,
    malformed: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_malformed: Option<String>,
}

#[derive(Serialize)]
struct TotalsReport {
    events: f64,
    loss: Option<f64>,
    weight: f64,
}

#[derive(Serialize)]
struct ContributionReport<'a> {
    name: &'a str,
    value: f32,
    weight: f64,
    effect: f32,
}

impl<'a> From<&'a Contribution> for ContributionReport<'a> {
    fn from(contribution: &'a Contribution) -> Self {
        Self {
            name: &contribution.name,
            value: contribution.value,
            weight: contribution.weight.into(),
            effect: contribution.effect(),
        }
    }
}
