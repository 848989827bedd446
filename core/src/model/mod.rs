//! The one interface of all models, and behind it the linear model, the default policy's model and the reward net.
//!
//! A model estimates the cost of each action of a decision, and learns a target for one of them. It may hold several
//! regressors over the same features, called heads: one for each class, or for each member of a bag. It knows nothing
//! of probabilities, slots or passes, so everything that is written against [`Model`] works for each of them.

mod audit;
mod auto;
pub(crate) mod block;
pub(crate) mod linear;
pub(crate) mod loss;
pub(crate) mod net;
mod query;

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use fearless_simd::Level;

pub use audit::{Audit, Contribution};
pub(crate) use auto::{Auto, FrozenModel};
pub use query::RewardEstimate;
pub(crate) use query::{Estimate, Fit, HeadTarget, Heads, ModelScratch, Query, Target, UpperBound};

use crate::config::{Config, ModelKind};
use crate::data::{FieldId, Row};
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{ConfigError, Error, FileError};
use crate::util::sort::Sorter;
use block::Block;
use linear::{InitialValues, LinearModel};

/// A model that has learned nothing, of the kind that `config` asks for.
pub(crate) fn new(config: &Config, level: Level) -> Result<Box<dyn Model>, Error> {
    let mut model = blank(config, level, InitialValues::default())?;
    if let Some(table) = model.table_mut() {
        table.start(config);
    }
    Ok(model)
}

/// A model for a loader to fill. The linker drops the kinds that Cargo's features leave out.
pub(crate) fn blank(config: &Config, level: Level, initial: InitialValues) -> Result<Box<dyn Model>, Error> {
    match config.model_kind() {
        ModelKind::Auto => Ok(Box::new(Auto::new(config, level)?)),
        ModelKind::Linear if cfg!(feature = "linear") => {
            Ok(Box::new(LinearModel::new(config, level, initial)?))
        }
        ModelKind::Net if cfg!(feature = "net") => Ok(Box::new(net::reward::RewardNet::new(config, level)?)),
        ModelKind::Linear => Err(ConfigError::OnlyAuto.into()),
        ModelKind::Net => {
            Err(ConfigError::OutOfRange { flag: "net", range: "used through leveret/net" }.into())
        }
    }
}

/// What a learner learns.
///
/// A model must estimate and update. The other methods have defaults that follow from those two, or that stand for
/// something the model lacks; [`Config::check_use`] refuses the uses that would need it.
pub(crate) trait Model: Send + Sync {
    // Estimating.

    /// Appends the raw cost of every action, by action and within that by head. Returns the number of terms scored.
    fn estimate(&self, query: &mut Query, heads: Heads, costs: &mut Vec<f32>) -> usize;

    /// The number that [`Self::estimate`] would return.
    fn count_terms(&self, query: &mut Query) -> usize {
        query.with_costs(|query, costs| self.estimate(query, Heads::one(0), costs))
    }

    /// One head's estimate for one action, with `base` added to its score.
    fn predict(&self, query: &mut Query, action: usize, head: u32, base: f32) -> Estimate {
        query.with_costs(|query, costs| {
            let terms = self.estimate(query, Heads::one(head), costs);
            let raw = costs[action] + base;
            Estimate { raw, clamped: raw, linked: raw, terms }
        })
    }

    /// Appends one action's raw score under each of `heads`. Returns the number of its terms.
    fn predict_heads(
        &self,
        query: &mut Query,
        action: usize,
        heads: Range<u32>,
        scores: &mut Vec<f32>,
    ) -> usize {
        let mut terms = 0;
        for head in heads {
            let estimate = self.predict(query, action, head, 0.0);
            scores.push(estimate.raw);
            terms = estimate.terms;
        }
        terms
    }

    /// Turns raw scores into predictions, as [`Estimate::linked`] is made of [`Estimate::raw`].
    fn link(&self, _scores: &mut [f32]) {}

    /// Fills `bounds` with an upper confidence bound on each action's reward, the best estimate first. A bound that
    /// lies below the best so far by more than that one's margin may be given too low.
    ///
    /// `costs` are what [`Self::estimate`] has just given for this query. By default the model is sure of them.
    fn upper_bounds(&self, _query: &mut Query, costs: &[f32], bounds: &mut Vec<UpperBound>) {
        bounds.clear();
        bounds.extend((0..).zip(costs).map(|(action, cost)| UpperBound {
            action,
            reward: -cost,
            margin: 0.0,
        }));
        Sorter::default().sort(bounds, |bound| -bound.reward);
    }

    /// The share of the traffic that should go by [`Self::upper_bounds`], and not by the estimates alone.
    fn optimism(&self) -> f32 {
        1.0
    }

    /// Appends the expected reward of every action, with its interval.
    fn estimate_rewards(&self, query: &mut Query, estimates: &mut Vec<RewardEstimate>) {
        query.with_costs(|query, costs| {
            self.estimate(query, Heads::one(0), costs);
            let unsure = RewardEstimate { reward: 0.0, low: f32::NEG_INFINITY, high: f32::INFINITY };
            estimates.extend(costs.iter().map(|cost| RewardEstimate { reward: 0.0 - cost, ..unsure }));
        });
    }

    /// How far learning `target` would move an action's `prediction`, for each unit of importance.
    fn sensitivity(&self, _query: &mut Query, _action: usize, _prediction: f32, _target: Target) -> f32 {
        f32::INFINITY
    }

    // Updating.

    /// Teaches one head the target of one action.
    fn update(&mut self, query: &mut Query, action: usize, head: u32, target: Target);

    /// [`Self::update`], which also returns the estimate that the update started from.
    fn predict_and_update(&mut self, query: &mut Query, action: usize, head: u32, target: Target) -> Fit {
        let estimate = self.predict(query, action, head, target.base);
        self.update(query, action, head, target);
        let error = estimate.clamped - target.label;
        Fit { estimate, loss: error * error }
    }

