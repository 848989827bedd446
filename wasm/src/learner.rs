//! A learner's calls.

use leveret_core::{Actions, Learner, Level, Outcome, PredictState, Stream, Workspace};
use wasm_bindgen::prelude::*;

use crate::js::{
    Encoding, Failure, OwnedInput, Pieces, Settings, load_lvr, packed, reports, save_lvr, whole_number,
};

/// A learner with the memory that it works in.
#[wasm_bindgen]
pub struct LearnerHandle {
    learner: Learner,
    workspace: Workspace,
}

/// Actions that a learner has hashed.
#[wasm_bindgen]
pub struct ActionsHandle(Actions);

/// A log that is being learned as it arrives.
#[wasm_bindgen]
pub struct StreamHandle(Stream);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/main/learner.ts")]
impl LearnerHandle {
    pub fn create(settings: &Settings) -> Result<Self, Failure> {
        Ok(Self::new(Learner::new(settings.to_config()?, Level::baseline())?))
    }

    pub fn load(model: &[u8], settings: &Settings) -> Result<Self, Failure> {
        Ok(Self::new(load_lvr(model, &settings.to_config()?, Level::baseline())?))
    }

    pub fn learn(&mut self, events: Vec<u8>, encoding: Encoding) -> Result<JsValue, Failure> {
        let events = OwnedInput::new(events, encoding);
        reports::training(&self.workspace.learn(&mut self.learner, events.as_input())?)
    }

    pub fn predict(&mut self, event: Vec<u8>, encoding: Encoding) -> Result<Vec<f64>, Failure> {
        let event = OwnedInput::new(event, encoding);
        let mut state = self.learner.predict_state();
        let prediction =
            self.workspace.predict(&self.learner, event.as_input(), |event| state.split_off(event))?;
        let numbers = packed::prediction(prediction);
        self.keep_draws(state);
        Ok(numbers)
    }

    pub fn prepare(&mut self, actions: Vec<u8>, encoding: Encoding) -> Result<ActionsHandle, Failure> {
        let actions = OwnedInput::new(actions, encoding);
        Ok(ActionsHandle(self.workspace.prepare(&self.learner, actions.as_input())?))
    }

    pub fn rank(
        &mut self,
        context: Vec<u8>,
        encoding: Encoding,
        actions: &ActionsHandle,
    ) -> Result<Vec<f64>, Failure> {
        let context = OwnedInput::new(context, encoding);
        let mut state = self.learner.predict_state();
        let prediction = self
            .workspace
            .rank(&self.learner, context.as_input(), &actions.0, |event| state.split_off(event))?;
        let numbers = packed::prediction(prediction);
        self.keep_draws(state);
        Ok(numbers)
    }

    #[wasm_bindgen(js_name = learnOutcome)]
    pub fn learn_outcome(
        &mut self,
        context: Vec<u8>,
        encoding: Encoding,
        actions: &ActionsHandle,
        action: f64,
        cost: f32,
        probability: f32,
    ) -> Result<(), Failure> {
        let outcome = Outcome { action: whole_number(action, "action")?, cost, probability };
        let context = OwnedInput::new(context, encoding);
        Ok(self.workspace.learn_outcome(&mut self.learner, context.as_input(), &actions.0, outcome)?)
    }

    pub fn explain(&mut self, event: Vec<u8>, encoding: Encoding, choice: f64) -> Result<JsValue, Failure> {
        let event = OwnedInput::new(event, encoding);
        let choice = whole_number(choice, "choice")?;
        reports::contributions(&self.workspace.explain(&self.learner, event.as_input(), choice)?)
    }

    pub fn save(&self) -> Pieces {
        let pieces = Pieces::empty();
        save_lvr(&self.learner, &pieces);
        pieces
    }

    pub fn reseed(&mut self, seed: u64) {
        self.learner.predict_state_mut().reseed(seed);
    }

    pub fn flags(&self) -> String {
        self.learner.config().to_string()
    }

    pub fn totals(&self) -> Result<JsValue, Failure> {
        reports::totals(self.learner.totals())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.learner.warnings().iter().map(ToString::to_string).collect()
    }

    #[wasm_bindgen(js_name = startStream)]
    pub fn start_stream(&self) -> StreamHandle {
        StreamHandle(Stream::new(&self.learner))
    }
}

impl LearnerHandle {
    fn new(learner: Learner) -> Self {
        Self { workspace: Workspace::new(&learner), learner }
    }

    /// If the learner predicts at random, moves its state past the draws of the last prediction.
    fn keep_draws(&mut self, state: PredictState) {
        if self.learner.samples() {
            *self.learner.predict_state_mut() = state;
        }
    }
}

#[wasm_bindgen]
impl ActionsHandle {
    /// How many actions there are.
    pub fn count(&self) -> usize {
        self.0.count()
    }
}

#[wasm_bindgen]
impl StreamHandle {
    /// Learns the events that this piece of the log completes.
    pub fn push(&mut self, handle: &mut LearnerHandle, piece: &[u8]) -> Result<(), Failure> {
        Ok(self.0.push(&mut handle.learner, piece)?)
    }

    /// Ends the log. Returns the run's summary, or `undefined` if the log is to be pushed again for another pass.
    #[wasm_bindgen(js_name = endPass)]
    pub fn end_pass(&mut self, handle: &mut LearnerHandle) -> Result<JsValue, Failure> {
        let wants_another_pass = self.0.end_pass(&mut handle.learner)?;
        if wants_another_pass { Ok(JsValue::UNDEFINED) } else { reports::training(self.0.training()) }
    }
}
