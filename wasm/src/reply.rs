//! The engine's results in the shapes that `ts/results.ts` declares.

use leveret_core::{Contribution, Prediction, Ranked, Totals, Training};
use wasm_bindgen::prelude::*;

/// A prediction as its kind and then its numbers, since objects are many times cheaper to make in JavaScript.
pub fn prediction(prediction: &Prediction) -> Vec<f64> {
    let mut numbers = Vec::with_capacity(2 + 3 * prediction.ranking().len());
    match prediction {
        Prediction::Class { class, scores } => {
            numbers.extend_from_slice(&[1.0, (*class).into()]);
            numbers.extend(scores.iter().copied().map(f64::from));
        }
        Prediction::Ranking(ranking) => {
            numbers.push(2.0);
            push_ranking(&mut numbers, ranking);
        }
        Prediction::Slots(slots) => {
            numbers.push(3.0);
            slots.iter().for_each(|ranking| push_ranking(&mut numbers, ranking));
        }
        _ => numbers.extend_from_slice(&[0.0, prediction.value().map_or(f64::NAN, f64::from)]),
    }
    numbers
}

/// A decision's ranking as a prediction, and then its id.
pub fn decision(record: &leveret_core::Record) -> Vec<f64> {
    let mut numbers = Vec::with_capacity(6 + 3 * record.ranking().len());
    numbers.push(2.0);
    push_ranking(&mut numbers, record.ranking());
    numbers.extend_from_slice(&record.id().words().map(f64::from));
    numbers
}

fn push_ranking(numbers: &mut Vec<f64>, ranking: &[Ranked]) {
    numbers.push(ranking.len() as f64);
    for ranked in ranking {
        numbers.extend_from_slice(&[ranked.action.into(), ranked.score.into(), ranked.probability.into()]);
    }
}

pub fn training(training: &Training) -> Record {
    let record = Record::new();
    record.set_events(training.pass_events() as f64);
    record.set_loss(training.loss());
    record.set_passes(training.passes);
    record.set_ignored(training.input.passed_over as f64);
    record.set_malformed(training.input.malformed as f64);
    if let Some(error) = &training.input.first_malformed {
        record.set_first_malformed(&error.to_string());
    }
    record
}

pub fn totals(totals: &Totals) -> Record {
    let record = Record::new();
    record.set_events(totals.events as f64);
    record.set_loss(totals.average_loss());
    record.set_weight(totals.weight());
    record
}

pub fn contribution(contribution: &Contribution) -> Record {
    let record = Record::new();
    record.set_name(&contribution.name);
    record.set_value(contribution.value);
    record.set_weight(contribution.weight.into());
    record.set_effect(contribution.effect());
    record
}

#[wasm_bindgen]
extern "C" {
    /// An array, which costs less code than a `Vec` of JavaScript's values.
    #[wasm_bindgen(js_name = Array, typescript_type = "unknown[]")]
    pub type List;
    #[wasm_bindgen(constructor, js_class = "Array")]
    pub(crate) fn new() -> List;
    #[wasm_bindgen(method, js_name = push)]
    pub(crate) fn push_record(this: &List, record: Record);
    #[wasm_bindgen(method, js_name = push)]
    pub(crate) fn push_text(this: &List, text: &str);

    /// A plain object.
    #[wasm_bindgen(js_name = Object, typescript_type = "object")]
    pub type Record;
    #[wasm_bindgen(constructor, js_class = "Object")]
    fn new() -> Record;

    #[wasm_bindgen(method, setter)]
    fn set_events(this: &Record, events: f64);
    #[wasm_bindgen(method, setter)]
    fn set_loss(this: &Record, loss: Option<f64>);
    #[wasm_bindgen(method, setter)]
    fn set_passes(this: &Record, passes: u32);
    #[wasm_bindgen(method, setter)]
    fn set_ignored(this: &Record, events: f64);
    #[wasm_bindgen(method, setter)]
    fn set_malformed(this: &Record, events: f64);
    #[wasm_bindgen(method, setter = firstMalformed)]
    fn set_first_malformed(this: &Record, message: &str);
    #[wasm_bindgen(method, setter)]
    fn set_name(this: &Record, name: &str);
    #[wasm_bindgen(method, setter)]
    fn set_value(this: &Record, value: f32);
    #[wasm_bindgen(method, setter)]
    fn set_weight(this: &Record, weight: f64);
    #[wasm_bindgen(method, setter)]
    fn set_effect(this: &Record, effect: f32);
}
