//! One model from several that have learned different events.
//!
//! What is learned is mostly sums over events: a weight's likelihood, a regression's information, a feature's count. So
//! models merge by adding those. If `n` of them started from one base, each first gives up `(n - 1) / n` of what it still
//! has of that, and the base then counts once:
//!
//! ```text
//! merged = sum(model[k] - (n - 1) / n * base)
//! ```
//!
//! What is not a sum becomes a mean, weighted by events. The priors are then fitted anew to the sums.

use super::inputs::DecisionTerms;
use super::learn::FADE_FACTOR;
use super::{Auto, Lesson};
use crate::util::math::{powf, scatter};

/// The first events of a model, from which its lineage is hashed.
const LINEAGE_EVENTS: u32 = 256;

/// What one of several models gives up of their common base.
#[derive(Debug, Clone, Copy)]
pub(super) struct Discount {
    /// The share of the base that the other models bring.
    pub share: f32,
    /// What `--half_life` has left of the base.
    pub kept: f32,
    /// Whole numbers cannot be shared, so the first model keeps all of the base's, and the others none.
    pub is_first: bool,
}

impl Discount {
    /// A sum less its part of the base's.
    pub fn of(self, own: f32, base: f32) -> f32 {
        own - self.share * own.min(self.kept * base)
    }

    /// A count less its part of the base's.
    pub fn of_count(self, own: u32, base: u32) -> u32 {
        if self.is_first { own } else { own.wrapping_sub(base) }
    }
}

/// The share that the `other` of two weights has in their sum.
pub(super) fn share_of(own: f32, other: f32) -> f32 {
    if other > 0.0 { other / (own + other) } else { 0.0 }
}

/// Moves a mean toward another that has this `share` of the weight.
pub(super) fn average(own: &mut f32, other: f32, share: f32) {
    *own += share * (other - *own);
}

impl Auto {
    /// Makes it one of `count` models that are to be [added](Self::absorb), and that all started from `base`.
    pub fn discount(&mut self, base: &Self, is_first: bool, count: usize) {
        let discount = Discount {
            share: 1.0 - 1.0 / count as f32,
            kept: powf(FADE_FACTOR, self.history.fades.saturating_sub(base.history.fades) as f32),
            is_first,
        };
        self.inputs.stats.discount(&base.inputs.stats, discount);
        self.hurdle.discount(&base.hurdle, discount);
        self.per_action.discount(&base.per_action, discount);
        self.confounding.discount(&base.confounding, discount);
        self.optimism.discount(&base.optimism, discount);
    }

    /// Adds what another model has learned. It is fit for use again after [`Self::adopt`].
    pub fn absorb(&mut self, other: &Self) {
        if let Some(predecessor) = &mut self.predecessor {
            predecessor.handover.events += other.per_action.clock() as f32;
        }
        if self.inputs.stats.rows.contexts == 0.0 {
            *self = Self { predecessor: self.predecessor.take(), level: self.level, ..other.clone() };
            return;
        }
        let renaming = self.inputs.absorb(&other.inputs);
        let groups = self.inputs.group_counts();
        self.hurdle.grow(groups);
        self.hurdle.absorb(&other.hurdle, &renaming);
        self.confounding.weighted.grow(groups);
        self.confounding.absorb(&other.confounding, &renaming);
        self.per_action.absorb(&other.per_action, &renaming, &mut self.inputs.stats);
        self.largest_rewards.absorb(other.largest_rewards);
        self.optimism.absorb(&other.optimism);
    }

    /// Takes a sum of models for its own, and fits its priors to that.
    pub fn adopt(&mut self, sum: &Self) {
        *self = Self { level: self.level, half_life: self.half_life, ..sum.clone() };
        self.hurdle.refit(self.level);
        self.confounding.weighted.refit(self.level);
    }

    /// Says that it learns only one in this many of a run's events, so that `--half_life` can count them all.
    pub fn set_replicas(&mut self, count: usize) {
        self.replicas = count as u32;
    }

    /// Whether the two began with the same events, as copies of one model have. It is unknown of a young model.
    pub fn has_lineage_of(&self, other: &Self) -> Option<bool> {
        let is_known = |model: &Self| model.history.events >= LINEAGE_EVENTS;
        (is_known(self) && is_known(other)).then_some(self.history.lineage == other.history.lineage)
    }

    /// Whether it still relies on a model of an earlier release that `other` does not have.
    pub fn has_other_predecessor(&self, other: &Self) -> bool {
        let facts =
            |model: &Self| model.predecessor.as_ref().map(|it| (it.model.events(), it.model.reward_scale()));
        self.predecessor.is_some() && facts(self) != facts(other)
    }
}

/// What tells how two models are related, in the order that a file has it.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct History {
    /// A hash of the first events, and their number.
    lineage: u32,
    events: u32,
    /// The steps in which its past has faded.
    pub fades: u32,
}

impl History {
    pub fn add(&mut self, decision: &DecisionTerms, lesson: &Lesson) {
        if self.events < LINEAGE_EVENTS {
            let context =
                decision.context_features().iter().map(|feature| feature.key).fold(0, u32::wrapping_add);
            let event = scatter(context ^ lesson.reward.to_bits())
                .wrapping_add(decision.actions()[lesson.action].identity);
            self.lineage = scatter(self.lineage ^ event).wrapping_add(self.events);
            self.events += 1;
        }
    }
}