    /// Teaches several heads, which rise, a target each for one action.
    fn update_heads(&mut self, query: &mut Query, action: usize, targets: &[HeadTarget]) {
        for target in targets {
            self.update(query, action, target.head, target.to_target());
        }
    }

    /// Teaches one head a label for each action, now or at the latest in [`Self::finish_updates`].
    fn update_all(&mut self, query: &mut Query, head: u32, labels: &[f32], importance: f32) {
        for (action, &label) in labels.iter().enumerate() {
            self.update(query, action, head, Target::new(label, importance));
        }
    }

    /// Makes the updates that [`Self::update_all`] has put off.
    fn finish_updates(&mut self, _query: &mut Query) {}

    /// Notes that an event of this importance weight has been learned, for step sizes that shrink with time.
    fn end_event(&mut self, _weight: f32) {}

    /// Multiplies the step size by `factor`, for the next pass of a run.
    fn decay_step(&mut self, _factor: f32) {}

    /// Undoes [`Self::decay_step`], at the end of a run.
    fn reset_step(&mut self) {}

    /// Applies the penalties that the weights still owe.
    fn apply_penalties(&mut self) {}

    // Explaining.

    /// Shows the query's [`Audit`] the terms of one head's score for one action.
    fn explain(&self, _query: &mut Query, _action: usize, _head: u32) {}

    /// The number of weights that learning has changed.
    fn weights_in_use(&self) -> usize;

    /// 0 for a feature that it has learned from, and otherwise how unexpected that is, up to 1. By default it cannot tell.
    fn novelty(&self, _index: u32, _field: FieldId) -> Option<f32> {
        None
    }

    /// Whether it crosses the context with the actions by itself, so that no `-q` is needed.
    fn crosses_context(&self) -> bool {
        false
    }

    /// The range to which predictions are clamped.
    fn prediction_bounds(&self) -> Bounds {
        Bounds { lowest: f32::MIN, highest: f32::MAX }
    }

    // Merging.

    /// What is averaged besides the blocks.
    fn statistics(&self) -> Statistics {
        Statistics::default()
    }

    /// Takes the average of several models' [`Self::statistics`] for its own.
    fn set_statistics(&mut self, _statistics: &Statistics) {}

    /// How many [`Block`]s its weights take.
    fn blocks(&self) -> usize {
        0
    }

    /// Writes out one block. A weight that has no history of its own counts for `share` in the average.
    fn pack(&self, _number: usize, _share: f32, _block: &mut Block) {}

    /// Takes the weights of a combined block for its own.
    fn unpack(&mut self, _block: &Block) {}

    /// The model as sums over its events, if it is merged by adding those, and has no blocks.
    fn posterior(&self) -> Option<&Auto> {
        None
    }

    /// See [`Self::posterior`].
    fn posterior_mut(&mut self) -> Option<&mut Auto> {
        None
    }

    // Storing.

    /// The tags of the `.lvr` sections that are the model's own.
    fn section_tags(&self) -> &'static [Tag];

    /// Appends those sections. It may hand what `file` holds to `sink` at any time, to save memory.
    fn write_sections(&self, file: &mut SectionWriter, contents: Contents, sink: Sink);

    /// Fills a blank model from all the sections of a file.
    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], contents: Contents) -> Result<(), FileError>;

    /// Takes over from a model of an earlier release, before [`Self::read_sections`].
    fn succeed(&mut self, _predecessor: Box<dyn FrozenModel>) -> Result<(), FileError> {
        Err(FileError::Damaged("the state of --auto is in another kind of model"))
    }

    // Speed, and direct access.

    /// Starts loading the memory that updating `action` will touch.
    fn prefetch_update(&self, _query: &mut Query, _action: usize) {}

    /// Starts loading the weights of an example that is about to come.
    fn prefetch_example(&self, _row: &Row, _scratch: &mut ModelScratch) {}

    /// The large arrays that learning reads at random, for a caller that can back them with huge pages.
    fn random_access_memory(&self) -> [&[f32]; 2] {
        [&[], &[]]
    }

    /// The model as one table of hashed weights, if it is one. Minibatches, L-BFGS, the GPU and Vowpal Wabbit's file
    /// format work on such a table directly.
    fn table(&self) -> Option<&LinearModel> {
        None
    }

    /// See [`Self::table`].
    fn table_mut(&mut self) -> Option<&mut LinearModel> {
        None
    }
}

/// A range of predictions.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Bounds {
    pub lowest: f32,
    pub highest: f32,
}

impl Bounds {
    /// Unlike `f32::clamp`, it takes bounds in any order.
    #[inline(always)]
    pub fn clamp(self, score: f32) -> f32 {
        if score > self.highest {
            self.highest
        } else if score < self.lowest {
            self.lowest
        } else {
            score
        }
    }

    /// The smallest range that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { lowest: self.lowest.min(other.lowest), highest: self.highest.max(other.highest) }
    }
}

/// The part of a model that is averaged apart from its weights.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Statistics {
    /// The average has the union of these.
    pub bounds: Bounds,
    /// The sums that set the step size. The average has their weighted mean, and so keeps the pace that each model
    /// had, as Vowpal Wabbit's nodes do.
    pub means: Vec<f64>,
}

/// How much of a model a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contents {
    /// Only what predicting needs.
    PredictOnly,
    /// Also the optimizer's state, but no single user's features, such as the past events that a model replays.
    WithoutEvents,
    /// All that it takes to go on as if the model had never been saved.
    Whole,
}

impl Contents {
    pub fn has_optimizer(self) -> bool {
        self != Self::PredictOnly
    }
}
