//! What to do about another policy's log, if that policy knew something that the log lacks.
//!
//! Weights of one over the logged probability remove that bias, but waste most of a log. So the other models learn every
//! event alike, and a second hurdle model learns under those weights. It has a share in the estimates only as far as it
//! [predicts better](super::blend) what each action would have earned, which on a clean log it does not.

use bytemuck::{Pod, Zeroable};

use super::blend::Blend;
use super::hurdle::Hurdle;
use super::inputs::{GroupCounts, GroupSet, Renaming};
use super::merge::{Discount, average, share_of};
use super::sampling::{Part, Sampler, uniform};
use super::{Asking, Auto, Buffers, Lesson};
use crate::features::Decision;
use crate::util::error::FileError;
use crate::util::math::{scatter, sqrtf};
use crate::util::word_lists::{ListReader, ListWriter};

/// An action counts as no less likely than this share of an even chance.
const MIN_RELATIVE_PROBABILITY: f32 = 0.005;
/// The most that one event counts for. The weights are scaled so that they add up to the effective number of events.
const MAX_WEIGHT: f32 = 4.0;
/// Lighter events are sampled, and then count for this much. So the logger's favourites take little time.
const MIN_WEIGHT: f32 = 0.25;
/// While the log is worth more than this share of its events, its probabilities are all alike and say nothing.
const MAX_EFFECTIVE_SHARE: f32 = 0.99;
/// The least share of a new event in the means of the weights.
const MIN_RATE: f32 = 1e-4;
/// The two models are compared on the action that was taken, and on up to this many in all.
const COMPARED_ACTIONS: usize = 4;
/// The slopes of the blend between which the share rises from none to all. A slope is that of the whole log, in whose
/// early part the weighted model was much noisier than it is now.
const MIN_SLOPE: f32 = 0.17;
const MAX_SLOPE: f32 = 0.42;

#[derive(Debug, Clone)]
pub(super) struct Confounding {
    pub weighted: Hurdle,
    blend: Blend,
    inverses: Inverses,
}

/// Running means of one over the probability, relative to an even chance, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Inverses {
    events: u32,
    mean: f32,
    mean_square: f32,
}

impl Confounding {
    pub fn new(bits: u32, groups: GroupCounts) -> Self {
        Self {
            weighted: Hurdle::new(bits.saturating_sub(1), groups),
            blend: Blend::NONE,
            inverses: Inverses::default(),
        }
    }

    /// The weighted model's share in the estimates.
    #[inline]
    pub fn share(&self) -> f32 {
        ((self.blend.share() - MIN_SLOPE) / (MAX_SLOPE - MIN_SLOPE)).clamp(0.0, 1.0)
    }

    /// The weight with which the weighted model is to learn an event among so many `actions`, or 0. The policy's own
    /// decisions are not confounded, nor are those of a logger that draws evenly. They count while that model is in use.
    ///
    /// While it is not, it learns a sample: by the event's `surprise`, and the smaller the more `information` the log has had.
    fn weigh(&mut self, lesson: &Lesson, actions: usize, surprise: f32, information: f32) -> f32 {
        let weight =
            lesson.probability.and_then(|probability| self.inverses.weigh(probability * actions as f32));
        if self.share() > 0.0 {
            return weight.unwrap_or(1.0);
        }
        let Some(weight) = weight else { return 0.0 };
        let sampler = Sampler::new(Part::Weighted, self.inverses.events, information);
        match (sampler.takes_turn(), lesson.replaces) {
            (false, _) => 0.0,
            (true, Some(_)) => weight,
            (true, None) => weight * sampler.weigh(surprise),
        }
    }

    pub fn discount(&mut self, base: &Self, discount: Discount) {
        self.weighted.discount(&base.weighted, discount);
        self.blend.discount(&base.blend, discount);
        self.inverses.events = discount.of_count(self.inverses.events, base.inverses.events);
    }

