//! `--auto`: a bandit that needs no flags. `docs/default-policy.md` describes it.
//!
//! [`inputs`] turns features into terms. The [`hurdle`] model, which is two Bayesian [GLMs](glm) of their crosses,
//! estimates each reward. A [regression for each action](per_action) corrects it where that predicts better.
//! [`upper_bounds`] adds what they are unsure of, and [`learn`] updates them. Another policy's log may call for a
//! correction of its [`confounding`], and for less [`optimism`]. A part that has no say in the estimates learns from a
//! [sample](sampling). Models that have learned apart [`merge`].

mod blend;
mod confounding;
mod glm;
mod hurdle;
mod inputs;
mod learn;
mod merge;
mod optimism;
mod outliers;
mod per_action;
mod predecessor;
mod sampling;
mod upper_bounds;

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::Level;

pub(crate) use predecessor::FrozenModel;

use super::query::Cached;
use super::{Contents, Heads, Model, Query, RewardEstimate, Target, UpperBound};
use crate::config::Config;
use crate::data::FieldId;
use crate::features::Decision;
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};
use crate::util::sort::Sorter;
use crate::util::word_lists::{ListReader, ListWriter};
use confounding::Confounding;
use hurdle::{Hurdle, HurdleBuffers};
use inputs::{DecisionTerms, GroupSet, Inputs};
use merge::History;
use optimism::Optimism;
use outliers::LargestRewards;
use per_action::{PerAction, PerActionBuffers, Regressed};
use predecessor::{Handover, Predecessor};

/// The tag of its sections in `.lvr`. `docs/formats.md` specifies them.
const TAG: Tag = *b"BAYS";
/// The range to which an event's importance weight is clamped.
const MIN_WEIGHT: f32 = 1e-4;
const MAX_WEIGHT: f32 = 1e4;

/// All that `--auto` has learned.
#[derive(Clone)]
pub(crate) struct Auto {
    level: Level,
    /// The number of events after which the past counts for half, if it fades at a set rate.
    half_life: Option<u32>,
    /// The learners that share the events, while it is one of them. It is not stored.
    replicas: u32,
    history: History,
    inputs: Inputs,
    largest_rewards: LargestRewards,
    hurdle: Hurdle,
    per_action: PerAction,
    confounding: Confounding,
    optimism: Optimism,
    predecessor: Option<Predecessor>,
}

/// The reusable memory of `--auto`, which holds the decision at hand.
#[derive(Debug, Clone, Default)]
pub(super) struct Buffers {
    decision: DecisionTerms,
    hurdle: HurdleBuffers,
    per_action: PerActionBuffers,
    weighted: HurdleBuffers,
    /// What the predecessor expects of each action, if there is one.
    frozen_rewards: Vec<f32>,
    /// It is empty until the actions have been estimated.
    estimates: Vec<ActionEstimate>,
    bounds: Vec<UpperBound>,
    sorter: Sorter<UpperBound>,
}

/// An expected reward, and how much more it is worth for what trying it would teach.
#[derive(Debug, Clone, Copy, Default)]
struct Estimate {
    mean: f32,
    /// What `bonus` is added to. Unlike the mean of a rare reward, it is not raised by mere ignorance.
    median: f32,
    bonus: f32,
}

/// What the models expect of an action.
#[derive(Debug, Clone, Copy)]
struct ActionEstimate {
    hurdle: Estimate,
    regressed: Option<Regressed>,
    /// The blend of their expected rewards.
    mean: f32,
    /// How much more the [weighted model](confounding) expects, if it was asked.
    weighted_lead: f32,
}

/// Which models are asked about an action.
#[derive(Debug, Clone, Copy)]
struct Asking {
    regression_share: f32,
    weighted: bool,
    /// The groups of the actions' terms that they use.
    groups: GroupSet,
}

/// A reward to learn.
#[derive(Debug, Clone, Copy)]
struct Lesson {
    action: usize,
    reward: f32,
    /// Its importance weight.
    weight: f32,
    /// The reward that was learned earlier for the same decision, and that this one corrects.
    replaces: Option<f32>,
    /// How likely its action was, if another policy may have chosen it.
    probability: Option<f32>,
    /// The slot in which it was shown, from 0.
    place: u32,
}

