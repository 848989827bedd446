//! The engine, through its public interface.

mod allocation;
mod auto;
mod auto_v1;
mod bad_input;
mod counting;
mod decisions;
mod fast_paths;
mod large_tables;
mod logs;
mod models;
mod options;
mod suite;

use leveret_core::{
    Batch, Error, Input, Learner, Level, ModelFormat, Prediction, Scratch, Training, Workspace,
};

/// A learner that has learned nothing.
fn learner(flags: &str) -> Learner {
    Learner::new(flags.parse().expect(flags), Level::new()).expect(flags)
}

fn learn(learner: &mut Learner, text: &str) -> Result<Training, Error> {
    Workspace::new(learner).learn(learner, Input::Text(text.as_bytes()))
}

/// A learner that has learned `text`.
fn trained(flags: &str, text: &str) -> Learner {
    let mut learner = learner(flags);
    learn(&mut learner, text).expect(flags);
    learner
}

fn predict(learner: &Learner, text: &str) -> Prediction {
    let mut workspace = Workspace::new(learner);
    workspace.predict(learner, Input::Text(text.as_bytes()), |_| learner.predict_state()).unwrap().clone()
}

fn parse(learner: &Learner, text: &str) -> Batch {
    let mut batch = Batch::default();
    learner
        .parser()
        .parse(text.as_bytes(), &mut batch)
        .unwrap_or_else(|error| panic!("{learner:?}: {error}"));
    batch
}

/// Learns each event, and returns what was predicted before it.
fn play(learner: &mut Learner, batch: &Batch) -> Vec<Prediction> {
    let mut scratch = Scratch::default();
    let step = |index| {
        learner.learn(&batch.event(index), &mut scratch).unwrap();
        scratch.prediction().clone()
    };
    (0..batch.len()).map(step).collect()
}

/// The model in Vowpal Wabbit's format.
fn save_vw(learner: &Learner) -> Vec<u8> {
    let mut file = Vec::new();
    learner
        .save_as(ModelFormat::VowpalWabbit, &learner.predict_state(), &mut |piece| file.extend(piece))
        .unwrap();
    file
}

/// Loads a model of either format, with `flags` laid over its own.
fn reload(bytes: &[u8], flags: &str) -> Result<Learner, Error> {
    Learner::load_any(bytes, &flags.parse()?, Level::new())
}
