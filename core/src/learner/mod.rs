//! A learner of any task: one event in, one prediction out, and a model that is a little better.

mod attribution;
mod catalogue;
mod conventions;
mod decisions;
mod groups;
mod inspect;
mod last_request;
mod pipeline;
mod prediction;
mod prediction_table;
mod print;
mod pyvw;
mod ranked_slots;
mod requests;
mod scratch;
pub(crate) mod sketch;
mod slots;
mod step;
mod supervised;
pub mod top;
mod totals;
mod warnings;
mod workspace;

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::Level;

pub use attribution::FieldImportance;
pub(crate) use catalogue::Catalogue;
pub(crate) use conventions::{Conventions, StringSpelling};
pub(crate) use inspect::Inspector;
pub use prediction::{Prediction, Report};
pub(crate) use prediction_table::PlacedEvent;
pub use prediction_table::{Choice, PredictionColumns, PredictionForm, PredictionRow};
pub(crate) use requests::{Drawn, Lesson};
pub use scratch::{PredictState, Scratch};
pub use sketch::Sketch;
pub use totals::Totals;
pub(crate) use warnings::InputProfile;
pub use warnings::Warning;
pub use workspace::{Actions, Input, Workspace};

use crate::config::{Config, Task};
use crate::data::{Batch, Event, Label, Outcome};
use crate::explore::Learned;
use crate::format::Parser;
use crate::model::linear::LinearModel;
use crate::model::{self, Audit, Contribution, Model};
use crate::util::error::{ConfigError, Error, Fault};
use crate::util::random::Random;
use pipeline::{Access, Pipeline};
use scratch::Buffers;
use sketch::Digest;

/// A model with the rules by which it predicts and learns.
///
/// ```
/// use leveret_core::{Batch, Learner, Level, Scratch};
///
/// let mut learner = Learner::new("--cb_explore_adf -q UA".parse()?, Level::baseline())?;
/// let mut batch = Batch::default();
/// learner.parser().parse(b"shared |User fan\n|Article news\n0:-1:0.5 |Article sport", &mut batch)?;
///
/// let mut scratch = Scratch::default();
/// learner.learn(&batch.event(0), &mut scratch)?;
/// learner.predict(&batch.event(0), &mut learner.predict_state(), &mut scratch)?;
/// assert_eq!(scratch.prediction().ranking()[0].action, 1);
/// # Ok::<(), leveret_core::Error>(())
/// ```
pub struct Learner {
    pub(crate) config: Config,
    pub(crate) level: Level,
    pub(crate) pipeline: Pipeline,
    pub(crate) learned: Learned,
    pub(crate) state: PredictState,
    pub(crate) totals: Totals,
    /// Its counts when it was last averaged with other learners, if it has been.
    pub(crate) inherited: Vec<f64>,
    pub(crate) sketch: Sketch,
    pub(crate) conventions: Conventions,
    pub(crate) profile: InputProfile,
    pub(crate) inspector: Inspector,
}

impl Learner {
    /// A learner that knows nothing yet. `level` picks the instruction set; all give the same bits.
    pub fn new(config: Config, level: Level) -> Result<Self, Error> {
        Self::with_model(config, level, |config| model::new(config, level))
    }

    /// Checks the options, and makes a learner of the model that `make_model` gives for them.
    pub(crate) fn with_model(
        config: Config,
        level: Level,
        make_model: impl FnOnce(&Config) -> Result<Box<dyn Model>, Error>,
    ) -> Result<Self, Error> {
        config.check()?;
        let config = config.completed();
        let state = PredictState {
            random: Random(config.random_seed.unwrap_or(0)),
            first_class: config.indexing,
            ..PredictState::default()
        };
        Ok(Self {
            level,
            learned: Learned::new(make_model(&config)?, config.heads() as usize),
            pipeline: Pipeline::new(&config),
            config,
            state,
            totals: Totals::default(),
            inherited: Vec::new(),
            sketch: Sketch::default(),
            conventions: Conventions::default(),
            profile: InputProfile::default(),
            inspector: Inspector::default(),
        })
    }

    /// The options in force: a loaded model's, with those given when it was loaded.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// What the model has been through, over all its runs.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// A sample of the logged decisions that it has learned from, by which an evaluation knows them again.
    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    /// The number of weights that learning has changed from their initial value.
    pub fn weights_in_use(&self) -> usize {
        self.learned.model.weights_in_use()
    }

    /// A parser for this learner's input.
    pub fn parser(&self) -> Parser {
        Parser::new(&self.config, self.level).joining_strings(self.conventions.strings.is_joined())
    }

    /// The state to start [`Self::predict`] from.
    pub fn predict_state(&self) -> PredictState {
        self.state
    }

    /// The state that [`Self::learn`] and [`Self::test`] go on from, and that is saved with the model.
    pub fn predict_state_mut(&mut self) -> &mut PredictState {
        &mut self.state
    }

    /// Whether predictions are drawn at random, and so use up their [`PredictState`].
    pub fn samples(&self) -> bool {
        self.config.cb_sample || matches!(self.task(), Task::Slots | Task::Slates | Task::Simulated { .. })
    }