impl ActionEstimate {
    /// The estimate in which the regression, if there is one, has this `share`.
    fn blend(hurdle: Estimate, regressed: Option<Regressed>, share: f32) -> Self {
        let mean = hurdle.mean + regressed.map_or(0.0, |regressed| share * (regressed.mean - hurdle.mean));
        Self { hurdle, regressed, mean, weighted_lead: 0.0 }
    }
}

impl Auto {
    pub fn new(config: &Config, level: Level) -> Result<Self, Error> {
        let bits = config.bits();
        let inputs = Inputs::new(bits).ok_or(Error::OutOfMemory { bits })?;
        Ok(Self {
            level,
            half_life: config.half_life,
            replicas: 1,
            history: History::default(),
            largest_rewards: LargestRewards::default(),
            hurdle: Hurdle::new(bits, inputs.group_counts()),
            per_action: PerAction::new(),
            confounding: Confounding::new(bits, inputs.group_counts()),
            optimism: Optimism::default(),
            predecessor: None,
            inputs,
        })
    }

    /// Prepares `buffers` for a decision.
    fn start(&self, rows: &Decision, buffers: &mut Buffers) {
        buffers.decision.load(self.level, &self.inputs, rows);
        buffers.hurdle.start();
        buffers.per_action.start();
        buffers.weighted.start();
        buffers.estimates.clear();
        buffers.frozen_rewards.clear();
        if let Some(predecessor) = &self.predecessor {
            predecessor.model.estimate(rows, &mut buffers.frozen_rewards);
        }
    }

    /// Estimates each action of the decision that `buffers` have been started on.
    fn estimate_actions(&self, rows: &Decision, buffers: &mut Buffers) {
        let weighted_share = self.confounding.share();
        let predecessor_share = self.predecessor_share();
        let asking = self.asking(weighted_share > 0.0);
        for action in 0..rows.actions.len() {
            let mut estimate = self.estimate_action(rows, buffers, action, asking);
            estimate.mean += weighted_share * estimate.weighted_lead;
            if let Some(frozen) = buffers.frozen_rewards.get(action) {
                estimate.mean += predecessor_share * (frozen - estimate.mean);
            }
            buffers.estimates.push(estimate);
        }
    }

    /// Asks the models that have a share in the estimates, and perhaps the `weighted` one.
    fn asking(&self, weighted: bool) -> Asking {
        let mut groups = self.hurdle.used_groups();
        if weighted {
            groups = groups.union(self.confounding.weighted.used_groups());
        }
        Asking { regression_share: self.per_action.share(), weighted, groups }
    }

    /// The estimate for one action by the models that learn every event alike.
    #[inline]
    fn estimate_action(
        &self,
        rows: &Decision,
        buffers: &mut Buffers,
        action: usize,
        asking: Asking,
    ) -> ActionEstimate {
        let share = asking.regression_share;
        let regressed = if share > 0.0 { self.regress(buffers, action) } else { None };
        let needs_hurdle = share < 1.0 || regressed.is_none();
        if needs_hurdle || asking.weighted {
            buffers.decision.load_action(self.level, &self.inputs, rows, action, asking.groups);
        }
        let mut hurdle = Estimate::default();
        if needs_hurdle {
            hurdle = self.hurdle.estimate(self.level, &buffers.decision, &mut buffers.hurdle);
        }
        let mut estimate = ActionEstimate::blend(hurdle, regressed, share);
        if asking.weighted {
            let weighted =
                self.confounding.weighted.estimate(self.level, &buffers.decision, &mut buffers.weighted);
            estimate.weighted_lead = weighted.mean - estimate.mean;
        }
        estimate
    }

    fn regress(&self, buffers: &mut Buffers, action: usize) -> Option<Regressed> {
        self.per_action.estimate(
            self.level,
            &self.inputs.stats,
            &buffers.decision,
            &mut buffers.per_action,
            action,
        )
    }

    fn predecessor_share(&self) -> f32 {
        self.predecessor.as_ref().map_or(0.0, Predecessor::share)
    }
}

impl Model for Auto {
    /// It has one head.
    fn estimate(&self, query: &mut Query, _: Heads, costs: &mut Vec<f32>) -> usize {
        let terms = self.count_terms(query);
        let buffers = &mut query.scratch.auto;
        self.estimate_actions(&query.decision, buffers);
        // Unlike negating, subtracting from 0 never gives a cost of -0.
        costs.extend(buffers.estimates.iter().map(|estimate| 0.0 - estimate.mean));
        terms
    }

