//! A learner that takes text or typed values, and that threads can share.

mod predictor;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use leveret_core::ranking::Scored;
use leveret_core::{Actions, Event, Input, PredictState, Ranked, Record, Scratch, Tape, Workspace};
use serde::Serialize;

pub use predictor::Predictor;

use crate::data::Dataset;
use crate::files;
use crate::io::InputSpec;
use crate::train::minibatch::Minibatch;
use crate::util::sync::lock;
use crate::{
    Config, Contribution, Error, ModelFormat, Outcome, Prediction, Totals, Training, Warning, best_level,
};

/// Any of Vowpal Wabbit's learners that Leveret has, chosen by its flags.
///
/// Predicting takes `&self`, so threads can share a learner; put it in an `RwLock` to learn as well.
///
/// ```
/// use leveret::Learner;
///
/// let mut learner = Learner::new("--cb_adf --rank_all -q UA")?;
/// learner.learn("shared |User fan\n|Article music\n0:-1:0.5 |Article sport")?;
///
/// let copy = Learner::load(&learner.save())?;
/// let prediction = copy.predict("shared |User fan\n|Article music\n|Article sport")?;
/// assert_eq!(prediction.ranking()[0].action, 1);
/// # Ok::<(), leveret::Error>(())
/// ```
///
/// # Typed values
///
/// A value means what its JSON means to Vowpal Wabbit under `--chain_hash`. A nested struct or map is a
/// namespace, a number is a value, a string is a category, `true` is 1, and a sequence of numbers is a dense
/// vector. Fields that start with `_` hold the label, and `_multi` the actions.
///
/// ```
/// #[derive(serde::Serialize)]
/// struct Sale<'a> {
///     _label: f32,
///     rooms: u8,
///     district: &'a str,
/// }
///
/// let mut learner = leveret::Learner::new("")?;
/// for _ in 0..100 {
///     learner.learn_value(&Sale { _label: 3.0, rooms: 4, district: "north" })?;
///     learner.learn_value(&Sale { _label: 1.0, rooms: 1, district: "south" })?;
/// }
/// let price = learner.predict("| rooms:1 district:south")?.value().unwrap();
/// assert!((price - 1.0).abs() < 0.05);
/// # Ok::<(), leveret::Error>(())
/// ```
#[derive(Debug)]
pub struct Learner {
    engine: leveret_core::Learner,
    /// The engine's own is brought up to date with this before it learns.
    state: Mutex<PredictState>,
    /// One for each thread that has been predicting at the same time.
    #[allow(clippy::vec_box, reason = "a desk is kilobytes, and moves in and out at every call")]
    idle: Mutex<Vec<Box<Desk>>>,
}

#[derive(Debug)]
struct Desk {
    workspace: Workspace,
    tape: Tape,
}

impl Learner {
    /// A learner that knows nothing yet, from a Vowpal Wabbit argument string.
    pub fn new(arguments: &str) -> Result<Self, Error> {
        Self::with_config(arguments.parse()?)
    }

    /// As [`Self::new`], from typed options.
    pub fn with_config(config: Config) -> Result<Self, Error> {
        leveret_core::Learner::new(config, best_level()).map(Self::from)
    }

    /// Loads a `.lvr` model, or one of Vowpal Wabbit 8 or 9.
    pub fn load(model: &[u8]) -> Result<Self, Error> {
        Self::load_with(model, "")
    }

    /// As [`Self::load`], with `arguments` laid over the model's own, such as another `--epsilon`.
    pub fn load_with(model: &[u8], arguments: &str) -> Result<Self, Error> {
        leveret_core::Learner::load_any(model, &arguments.parse()?, best_level()).map(Self::from)
    }