    /// Leaves the event's prediction in `scratch`. A label only goes into the report's loss.
    pub fn predict(
        &self,
        event: &Event,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<Report, Error> {
        let mut decision = None;
        let event = self.conventions.catalogue.resolve(event, &mut decision);
        self.pipeline
            .run(Access::Read(&self.learned), event, state, scratch)
            .map_err(|fault| fault.at(event.line))
    }

    /// Predicts the event, then learns from its label. Under `-t` it only predicts.
    #[inline]
    pub fn learn(&mut self, event: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        let report = self.learn_unsketched(event, scratch)?;
        if !self.config.testonly {
            self.sketch.add(event);
        }
        Ok(report)
    }

    /// [`Self::learn`] for a caller that calls [`Self::add_to_sketch`] when the outcome is final.
    #[inline]
    pub(crate) fn learn_unsketched(&mut self, event: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        if self.config.testonly {
            return self.test(event, scratch);
        }
        self.conventions.catalogue.add_named(event)?;
        let mut decision = None;
        let event = self.conventions.catalogue.resolve(event, &mut decision);
        let report = self.pipeline.run(Access::Write(&mut self.learned), event, &mut self.state, scratch);
        let report = report.map_err(|fault| fault.at(event.line))?;
        if event.replaces.is_some() {
            // The event has been counted already.
            self.totals.loss += f64::from(report.loss.unwrap_or(0.0));
            return Ok(report);
        }
        if report.loss.is_some() {
            self.learned.model.end_event(report.weight);
        }
        self.inspector.lacks_probabilities |=
            matches!(event.label, Label::Outcome(outcome) if !outcome.has_probability());
        self.totals.add(&report);
        self.profile.add(event);
        Ok(report)
    }

    /// See [`Self::learn_unsketched`].
    pub(crate) fn add_to_sketch(&mut self, digest: Digest, outcome: Outcome) {
        if !self.config.testonly {
            self.sketch.add_digest(digest, outcome);
        }
    }

    /// [`Self::predict`], from the learner's own state.
    pub fn test(&mut self, event: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        // A model that has no names, as one in Vowpal Wabbit's format has not, finds them here too.
        if !self.knows_columns() {
            self.conventions.catalogue.add_named(event)?;
        } else if event.names_action {
            self.check_action_is_known(event);
        }
        let mut decision = None;
        let event = self.conventions.catalogue.resolve(event, &mut decision);
        let report = self.pipeline.run(Access::Read(&self.learned), event, &mut self.state, scratch);
        self.profile.add(event);
        report.map_err(|fault| fault.at(event.line))
    }

    /// The terms of one action's or class's score, those that move it most first. They add up to the score
    /// before any clamp or link. The event must come from a parser that keeps names.
    ///
    /// `choice` is an action's position or a class, and 0 for a regression. Of several models that vote, the
    /// first is explained; of several slots, the first that offers the action. Where a score is no sum of named
    /// weights, as under `--auto` and `--net`, there is a term for each field, with the value 1.
    pub fn explain(&self, event: &Event, choice: u32) -> Result<Vec<Contribution>, Error> {
        if self.learned.model.table().is_none() || !Task::ALL_ARE_BUILT {
            let mut decision = None;
            let event = self.conventions.catalogue.resolve(event, &mut decision);
            return self.attribute(event, choice as usize).map_err(|fault| fault.at(event.line));
        }
        let mut scratch = Scratch::default();
        scratch.set_audit(Audit::explaining(choice));
        self.predict(event, &mut self.predict_state(), &mut scratch)?;
        let contributions = scratch.buffers.model.audit.and_then(|audit| audit.into_contributions());
        contributions.ok_or_else(|| Fault::NothingToExplain.at(event.line))
    }

    /// The arrays that learning reads at random, for a caller that can back them with huge pages.
    pub fn tables(&self) -> [&[f32]; 2] {
        self.learned.model.random_access_memory()
    }

    /// The arrays of a large table that keeps only the weights in use. Each fills from its start.
    #[doc(hidden)]
    pub fn compact_tables(&self) -> Option<[&[f32]; 3]> {
        self.learned.model.table()?.compact_memory()
    }

    /// The model as one table of weights, for the methods that work on that directly.
    pub(crate) fn weight_table(&self) -> Result<&LinearModel, ConfigError> {
        self.learned.model.table().ok_or(ConfigError::NoWeightTable)
    }

    /// See [`Self::weight_table`].
    pub(crate) fn weight_table_mut(&mut self) -> Result<&mut LinearModel, ConfigError> {
        self.learned.model.table_mut().ok_or(ConfigError::NoWeightTable)
    }

    /// Starts loading the weights of an example that is about to come. A decision has enough work of its own to
    /// overlap its loads with.
    #[inline]
    pub(crate) fn prefetch(&self, batch: &Batch, index: usize, scratch: &mut Scratch) {
        if index < batch.len() && !self.task().is_bandit() {
            self.learned.model.prefetch_example(&batch.first_row(index), &mut scratch.buffers.model);
        }
    }

    #[inline]
    pub(crate) fn task(&self) -> Task {
        self.pipeline.task
    }
}

impl core::fmt::Debug for Learner {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(out, "Learner({})", self.config)
    }
}
