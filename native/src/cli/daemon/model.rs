//! The one model of all connections. They predict at the same time, and learn one at a time.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockWriteGuard};

use leveret::engine::{Batch, Learner, Parser, Position, PredictState, Scratch, Selection};
use leveret::{Callback, Error, Event, Label, PredictionFormats, PredictionText, Training, Warning};

use crate::cli::snapshots::{self, SaveRequests};

pub struct SharedModel {
    run: RwLock<OnlineRun>,
    /// The state that draws go on from. The learner's own is brought up to date with it for each writer.
    state: Mutex<PredictState>,
    parser: Parser,
    save_requests: SaveRequests,
    /// Whether labels are learned, as they are without `-t`.
    learns: bool,
    /// Whether a blank line follows each prediction.
    pub ends_with_blank_line: bool,
}

struct OnlineRun {
    learner: Learner,
    training: Training,
}

impl SharedModel {
    pub fn new(learner: Learner, save_requests: SaveRequests) -> Self {
        Self {
            state: Mutex::new(learner.predict_state()),
            parser: learner.parser(),
            save_requests,
            learns: !learner.config().testonly,
            ends_with_blank_line: learner.config().ends_predictions_with_blank_line(),
            run: RwLock::new(OnlineRun { training: Training::new(&learner), learner }),
        }
    }

    pub fn parser(&self) -> Parser {
        self.parser.clone()
    }

    /// Appends the lines that `-p` has for the event in `batch`, if there is one, and learns its label.
    pub fn answer(&self, batch: &Batch, scratch: &mut Scratch, answer: &mut Vec<u8>) -> Result<(), Error> {
        let Some(event) = batch.events().next() else { return Ok(()) };
        let is_labelled = event.label() != Label::None || event.slot_outcomes().any(|slot| slot.is_some());
        if !(self.learns && is_labelled) {
            return self.predict(&event, scratch, answer);
        }
        let OnlineRun { learner, training } = &mut *self.write();
        let all =
            Selection { batch, position: Position::default(), count: batch.len(), index_of: |turn| turn };
        let learned = training.learn_selection(learner, all, scratch, &mut Answer(answer));
        *self.lock_state() = learner.predict_state();
        learned
    }

    /// Saves the model, if `batch` has a line that asks for that.
    pub fn save_if_asked(&self, batch: &Batch) -> Option<Result<(), Error>> {
        let request = batch.events().next().filter(|event| event.label() == Label::SaveRequest)?;
        let name = request.tag().get("save_".len()..).unwrap_or_default();
        let path = self.save_requests.path_for(name).map_err(|fault| fault.at(request.line()));
        Some(path.and_then(|path| snapshots::save(&self.write().learner, &path, &path)))
    }

    /// Ends the run, saves the model at `path`, and returns what looked wrong with the events.
    pub fn stop(&self, path: Option<&Path>) -> Result<Vec<Warning>, Error> {
        // The lock is never given back, so no client is told of an event that the saved model lacks.
        let mut run = std::mem::ManuallyDrop::new(self.write());
        let OnlineRun { learner, training } = &mut **run;
        training.end_pass(learner)?;
        if let Some(path) = path {
            snapshots::save(learner, path, path)?;
        }
        Ok(if training.pass_events() > 0 { learner.warnings() } else { Vec::new() })
    }

    /// Answers an event that teaches nothing, beside other readers.
    fn predict(&self, event: &Event, scratch: &mut Scratch, answer: &mut Vec<u8>) -> Result<(), Error> {
        let OnlineRun { learner, .. } = &*self.run.read().unwrap_or_else(PoisonError::into_inner);
        if learner.samples() {
            self.predict_with_draws(learner, event, scratch)?;
        } else {
            learner.predict(event, &mut learner.predict_state(), scratch)?;
        }
        learner.write_prediction(event, scratch, answer);
        Ok(())
    }

    /// Predicts with draws that are set aside for this event, so that others can draw meanwhile.
    fn predict_with_draws(
        &self,
        learner: &Learner,
        event: &Event,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let mut shared = self.lock_state();
        let mut own = shared.split_off(event);
        let after_split = *shared;
        drop(shared);
        let predicted = learner.predict(event, &mut own, scratch);
        // If no other has, the state goes on exactly as on the command line.
        let mut shared = self.lock_state();
        if *shared == after_split {
            *shared = own;
        }
        predicted.map(drop)
    }

    fn write(&self) -> RwLockWriteGuard<'_, OnlineRun> {
        let mut run = self.run.write().unwrap_or_else(PoisonError::into_inner);
        *run.learner.predict_state_mut() = *self.lock_state();
        run
    }

    fn lock_state(&self) -> MutexGuard<'_, PredictState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The callback that appends predictions to an answer.
struct Answer<'a>(&'a mut Vec<u8>);

impl Callback for Answer<'_> {
    fn prediction_formats(&self) -> PredictionFormats {
        PredictionFormats { predictions: true, raw: false }
    }

    fn on_predictions(&mut self, text: &PredictionText) -> Result<(), Error> {
        self.0.extend_from_slice(&text.predictions);
        Ok(())
    }
}