    /// [`Self::load`] from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        files::load_model(path.as_ref(), &Config::default()).map(Self::from)
    }

    /// Learns the events of a text: Vowpal Wabbit's, or JSON under `--json` or `--dsjson`. After an error, none
    /// of them is learned.
    pub fn learn(&mut self, events: impl AsRef<[u8]>) -> Result<Training, Error> {
        self.update(|engine, desk| desk.workspace.learn(engine, Input::Text(events.as_ref())))
    }

    /// Learns one event from a [typed value](#typed-values).
    pub fn learn_value<T: Serialize + ?Sized>(&mut self, event: &T) -> Result<Training, Error> {
        self.update(|engine, desk| desk.workspace.learn(engine, record(&mut desk.tape, event)?))
    }

    /// Learns a log of any size, plain or gzipped, parsing it on other threads. After an error, the events
    /// before the bad one may have been learned.
    pub fn learn_file(&mut self, path: impl AsRef<Path>) -> Result<Training, Error> {
        let data = InputSpec { path: Some(path.as_ref().into()), ..InputSpec::default() };
        self.update(|engine, _| files::train(engine, &data, &mut Scratch::default(), &mut files::Silent))
    }

    /// Learns a dataset, in as many passes as the flags ask for. If a label does not suit the learner, nothing is
    /// learned.
    pub fn learn_dataset(&mut self, dataset: &Dataset) -> Result<Training, Error> {
        self.update(|engine, _| dataset.train(engine, &mut Scratch::default(), &mut ()))
    }

    /// [`Self::learn_file`] in minibatches, on all cores or on a GPU.
    pub fn learn_file_in_minibatches(
        &mut self,
        path: impl AsRef<Path>,
        minibatch: &Minibatch,
    ) -> Result<Training, Error> {
        let data = InputSpec {
            path: Some(path.as_ref().into()),
            threads: minibatch.threads,
            ..InputSpec::default()
        };
        self.update(|engine, _| minibatch.train(engine, &data, |_| ()))
    }

    /// [`Self::learn_dataset`] in minibatches, on all cores or on a GPU.
    pub fn learn_dataset_in_minibatches(
        &mut self,
        dataset: &Dataset,
        minibatch: &Minibatch,
    ) -> Result<Training, Error> {
        self.update(|engine, _| minibatch.train_dataset(engine, dataset))
    }

    /// Predicts one event. Its label, if it has one, is not used.
    pub fn predict(&self, event: impl AsRef<[u8]>) -> Result<Prediction, Error> {
        self.predictor().predict(event).cloned()
    }

    /// Predicts one event from a [typed value](#typed-values).
    pub fn predict_value<T: Serialize + ?Sized>(&self, event: &T) -> Result<Prediction, Error> {
        self.predictor().predict_value(event).cloned()
    }

    /// For a thread that predicts often, and wants nothing allocated.
    pub fn predictor(&self) -> Predictor<'_> {
        Predictor::new(self)
    }

    /// Hashes a sequence of actions, each a [typed value](#typed-values), for [`Self::rank`].
    pub fn prepare<T: Serialize + ?Sized>(&self, actions: &T) -> Result<Actions, Error> {
        self.at_desk(|desk| desk.workspace.prepare(&self.engine, record(&mut desk.tape, actions)?))
    }

    /// Ranks prepared actions for a context.
    pub fn rank<T: Serialize + ?Sized>(&self, context: &T, actions: &Actions) -> Result<Prediction, Error> {
        self.predictor().rank(context, actions).cloned()
    }

    /// For each of the contexts, which were prepared as actions are, the `count` actions with the lowest scores. Nothing
    /// is explored. `gpu::Catalogue` does the same on a device.
    pub fn top(
        &self,
        contexts: &Actions,
        actions: &Actions,
        count: usize,
    ) -> Result<Vec<Vec<Scored>>, Error> {
        self.engine.top(contexts, actions, count)
    }

    /// The engine's learner inside this one, as the calls of `gpu` take it.
    pub fn engine(&self) -> &leveret_core::Learner {
        &self.engine
    }

    /// Learns what came of choosing one of the prepared actions.
    pub fn learn_outcome<T: Serialize + ?Sized>(
        &mut self,
        context: &T,
        actions: &Actions,
        outcome: Outcome,
    ) -> Result<(), Error> {
        self.update(|engine, desk| {
            desk.workspace.learn_outcome(engine, record(&mut desk.tape, context)?, actions, outcome)
        })
    }

    /// The features of a score by name, those that move it most first. `choice` is an action's position or a
    /// class, and 0 for a regression.
    ///
    /// ```
    /// let mut learner = leveret::Learner::new("--noconstant")?;
    /// learner.learn("1 |house garden\n-1 |house damp")?;
    ///
    /// let reasons = learner.explain("|house garden new", 0)?;
    /// assert_eq!(reasons[0].name, "house^garden");
    /// assert!(reasons[0].effect() > 0.0 && reasons[1].effect() == 0.0);
    /// # Ok::<(), leveret::Error>(())
    /// ```
    pub fn explain(&self, event: impl AsRef<[u8]>, choice: u32) -> Result<Vec<Contribution>, Error> {
        self.at_desk(|desk| desk.workspace.explain(&self.engine, Input::Text(event.as_ref()), choice))
    }

    /// [`Self::explain`] for a [typed value](#typed-values).
    pub fn explain_value<T: Serialize + ?Sized>(
        &self,
        event: &T,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        self.at_desk(|desk| desk.workspace.explain(&self.engine, record(&mut desk.tape, event)?, choice))
    }

    /// The model as `.lvr`. Loading it and going on gives what going on now would.
    pub fn save(&self) -> Vec<u8> {
        let state = *lock(&self.state);
        self.engine.save_with(&state)
    }

    /// The model in either format.
    pub fn save_as(&self, format: ModelFormat) -> Result<Vec<u8>, Error> {
        let (mut bytes, state) = (Vec::new(), *lock(&self.state));
        self.engine.save_as(format, &state, &mut |piece| bytes.extend_from_slice(piece))?;
        Ok(bytes)
    }

    /// Replaces a file with the model, atomically: as `.lvr` if the name ends so, or else in Vowpal Wabbit's format.
    pub fn save_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let state = *lock(&self.state);
        files::save_model(path.as_ref(), &self.engine, &state)
    }

    /// Starts the draws of `--cb_sample`, `--cbify` and slots anew. Copies of one model otherwise draw alike.
    pub fn reseed(&mut self, seed: u64) {
        lock(&self.state).reseed(seed);
    }

    /// The options in force.
    pub fn config(&self) -> &Config {
        self.engine.config()
    }

    /// What the model has learned from, over all its runs.
    pub fn totals(&self) -> &Totals {
        self.engine.totals()
    }

    /// What looks wrong with the flags, judging by the events learned since the learner was made or loaded.
    pub fn warnings(&self) -> Vec<Warning> {
        self.engine.warnings()
    }

    /// Ranks a `Bandit`'s actions, and returns them with the request that it is to keep.
    pub(crate) fn rank_request<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
    ) -> Result<(Vec<Ranked>, Tape), Error> {
        self.at_desk(|desk| {
            desk.tape.record_request(context, actions).map_err(|fault| fault.at(1))?;
            Ok((desk.workspace.rank_request(&self.engine, &desk.tape)?.to_vec(), desk.tape.clone()))
        })
    }

    pub(crate) fn explain_request<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        self.at_desk(|desk| {
            desk.tape.record_request(context, actions).map_err(|fault| fault.at(1))?;
            desk.workspace.explain_request(&self.engine, &desk.tape, choice)
        })
    }

    pub(crate) fn learn_record(&mut self, record: &Record, reward: f32) -> Result<(), Error> {
        self.update(|engine, desk| record.teach(engine, &mut desk.workspace, reward))
    }

    fn state_for(&self, event: &Event) -> PredictState {
        if self.engine.samples() { lock(&self.state).split_off(event) } else { self.engine.predict_state() }
    }

    fn at_desk<R>(&self, work: impl FnOnce(&mut Desk) -> R) -> R {
        work(self.predictor().parts().1)
    }

    fn update<R>(&mut self, work: impl FnOnce(&mut leveret_core::Learner, &mut Desk) -> R) -> R {
        let mut desk = self.take_desk();
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        *self.engine.predict_state_mut() = *state;
        let result = work(&mut self.engine, &mut desk);
        *state = self.engine.predict_state();
        lock(&self.idle).push(desk);
        result
    }

    fn take_desk(&self) -> Box<Desk> {
        let idle = lock(&self.idle).pop();
        idle.unwrap_or_else(|| {
            Box::new(Desk { workspace: Workspace::new(&self.engine), tape: Tape::default() })
        })
    }
}

impl From<leveret_core::Learner> for Learner {
    fn from(engine: leveret_core::Learner) -> Self {
        Self { state: Mutex::new(engine.predict_state()), idle: Mutex::default(), engine }
    }
}

impl From<Learner> for leveret_core::Learner {
    fn from(Learner { mut engine, state, .. }: Learner) -> Self {
        *engine.predict_state_mut() = *lock(&state);
        engine
    }
}

pub(crate) fn record<'t, T: Serialize + ?Sized>(tape: &'t mut Tape, value: &T) -> Result<Input<'t>, Error> {
    tape.record(value).map_err(|fault| fault.at(1))?;
    Ok(Input::Values(tape))
}
