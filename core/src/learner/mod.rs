//! A learner of any kind: one event in, one prediction out, and a model that is a little better.

mod automatic;
mod decisions;
mod groups;
mod plan;
mod prediction;
mod print;
mod rows;
pub(crate) mod sketch;
mod slots;
mod supervised;
mod tally;
pub mod top;
mod warnings;
mod workspace;

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

pub use prediction::{Prediction, Report};
pub use sketch::Sketch;
pub use tally::{Tally, Totals};
pub use warnings::Warning;
pub use workspace::{Actions, Input, Workspace};

use crate::config::{Config, Task};
use crate::data::{Batch, Event};
use crate::explore::{Buffers, Model, Ranked};
use crate::features::CONSTANT_HASH;
use crate::format::Parser;
use crate::kernel::{CROSS_PRIME, slot};
use crate::model::auto::{self, Auto};
use crate::model::linear::{Audit, Contribution, Engine, Layout, Regressor, Weights, Work};
use crate::util::error::{Error, Fault};
use crate::util::random::Random;
pub(crate) use plan::Plan;
pub(crate) use warnings::Seen;

/// A model with the rules by which it predicts and learns.
///
/// ```
/// use leveret_core::{Batch, Learner, Level, Scratch};
///
/// let mut learner = Learner::new("--cb_explore_adf -q UA".parse()?, Level::baseline())?;
/// let (mut batch, mut scratch) = (Batch::default(), Scratch::default());
/// learner.parser().parse(b"shared |User fan\n|Article news\n0:-1:0.5 |Article sport", &mut batch)?;
///
/// learner.learn(&batch.event(0), &mut scratch)?;
/// learner.predict(&batch.event(0), &mut learner.predict_state(), &mut scratch)?;
/// assert_eq!(scratch.prediction().ranking()[0].action, 1);
/// # Ok::<(), leveret_core::Error>(())
/// ```
pub struct Learner {
    pub(crate) config: Config,
    pub(crate) plan: Plan,
    pub(crate) model: Model,
    pub(crate) state: PredictState,
    pub(crate) totals: Totals,
    pub(crate) sketch: Sketch,
    pub(crate) seen: Seen,
}

/// What changes as a learner predicts. It is apart from the model, so that threads can share that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PredictState {
    pub(crate) random: Random,
    /// Events played under `--cbify`, whose count seeds each one's draw.
    pub(crate) simulated: u64,
    /// From the first event with several slots on, the slot's number is a feature.
    pub(crate) numbers_slots: bool,
    /// Whether classes count from 0 or 1, once a label has shown it.
    pub(crate) first_class: Option<u32>,
}

impl PredictState {
    /// Starts the draws anew from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        (self.random, self.simulated) = (Random(seed), seed);
    }

    /// A copy to predict `event` with, while this one moves past the draws that that will take.
    pub fn split_off(&mut self, event: &Event) -> Self {
        let copy = *self;
        for _ in 0..event.slots.rows.len().max(1) {
            self.random.uniform();
        }
        self.simulated = self.simulated.wrapping_add(1);
        copy
    }
}

/// The memory that predicting and learning work in. Keep one for each thread, and they allocate nothing.
#[derive(Debug, Clone, Default)]
pub struct Scratch {
    rewritten: Batch,
    pub(crate) space: Space,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Space {
    prediction: Prediction,
    /// Whether nobody will look at the prediction.
    pub(crate) is_unobserved: bool,
    /// The scores before any clamp or link, where the prediction does not have them.
    raw: Vec<f32>,
    pub(crate) linear: Work,
    bandit: Buffers,
    auto: auto::Work,
    /// The rows of the decision at hand, when they are not the event's own.
    rows: Batch,
    ranking: Vec<Ranked>,
    positions: Vec<u32>,
    taken: Vec<bool>,
}

impl Scratch {
    /// The last prediction that was made here.
    pub fn prediction(&self) -> &Prediction {
        &self.space.prediction
    }

    /// Shows `audit` every score that is worked out here from now on.
    pub fn set_audit(&mut self, audit: Audit) {
        self.space.linear.audit = Some(Box::new(audit));
    }

    /// The regression at work on the last example that was predicted here, and its scores.
    pub(crate) fn engine<'a>(&'a mut self, regressor: &'a Regressor) -> (Engine<'a>, &'a [f32]) {
        (Engine { regressor, work: &mut self.space.linear }, &self.space.raw)
    }

    /// The audit, if one was set.
    pub fn audit(&mut self) -> Option<&mut Audit> {
        self.space.linear.audit.as_deref_mut()
    }
}

/// One flow serves predicting and learning; this says which it is.
pub(crate) enum Access<'a> {
    Read(&'a Model),
    Write(&'a mut Model),
}

impl Access<'_> {
    #[inline]
    fn get(&self) -> &Model {
        match self {
            Self::Read(model) => model,
            Self::Write(model) => model,
        }
    }

    #[inline]
    fn get_mut(&mut self) -> Option<&mut Model> {
        match self {
            Self::Read(_) => None,
            Self::Write(model) => Some(model),
        }
    }
}