    fn count_terms(&self, query: &mut Query) -> usize {
        let buffers = &mut query.scratch.auto;
        buffers.decision.slots = query.slots;
        self.start(&query.decision, buffers);
        query.cached = Cached::Estimates;
        buffers.decision.context_terms().len().saturating_mul(buffers.decision.count_action_terms())
    }

    fn upper_bounds(&self, query: &mut Query, _: &[f32], bounds: &mut Vec<UpperBound>) {
        self.fill_upper_bounds(&mut query.scratch.auto, bounds);
    }

    fn optimism(&self) -> f32 {
        self.optimism.share()
    }

    /// The interval is the hurdle model's, stretched by as much as the other models differ from that one.
    fn estimate_rewards(&self, query: &mut Query, estimates: &mut Vec<RewardEstimate>) {
        query.with_costs(|query, costs| {
            self.estimate(query, Heads::one(0), costs);
            let Buffers { decision, hurdle, .. } = &mut query.scratch.auto;
            for (action, cost) in costs.iter().enumerate() {
                decision.load_action(self.level, &self.inputs, &query.decision, action, GroupSet::ALL);
                let own = self.hurdle.interval(self.level, decision, hurdle);
                let reward = 0.0 - cost;
                let shift = reward - own.reward;
                estimates.push(RewardEstimate {
                    reward,
                    low: own.low + shift.min(0.0),
                    high: own.high + shift.max(0.0),
                });
            }
        });
    }

    fn update(&mut self, query: &mut Query, action: usize, _: u32, target: Target) {
        if target.importance > 0.0 {
            let lesson = Lesson {
                action,
                reward: 0.0 - target.label,
                weight: target.importance.clamp(MIN_WEIGHT, MAX_WEIGHT),
                replaces: target.replaces.map(|cost| 0.0 - cost),
                probability: target.probability,
                place: target.place,
            };
            query.scratch.auto.decision.slots = query.slots;
            self.learn(&query.decision, &mut query.scratch.auto, query.cached == Cached::Estimates, lesson);
            query.cached = Cached::Nothing;
        }
    }

    fn weights_in_use(&self) -> usize {
        self.hurdle.weights_in_use()
    }

    fn novelty(&self, index: u32, field: FieldId) -> Option<f32> {
        self.predecessor.is_none().then(|| self.inputs.novelty(index, field))
    }

    fn crosses_context(&self) -> bool {
        true
    }

    fn posterior(&self) -> Option<&Auto> {
        Some(self)
    }

    fn posterior_mut(&mut self) -> Option<&mut Auto> {
        Some(self)
    }

    fn section_tags(&self) -> &'static [Tag] {
        &[TAG]
    }

    fn write_sections(&self, file: &mut SectionWriter, contents: Contents, sink: Sink) {
        if let Some(predecessor) = &self.predecessor {
            predecessor.model.write_sections(file);
        }
        let lists = &mut ListWriter { tag: TAG, file, sink };
        lists.put(&self.predecessor.as_ref().map(|predecessor| predecessor.handover).unwrap_or_default());
        lists.put(&self.largest_rewards);
        self.inputs.write(lists, contents != Contents::Whole);
        self.hurdle.write(lists);
        self.per_action.write(lists);
        lists.put(&self.history);
        lists.put(&self.optimism);
        self.confounding.write(lists);
    }

    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], _: Contents) -> Result<(), FileError> {
        if self.predecessor.is_some() && sections.iter().all(|(tag, _)| *tag != TAG) {
            return Ok(());
        }
        let lists = &mut ListReader::new(TAG, sections);
        let handover = lists.get()?;
        if let Some(predecessor) = &mut self.predecessor {
            predecessor.handover = handover;
        }
        self.largest_rewards = lists.get()?;
        self.inputs.read(lists)?;
        self.hurdle.read(lists, self.inputs.group_counts())?;
        self.per_action.read(lists)?;
        self.history = lists.get()?;
        self.optimism = lists.get()?;
        self.confounding.read(lists, self.inputs.group_counts())
    }

    fn succeed(&mut self, model: Box<dyn FrozenModel>) -> Result<(), FileError> {
        self.predecessor = Some(Predecessor { model: model.into(), handover: Handover::default() });
        Ok(())
    }
}