    pub fn absorb(&mut self, other: &Self, renaming: &Renaming) {
        self.weighted.absorb(&other.weighted, renaming);
        self.blend.absorb(&other.blend);
        let Inverses { events, mean, mean_square } = &mut self.inverses;
        let share = share_of(*events as f32, other.inverses.events as f32);
        *events = events.wrapping_add(other.inverses.events);
        average(mean, other.inverses.mean, share);
        average(mean_square, other.inverses.mean_square, share);
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.inverses);
        lists.put(&self.blend);
        self.weighted.write(lists);
    }

    pub fn read(&mut self, lists: &mut ListReader, groups: GroupCounts) -> Result<(), FileError> {
        self.inverses = lists.get()?;
        self.blend = lists.get()?;
        self.weighted.read(lists, groups)
    }
}

impl Auto {
    /// Has the weighted model learn the action at hand, if it is to. See [`Confounding::weigh`].
    pub(super) fn learn_weighted(
        &mut self,
        rows: &Decision,
        buffers: &mut Buffers,
        lesson: &Lesson,
        surprise: f32,
    ) {
        let actions = rows.actions.len().saturating_sub(lesson.place as usize);
        let weight = self.confounding.weigh(lesson, actions, surprise, self.hurdle.information());
        if weight == 0.0 {
            return;
        }
        if lesson.place == 0 {
            self.compare_weighted(rows, buffers, lesson, weight);
        }
        let lesson = Lesson { weight: weight * lesson.weight, ..*lesson };
        self.confounding.weighted.learn(self.level, &buffers.decision, &mut buffers.weighted, &lesson);
    }

    /// Counts how well the weighted model has foretold an event of this `weight`. Only the differences between actions
    /// count, since the two models follow the base rate at different paces. It leaves the event's action at hand.
    fn compare_weighted(&mut self, rows: &Decision, buffers: &mut Buffers, lesson: &Lesson, weight: f32) {
        let Some(scale) = self.per_action.reward_scale() else { return };
        let actions = rows.actions.len();
        let compared = actions.min(COMPARED_ACTIONS);
        let skipped = scatter(self.per_action.clock()) as usize % actions;
        let others =
            (0..actions).map(|turn| (skipped + turn) % actions).filter(|other| *other != lesson.action);
        let asking = self.asking(true);
        let mut leads = 0.0;
        for action in others.take(compared - 1) {
            leads += self.estimate_action(rows, buffers, action, asking).weighted_lead;
        }
        let taken =
            self.estimate_action(rows, buffers, lesson.action, Asking { groups: GroupSet::ALL, ..asking });
        let factor = sqrtf(weight * lesson.weight) / scale;
        let x = factor * (taken.weighted_lead - (leads + taken.weighted_lead) / compared as f32);
        match lesson.replaces {
            Some(earlier) => self.confounding.blend.correct(x, factor * (lesson.reward - earlier)),
            None => self.confounding.blend.add(x, factor * (lesson.reward - taken.mean)),
        }
    }
}

impl Inverses {
    /// Counts a probability that is `relative` to an even chance. Returns its event's weight, which is 0 to pass it over,
    /// unless the probabilities say nothing.
    fn weigh(&mut self, relative: f32) -> Option<f32> {
        self.events = self.events.wrapping_add(1).max(1);
        let rate = MIN_RATE.max(1.0 / self.events as f32);
        let inverse = 1.0 / relative.max(MIN_RELATIVE_PROBABILITY);
        self.mean += rate * (inverse - self.mean);
        self.mean_square += rate * (inverse * inverse - self.mean_square);
        if self.mean * self.mean > MAX_EFFECTIVE_SHARE * self.mean_square {
            return None;
        }
        let weight = (inverse * self.mean / self.mean_square).min(MAX_WEIGHT);
        Some(if weight > MIN_WEIGHT * uniform(self.events) { weight.max(MIN_WEIGHT) } else { 0.0 })
    }
}