impl Learner {
    /// A learner that knows nothing yet. `level` picks the instruction set; all give the same bits.
    pub fn new(config: Config, level: Level) -> Result<Self, Error> {
        let mut learner = Self::blank(config, level, |layout| layout)?;
        let Self { config, plan, model, .. } = &mut learner;
        plan.regressor.start(config, &mut model.weights);
        if let Some(bias) = config.constant {
            let slot = slot(CONSTANT_HASH, 0, model.weights.table.len());
            model.weights.table[slot] = bias;
        }
        learner.apply_prediction_bounds();
        Ok(learner)
    }

    /// A learner for a loader to fill.
    pub(crate) fn blank(
        mut config: Config,
        level: Level,
        adjust: impl FnOnce(Layout) -> Layout,
    ) -> Result<Self, Error> {
        config.check()?;
        // So that a `Bandit`'s log means what its objects did.
        config.chain_hash |= config.auto;
        let plan = Plan::new(&config, level);
        let weights = Weights::new(adjust(plan.regressor.layout(&config, config.models() as u32)))?;
        let auto = if config.auto { Some(Box::new(Auto::new(&config, level)?)) } else { None };
        let random = Random(config.random_seed.unwrap_or(0));
        let state = PredictState { random, first_class: config.indexing, ..PredictState::default() };
        let model = Model { auto, ..Model::new(weights) };
        let model = Model { net: crate::model::net::reward::RewardNet::new(&config, level)?, ..model };
        Ok(Self {
            config,
            plan,
            model,
            state,
            totals: Totals::default(),
            sketch: Sketch::default(),
            seen: Seen::default(),
        })
    }

    pub(crate) fn apply_prediction_bounds(&mut self) {
        let weights = &mut self.model.weights;
        weights.lowest = self.config.min_prediction.unwrap_or(weights.lowest);
        weights.highest = self.config.max_prediction.unwrap_or(weights.highest);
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

    /// A parser for this learner's input.
    pub fn parser(&self) -> Parser {
        Parser::new(&self.config, self.plan.regressor.level)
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
        self.plan.samples
    }

    /// Leaves the event's prediction in `scratch`. A label only goes into the report's loss.
    pub fn predict(
        &self,
        event: &Event,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<Report, Error> {
        self.plan.run(Access::Read(&self.model), event, state, scratch).map_err(|fault| fault.at(event.line))
    }

    /// Predicts the event, then learns from its label. Under `-t` it only predicts.
    #[inline]
    pub fn learn(&mut self, event: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        if self.config.testonly {
            return self.test(event, scratch);
        }
        let report = self.plan.run(Access::Write(&mut self.model), event, &mut self.state, scratch);
        let report = report.map_err(|fault| fault.at(event.line))?;
        if report.loss.is_some() {
            self.model.weights.time += f64::from(report.weight);
        }
        self.totals.add(&report);
        self.sketch.add(event);
        self.seen.add(event);
        Ok(report)
    }

    /// [`Self::predict`], from the learner's own state.
    pub fn test(&mut self, event: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        let report = self.plan.run(Access::Read(&self.model), event, &mut self.state, scratch);
        self.seen.add(event);
        report.map_err(|fault| fault.at(event.line))
    }

    /// The terms of one action's or class's score, those that move it most first. They add up to the score
    /// before any clamp or link. The event must come from a parser that keeps names.
    ///
    /// `choice` is an action's position or a class, and 0 for a regression. Of several models that vote, the
    /// first is explained; of several slots, the first that offers the action.
    pub fn explain(&self, event: &Event, choice: u32) -> Result<Vec<Contribution>, Error> {
        self.config.check_has_terms("explain")?;
        let mut scratch = Scratch::default();
        scratch.set_audit(Audit::explaining(choice));
        self.predict(event, &mut self.predict_state(), &mut scratch)?;
        let contributions = scratch.space.linear.audit.and_then(|audit| audit.into_contributions());
        contributions
            .ok_or_else(|| Fault::Structure("there is no such action or class to explain").at(event.line))
    }

    /// The tables that learning reads at random, for a caller that can back them with huge pages.
    pub fn tables(&self) -> [&[f32]; 2] {
        [&self.model.weights.table, &self.model.weights.state]
    }

    /// Starts loading the weights of an example that is about to come. One with many terms overlaps its own loads,
    /// so only the first few crosses are worth it.
    #[inline]
    pub(crate) fn prefetch(&self, batch: &Batch, index: usize, scratch: &Scratch) {
        const FEW: usize = 4;
        let (weights, shift) = (&self.model.weights, self.plan.regressor.recipe.shift);
        if weights.is_beyond_cache() && index < batch.len() && !self.plan.task.is_bandit() {
            let (row, learns) = (batch.first_row(index), !self.config.testonly);
            weights.prefetch(row.indices.iter().map(|index| index << shift), learns);
            for &[left, right] in scratch.space.linear.crosses.pairs().iter().take(FEW) {
                let (firsts, seconds) = (&row.indices[row.find(left)], &row.indices[row.find(right)]);
                for first in firsts.iter().take(FEW) {
                    let cross = |second: &u32| (first.wrapping_mul(CROSS_PRIME) ^ second) << shift;
                    weights.prefetch(seconds.iter().take(FEW).map(cross), learns);
                }
            }
        }
    }

    pub(crate) fn task(&self) -> Task {
        self.plan.task
    }
}

impl core::fmt::Debug for Learner {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(out, "Learner({})", self.config)
    }
}
