//! A learner that takes text or typed values, and that threads can share.

mod files;
mod predictor;
mod recorded;

use std::sync::{Mutex, PoisonError};

use leveret_core::format::ActionTable;
use leveret_core::ranking::Scored;
use leveret_core::{
    Actions, Config, Contribution, Error, Event, Input, ModelFormat, Outcome, PredictState, Prediction, Tape,
    Totals, Training, Warning, Workspace,
};
use serde::Serialize;

pub use predictor::Predictor;

use crate::util::best_level;
use crate::util::sync::lock;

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
/// `--auto` infers what a value means, as `docs/features.md` says. To other learners it means what its JSON means to
/// Vowpal Wabbit under `--chain_hash`. A nested struct or map is a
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
    /// The state that predictions go on from. The engine's own is brought up to date with it before it learns.
    state: Mutex<PredictState>,
    /// The memory that is not in use, of which there is one for each thread that has predicted at the same time.
    #[allow(clippy::vec_box, reason = "each is kilobytes, and moves in and out at every call")]
    idle: Mutex<Vec<Box<ThreadScratch>>>,
}

/// The memory in which one thread reads, predicts and learns events.
#[derive(Debug)]
pub(crate) struct ThreadScratch {
    pub workspace: Workspace,
    pub tape: Tape,
}

impl ThreadScratch {
    pub fn new(engine: &leveret_core::Learner) -> Self {
        Self { workspace: Workspace::new(engine), tape: Tape::default() }
    }
}

impl Learner {
    /// Makes a learner that knows nothing yet, from a Vowpal Wabbit argument string.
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

    /// Learns the events of a text: Vowpal Wabbit's, or JSON under `--json` or `--dsjson`. After an error, none
    /// of them is learned.
    pub fn learn(&mut self, events: impl AsRef<[u8]>) -> Result<Training, Error> {
        self.learn_input(Input::Text(events.as_ref()), &mut ())
    }

    /// Learns one event from a [typed value](#typed-values).
    pub fn learn_value<T: Serialize + ?Sized>(&mut self, event: &T) -> Result<Training, Error> {
        self.update(|engine, scratch| scratch.workspace.learn(engine, record(&mut scratch.tape, event)?))
    }

    /// Predicts one event. Its label, if it has one, is not used.
    pub fn predict(&self, event: impl AsRef<[u8]>) -> Result<Prediction, Error> {
        self.predictor().predict(event).cloned()
    }

    /// Predicts one event from a [typed value](#typed-values).
    pub fn predict_value<T: Serialize + ?Sized>(&self, event: &T) -> Result<Prediction, Error> {
        self.predictor().predict_value(event).cloned()
    }

