//! A learner's calls. Input comes as bytes: text, or a [`Tape`] that `ts/tape.ts` wrote.

use leveret_core::{
    Actions, Error, Event, Fault, Input, Learner, Level, ModelFormat, Outcome, PredictState, Prediction,
    Stream, Tape, Workspace,
};
use wasm_bindgen::prelude::*;

use crate::reply::{self, List, Record};
use crate::{Failure, Options, Pieces};

/// A learner with the memory that it works in.
#[wasm_bindgen]
pub struct Engine {
    pub(crate) learner: Learner,
    pub(crate) workspace: Workspace,
}

/// Prepared actions.
#[wasm_bindgen]
pub struct Catalogue(Actions);

/// A log that is being learned.
#[wasm_bindgen]
pub struct Run(Stream);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/learner.ts")]
impl Engine {
    pub fn create(options: Options) -> Result<Self, Failure> {
        Ok(Self::new(Learner::new(options.0, Level::baseline())?))
    }

    pub fn load(model: &[u8], options: Options) -> Result<Self, Failure> {
        if ModelFormat::of(model) == Some(ModelFormat::VowpalWabbit) {
            let advice = "a .lvr model; `loadVw` of leveret/vw reads Vowpal Wabbit's";
            return Err(leveret_core::FileError::OtherKind(advice).into());
        }
        Ok(Self::new(Learner::load(model, &options.0, Level::baseline())?))
    }

    pub fn learn(&mut self, events: Vec<u8>, is_text: bool) -> Result<Record, Failure> {
        let training = self.workspace.learn(&mut self.learner, Given::new(events, is_text).input())?;
        Ok(reply::training(&training))
    }

    pub fn predict(&mut self, event: Vec<u8>, is_text: bool) -> Result<Vec<f64>, Failure> {
        let event = Given::new(event, is_text);
        self.answer(|workspace, learner, state| workspace.predict(learner, event.input(), state))
    }

    pub fn prepare(&mut self, actions: Vec<u8>, is_text: bool) -> Result<Catalogue, Failure> {
        Ok(Catalogue(self.workspace.prepare(&self.learner, Given::new(actions, is_text).input())?))
    }

    pub fn rank(
        &mut self,
        context: Vec<u8>,
        is_text: bool,
        actions: &Catalogue,
    ) -> Result<Vec<f64>, Failure> {
        let context = Given::new(context, is_text);
        self.answer(|workspace, learner, state| workspace.rank(learner, context.input(), &actions.0, state))
    }

    #[wasm_bindgen(js_name = learnOutcome)]
    pub fn learn_outcome(
        &mut self,
        context: Vec<u8>,
        is_text: bool,
        actions: &Catalogue,
        action: f64,
        cost: f32,
        probability: f32,
    ) -> Result<(), Failure> {
        let outcome = Outcome { action: position(action, "action")?, cost, probability };
        let context = Given::new(context, is_text);
        Ok(self.workspace.learn_outcome(&mut self.learner, context.input(), &actions.0, outcome)?)
    }

    pub fn explain(
        &mut self,
        event: Vec<u8>,
        is_text: bool,
        is_request: bool,
        choice: f64,
    ) -> Result<List, Failure> {
        let (event, choice) = (Given::new(event, is_text), position(choice, "choice")?);
        let terms = match is_request {
            true => self.workspace.explain_request(&self.learner, &event.tape, choice),
            false => self.workspace.explain(&self.learner, event.input(), choice),
        }?;
        let list = List::new();
        terms.iter().for_each(|term| list.push_record(reply::contribution(term)));
        Ok(list)
    }

    pub fn save(&self) -> Pieces {
        let pieces = Pieces::new();
        self.learner.save_lvr(&self.learner.predict_state(), &mut |piece| pieces.push(piece.into()));
        pieces
    }

    pub fn reseed(&mut self, seed: u64) {
        self.learner.predict_state_mut().reseed(seed);
    }

    pub fn flags(&self) -> String {
        self.learner.config().to_string()
    }

    #[wasm_bindgen(js_name = checkServesBandit)]
    pub fn check_serves_bandit(&self) -> Result<(), Failure> {
        Ok(self.learner.config().check_serves_bandit()?)
    }

    pub fn totals(&self) -> Record {
        reply::totals(self.learner.totals())
    }

    pub fn warnings(&self) -> List {
        let list = List::new();
        self.learner.warnings().iter().for_each(|warning| list.push_text(&warning.to_string()));
        list
    }

    #[wasm_bindgen(js_name = startRun)]
    pub fn start_run(&self) -> Run {
        Run(Stream::new(&self.learner))
    }
}

impl Engine {
    fn new(learner: Learner) -> Self {
        Self { workspace: Workspace::new(&learner), learner }
    }

    /// Makes a prediction. If that is drawn at random, the learner's state moves past its draws.
    fn answer(
        &mut self,
        predict: impl for<'w> FnOnce(
            &'w mut Workspace,
            &Learner,
            &mut dyn FnMut(&Event) -> PredictState,
        ) -> Result<&'w Prediction, Error>,
    ) -> Result<Vec<f64>, Failure> {
        let mut state = self.learner.predict_state();
        let prediction = predict(&mut self.workspace, &self.learner, &mut |event| state.split_off(event))?;
        if self.learner.samples() {
            *self.learner.predict_state_mut() = state;
        }
        Ok(reply::prediction(prediction))
    }
}

#[wasm_bindgen]
impl Catalogue {
    /// See [`Actions::count`].
    pub fn count(&self) -> usize {
        self.0.count()
    }
}

#[wasm_bindgen]
impl Run {
    /// See [`Stream::push`].
    pub fn push(&mut self, engine: &mut Engine, piece: &[u8]) -> Result<(), Failure> {
        Ok(self.0.push(&mut engine.learner, piece)?)
    }

    /// The run's summary, or nothing if the log is to be pushed again.
    #[wasm_bindgen(js_name = endPass)]
    pub fn end_pass(&mut self, engine: &mut Engine) -> Result<Option<Record>, Failure> {
        let goes_on = self.0.end_pass(&mut engine.learner)?;
        Ok((!goes_on).then(|| reply::training(self.0.training())))
    }
}

/// Owns the bytes of an [`Input`].
struct Given {
    tape: Tape,
    is_text: bool,
}

impl Given {
    fn new(bytes: Vec<u8>, is_text: bool) -> Self {
        let mut tape = Tape::default();
        tape.bytes = bytes;
        Self { tape, is_text }
    }

    fn input(&self) -> Input<'_> {
        if self.is_text { Input::Text(&self.tape.bytes) } else { Input::Values(&self.tape) }
    }
}

/// WebAssembly's own conversion would take NaN for 0, and 1.5 for 1.
fn position(number: f64, field: &str) -> Result<u32, Error> {
    if f64::from(number as u32) == number {
        return Ok(number as u32);
    }
    Err(Fault::Field { field: field.into(), expected: "a whole number, 0 or more" }.at(1))
}
