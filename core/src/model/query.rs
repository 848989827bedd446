//! What is passed to a [`Model`](super::Model), and what comes back.

use alloc::{boxed::Box, vec::Vec};

use super::{Audit, auto, linear, net};
use crate::features::{Crosses, Decision};

/// One decision, with the memory in which a model works on it. A plain example is a decision with one action.
pub(crate) struct Query<'a> {
    pub(super) decision: Decision<'a>,
    pub(super) scratch: &'a mut ModelScratch,
    /// What the model has worked out for this decision so far, and need not work out again.
    pub(super) cached: Cached,
    /// How many of its actions will be shown.
    pub(super) slots: usize,
}

/// What a [`ModelScratch`] holds of the decision at hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cached {
    Nothing,
    /// The terms of this action.
    Terms(usize),
    /// The terms of this action under [`ModelScratch::range_crosses`].
    RangeTerms(usize),
    /// The estimates of all actions.
    Estimates,
}

impl<'a> Query<'a> {
    #[inline]
    pub fn new(decision: Decision<'a>, scratch: &'a mut ModelScratch) -> Self {
        Self { decision, scratch, cached: Cached::Nothing, slots: 1 }
    }

    /// The same for a decision that fills several slots.
    #[inline]
    pub fn for_slots(self, slots: usize) -> Self {
        Self { slots, ..self }
    }

    #[inline]
    pub fn decision(&self) -> &Decision<'a> {
        &self.decision
    }

    /// A query about other rows, in the same memory.
    #[inline]
    pub fn about<'b>(&'b mut self, decision: Decision<'b>) -> Query<'b> {
        self.cached = Cached::Nothing;
        Query::new(decision, self.scratch)
    }

    #[inline]
    pub fn is_audited(&self) -> bool {
        self.scratch.audit.is_some()
    }

    /// Tells the audit which action or class is scored next. Returns whether there is an audit that wants it.
    #[inline]
    pub fn announce(&mut self, choice: u32) -> bool {
        self.scratch.audit.as_mut().is_some_and(|audit| audit.announce(choice))
    }

    /// Lends `work` an empty list, whose memory is used again.
    pub(super) fn with_costs<R>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<f32>) -> R) -> R {
        let mut costs = core::mem::take(&mut self.scratch.costs);
        costs.clear();
        let result = work(self, &mut costs);
        self.scratch.costs = costs;
        result
    }
}

/// The reusable memory of any model.
#[derive(Debug, Clone, Default)]
pub(crate) struct ModelScratch {
    /// The crosses that the flags ask for, among the namespaces of the event at hand.
    pub crosses: Crosses,
    /// The crosses that [`Model::sensitivity`](super::Model::sensitivity) takes into account.
    pub range_crosses: Crosses,
    pub audit: Option<Box<Audit>>,
    costs: Vec<f32>,
    pub(super) linear: linear::Buffers,
    pub(super) auto: auto::Buffers,
    pub(super) net: net::reward::Buffers,
}

/// Evenly spaced heads of a model.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Heads {
    pub first: u32,
    pub step: u32,
    pub count: usize,
}

impl Heads {
    pub fn one(head: u32) -> Self {
        Self { first: head, step: 0, count: 1 }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = u32> {
        (0..self.count as u32).map(move |index| self.first + index * self.step)
    }
}

/// What one of several heads is to learn of an action that it has just predicted.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct HeadTarget {
    pub head: u32,
    pub prediction: f32,
    pub label: f32,
    pub importance: f32,
}

impl HeadTarget {
    #[inline]
    pub fn to_target(self) -> Target {
        Target { prediction: Some(self.prediction), ..Target::new(self.label, self.importance) }
    }
}

/// What to learn of one action.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub label: f32,
    pub importance: f32,
    /// A number that is added to the model's score.
    pub base: f32,
    /// The prediction that the update starts from, if the caller has it already.
    pub prediction: Option<f32>,
    /// The label that was learned earlier for this same decision, and that `label` corrects. A model that cannot take
    /// a label back learns the new one beside it.
    pub replaces: Option<f32>,
    /// How likely the action was, if another policy may have chosen it and `importance` does not allow for that.
    pub probability: Option<f32>,
    /// The slot in which the action was shown, from 0, unless the features say that.
    pub place: u32,
}

impl Target {
    #[inline]
    pub fn new(label: f32, importance: f32) -> Self {
        Self { label, importance, base: 0.0, prediction: None, replaces: None, probability: None, place: 0 }
    }
}

/// One head's answer for one action.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Estimate {
    pub raw: f32,
    /// `raw` within the model's bounds. The loss is taken of this.
    pub clamped: f32,
    /// `clamped` after the link function.
    pub linked: f32,
    /// The number of features scored, with their crosses.
    pub terms: usize,
}

/// The estimate that an update started from, and its loss.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fit {
    pub estimate: Estimate,
    pub loss: f32,
}

/// An action's expected reward, with a 95% interval for it. A model that cannot say how sure it is has infinite ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct RewardEstimate {
    /// The expected reward.
    pub reward: f32,
    /// The interval's lower end.
    pub low: f32,
    /// Its upper end.
    pub high: f32,
}

/// The most that an action can plausibly earn. All the bounds of a decision may be off by one constant.
#[derive(Debug, Clone, Copy)]
pub(crate) struct UpperBound {
    pub action: u32,
    /// The estimated reward, plus a bonus for the model's uncertainty.
    pub reward: f32,
    /// How far below `reward` another action's bound may lie, and the two still be worth trying by turns.
    pub margin: f32,
}
