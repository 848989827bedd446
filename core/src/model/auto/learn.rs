//! Learning one reward, and letting the past fade.

use super::inputs::GroupSet;
use super::optimism::Optimism;
use super::outliers::Verdict;
use super::{ActionEstimate, Auto, Buffers, Lesson};
use crate::features::Decision;
use crate::model::{Heads, Model, Query};

/// Fading touches the whole model, so it comes in only this many steps to a half-life.
const FADES_PER_HALF_LIFE: u32 = 4;
/// The factor of each step: the fourth root of a half.
pub(super) const FADE_FACTOR: f32 = 0.840_896_4;

impl Auto {
    /// Learns a reward for one of the `rows`. `is_loaded` says that `buffers` have been started on them.
    pub(super) fn learn(
        &mut self,
        rows: &Decision,
        buffers: &mut Buffers,
        is_loaded: bool,
        mut lesson: Lesson,
    ) {
        let level = self.level;
        let is_stale = self.screen(&mut lesson);
        if is_stale || !is_loaded {
            self.start(rows, buffers);
        }
        let weight =
            self.confounding.weigh(&lesson, rows.actions.len().saturating_sub(lesson.place as usize));
        if weight > 0.0 && lesson.place == 0 {
            self.compare_weighted(rows, buffers, &lesson, weight);
        }
        loop {
            buffers.decision.load_action(level, &self.inputs, rows, lesson.action, GroupSet::ALL);
            if !self.inputs.register(&buffers.decision) {
                break;
            }
            self.hurdle.grow(self.inputs.group_counts());
            self.confounding.weighted.grow(self.inputs.group_counts());
            self.start(rows, buffers);
        }
        if weight > 0.0 {
            let weighted = &mut self.confounding.weighted;
            weighted.start(level, &buffers.decision, &mut buffers.weighted);
            weighted.learn(
                level,
                &buffers.decision,
                &mut buffers.weighted,
                &Lesson { weight: weight * lesson.weight, ..lesson },
            );
        }

        // Only the hurdle models know how much a later place is seen. The first place has counted the decision's features.
        if lesson.place > 0 {
            return self.hurdle.learn(level, &buffers.decision, &mut buffers.hurdle, &lesson);
        }
        let hurdle = self.hurdle.estimate(level, &buffers.decision, &mut buffers.hurdle);
        let estimate =
            ActionEstimate::blend(hurdle, self.regress(buffers, lesson.action), self.per_action.share());
        if let Some(predecessor) = &mut self.predecessor {
            let lead = buffers.frozen_rewards[lesson.action] - estimate.mean;
            let surprise = lesson.reward - lesson.replaces.unwrap_or(estimate.mean);
            if !predecessor.learn(lead, surprise, lesson.replaces.is_some()) {
                self.predecessor = None;
            }
        }
        let Buffers { decision, hurdle, per_action, .. } = buffers;
        self.hurdle.learn(level, decision, hurdle, &lesson);
        self.per_action.learn(level, per_action, &lesson, estimate.hurdle.mean, estimate.regressed);
        if lesson.replaces.is_none() {
            self.history.add(decision, &lesson);
            self.inputs.count(level, rows, decision);
            self.per_action.count(&mut self.inputs.stats, decision, per_action);
            self.per_action.reweigh(&self.inputs.stats, decision, |feature| self.hurdle.relevance(feature));
            self.fade(buffers);
        }
    }

    /// Counts whether the decision that is about to be learned has followed the upper bounds.
    pub(super) fn count_optimism(&mut self, query: &mut Query, lesson: &Lesson) {
        if lesson.replaces.is_some() || lesson.place > 0 {
            return;
        }
        if lesson.probability.is_none() {
            self.optimism.add_own();
        } else if Optimism::is_due(self.per_action.clock()) {
            query.with_costs(|query, costs| self.estimate(query, Heads::one(0), costs));
            let buffers = &mut query.scratch.auto;
            let mut bounds = core::mem::take(&mut buffers.bounds);
            self.fill_upper_bounds(buffers, &mut bounds);
            self.optimism.check(&mut bounds, &mut buffers.sorter, lesson.action, query.slots);
            buffers.bounds = bounds;
        }
    }

    /// Replaces an absurd reward with a usual one that is not 0. Returns whether the model has changed.
    fn screen(&mut self, lesson: &mut Lesson) -> bool {
        let verdict = self.largest_rewards.judge(lesson.reward);
        match verdict {
            Verdict::Believed => {}
            Verdict::Absurd => lesson.reward = self.hurdle.mean_size(),
            Verdict::ExposesEarlier => {
                self.hurdle.forget_sizes();
                self.per_action.forget_rewards();
                self.confounding.weighted.forget_sizes();
            }
        }
        verdict == Verdict::ExposesEarlier
    }

    /// Lets the past fade under `--half_life`.
    fn fade(&mut self, buffers: &mut Buffers) {
        let Some(half_life) = self.half_life else { return };
        let half_life = (half_life / self.replicas).max(FADES_PER_HALF_LIFE);
        self.per_action.forget(self.level, half_life, &mut buffers.per_action);
        if self.per_action.clock().is_multiple_of(half_life / FADES_PER_HALF_LIFE) {
            self.history.fades = self.history.fades.wrapping_add(1);
            self.inputs.stats.decay(FADE_FACTOR);
            self.hurdle.fade(FADE_FACTOR);
            self.per_action.fade(FADE_FACTOR);
            self.confounding.weighted.fade(FADE_FACTOR);
            self.optimism.fade(FADE_FACTOR);
        }
    }
}
