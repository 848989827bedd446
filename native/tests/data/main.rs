//! Datasets, their readers, and the merge by id.

#[cfg(feature = "cli")]
mod cli;
mod columns;
mod csv;
mod dataset;
#[cfg(feature = "cli")]
mod labels;
mod libsvm;
mod loading;
mod merge;
#[cfg(feature = "cli")]
mod models_of_tables;
#[cfg(feature = "cli")]
mod moving;
mod multislot;
mod peers;
#[path = "../support/mod.rs"]
mod support;
#[cfg(feature = "cli")]
mod vw_tables;

use leveret::data::{Dataset, Format, Schema};
use leveret::engine::Label;
use leveret::{Config, Error, Learner, ModelFormat};

fn parse(text: &str, format: &Format) -> Result<Dataset, Error> {
    Dataset::parse(text.as_bytes(), format.clone(), &Config::default())
}

/// Asserts that the text is refused on `line`, in a message that has `cause` in it.
#[track_caller]
fn assert_refused(text: &str, format: &Format, line: u64, cause: &str) {
    let message = parse(text, format).expect_err(text).to_string();
    assert!(message.starts_with(&format!("line {line}: ")) && message.contains(cause), "{text:?}: {message}");
}

/// All that a dataset holds but its line numbers.
#[derive(Debug, PartialEq)]
struct Content {
    event_offsets: Vec<usize>,
    row_offsets: Vec<usize>,
    ids: Vec<u64>,
    values: Vec<f32>,
    /// Each label with its weight.
    labels: Vec<(Label, f32)>,
}

fn content(dataset: &Dataset) -> Content {
    let batch = dataset.batch();
    Content {
        event_offsets: batch.event_offsets().collect(),
        row_offsets: batch.row_offsets().collect(),
        ids: batch.ids().collect(),
        values: batch.values().to_vec(),
        labels: batch.labels().collect(),
    }
}

/// The value of each label, all of which must be values.
fn targets(dataset: &Dataset) -> Vec<f32> {
    let target = |(label, _)| match label {
        Label::Value { target, .. } => target,
        _ => panic!("{label:?}"),
    };
    dataset.batch().labels().map(target).collect()
}

/// Asserts that a learner ends the same from the dataset as from Vowpal Wabbit's text.
#[track_caller]
fn assert_learns_as(dataset: &Dataset, flags: &str, text: &str) {
    let mut from_dataset = Learner::new(flags).unwrap();
    let mut from_text = Learner::new(flags).unwrap();
    assert!(from_dataset.learn_dataset(dataset).unwrap().totals.labelled_weight > 0.0);
    from_text.learn(text).unwrap();
    // A `.lvr` file would differ in a table's columns.
    let [of_dataset, of_text] =
        [from_dataset, from_text].map(|learner| learner.save_as(ModelFormat::VowpalWabbit));
    assert!(of_dataset.unwrap() == of_text.unwrap(), "{flags}: the models differ");
}

const SCHEMA: &str = r#"{"instance_id": true, "content": true, "slots": [
    {"name": "u", "type": "uint64"}, {"name": "f", "type": "float"},
    {"name": "d", "type": "float", "dense": true, "shape": [-1, 2]},
    {"name": "click", "type": "float", "role": "label"}]}"#;

fn multislot(schema: &str) -> Format {
    Format::MultiSlot(serde_json::from_str::<Schema>(schema).unwrap().into())
}