    /// Makes a predictor for a thread that predicts often, and wants nothing allocated.
    pub fn predictor(&self) -> Predictor<'_> {
        Predictor::new(self)
    }

    /// Hashes a sequence of actions, each a [typed value](#typed-values), for [`Self::rank`].
    pub fn prepare<T: Serialize + ?Sized>(&self, actions: &T) -> Result<Actions, Error> {
        self.with_scratch(|scratch| {
            scratch.workspace.prepare(&self.engine, record(&mut scratch.tape, actions)?)
        })
    }

    /// Ranks prepared actions for a context.
    pub fn rank<T: Serialize + ?Sized>(&self, context: &T, actions: &Actions) -> Result<Prediction, Error> {
        self.predictor().rank(context, actions).cloned()
    }

    /// Finds the `count` actions with the lowest scores for each of the contexts, which were prepared as actions are.
    /// Nothing is explored. `gpu::Catalogue` does the same on a device.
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
        self.update(|engine, scratch| {
            scratch.workspace.learn_outcome(engine, record(&mut scratch.tape, context)?, actions, outcome)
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
        self.explain_input(Input::Text(event.as_ref()), choice)
    }

    /// [`Self::explain`] for a [typed value](#typed-values).
    pub fn explain_value<T: Serialize + ?Sized>(
        &self,
        event: &T,
        choice: u32,
    ) -> Result<Vec<Contribution>, Error> {
        self.with_scratch(|scratch| {
            scratch.workspace.explain(&self.engine, record(&mut scratch.tape, event)?, choice)
        })
    }

    /// The model as `.lvr`. Loading it and going on gives what going on now would.
    pub fn save(&self) -> Vec<u8> {
        let state = *lock(&self.state);
        self.engine.save_with(&state)
    }

    /// The model in either format.
    pub fn save_as(&self, format: ModelFormat) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let state = *lock(&self.state);
        self.engine.save_as(format, &state, &mut |piece| bytes.extend_from_slice(piece))?;
        Ok(bytes)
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

    /// The names of the actions that it has found in tables, or was given. A ranking of those has their positions.
    pub fn action_names(&self) -> Vec<&str> {
        self.engine.action_names().collect()
    }

    /// Replaces those actions with the rows of a CSV `table`, whose other columns are their features. Their names are in
    /// the column called `key`, or as the action column of earlier tables is, or `id`, unless it has only one.
    pub fn set_actions(&mut self, table: impl AsRef<[u8]>, key: Option<&str>) -> Result<(), Error> {
        self.engine.set_actions(table.as_ref(), key)
    }

    /// [`Self::set_actions`] from any table, such as one of Arrow's.
    pub fn set_actions_from(&mut self, table: &dyn ActionTable, key: Option<&str>) -> Result<(), Error> {
        self.engine.set_actions(table, key)
    }

    /// What looks wrong with the flags or the input, judging by the events learned since the learner was made or loaded.
    pub fn warnings(&self) -> Vec<Warning> {
        self.engine.warnings()
    }

    /// Has `work` change the engine, with the state of its predictions up to date.
    pub(crate) fn with_engine<R>(&mut self, work: impl FnOnce(&mut leveret_core::Learner) -> R) -> R {
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        *self.engine.predict_state_mut() = *state;
        let result = work(&mut self.engine);
        *state = self.engine.predict_state();
        result
    }

    /// The state to predict `event` with. If that takes random draws, the shared state moves past them.
    fn state_for(&self, event: &Event) -> PredictState {
        if self.engine.samples() { lock(&self.state).split_off(event) } else { self.engine.predict_state() }
    }

    fn with_scratch<R>(&self, work: impl FnOnce(&mut ThreadScratch) -> R) -> R {
        work(self.predictor().parts().1)
    }

    fn update<R>(&mut self, work: impl FnOnce(&mut leveret_core::Learner, &mut ThreadScratch) -> R) -> R {
        let mut scratch = self.take_scratch();
        let result = self.with_engine(|engine| work(engine, &mut scratch));
        lock(&self.idle).push(scratch);
        result
    }

    fn take_scratch(&self) -> Box<ThreadScratch> {
        let idle = lock(&self.idle).pop();
        idle.unwrap_or_else(|| Box::new(ThreadScratch::new(&self.engine)))
    }
}

#[doc(hidden)]
impl From<leveret_core::Learner> for Learner {
    fn from(engine: leveret_core::Learner) -> Self {
        Self { state: Mutex::new(engine.predict_state()), idle: Mutex::default(), engine }
    }
}

#[doc(hidden)]
impl From<Learner> for leveret_core::Learner {
    fn from(Learner { mut engine, state, .. }: Learner) -> Self {
        *engine.predict_state_mut() = *lock(&state);
        engine
    }
}

/// Writes a typed value over `tape`, as the input of a call.
pub(crate) fn record<'t, T: Serialize + ?Sized>(tape: &'t mut Tape, value: &T) -> Result<Input<'t>, Error> {
    tape.record(value).map_err(|fault| fault.at(1))?;
    Ok(Input::Values(tape))
}
