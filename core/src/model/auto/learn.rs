//! Learning one reward, and letting the past fade.

use super::inputs::GroupSet;
use super::optimism::{Optimism, would_try};
use super::outliers::Verdict;
use super::sampling::{Part, Sampler};
use super::{ActionEstimate, Auto, Buffers, Lesson};
use crate::features::Decision;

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
        self.count_optimism(rows, buffers, &lesson);
        // Only the hurdle models know how much a later place is seen. The first place has counted the decision's features.
        if lesson.place > 0 {
            self.load_taken(rows, buffers, lesson.action);
            self.learn_weighted(rows, buffers, &lesson, 1.0);
            return self.hurdle.learn(level, &buffers.decision, &mut buffers.hurdle, &lesson);
        }
        if self.may_pass_over_hurdle(buffers, &lesson) {
            let regressed = self.regress(buffers, lesson.action);
            self.per_action.count_reward(&lesson, None);
            if let Some(regressed) = regressed {
                self.per_action.learn(level, &mut buffers.per_action, &lesson, 1.0, regressed);
            }
        } else {
            self.learn_in_all(rows, buffers, &lesson);
        }
        if lesson.replaces.is_none() {
            let Buffers { decision, per_action, .. } = buffers;
            self.history.add(decision, &lesson);
            self.inputs.count(level, rows, decision);
            self.per_action.count(&mut self.inputs.stats, decision, per_action);
            self.per_action.reweigh(&self.inputs.stats, decision, |feature| self.hurdle.relevance(feature));
            self.fade(buffers);
        }
    }

    /// Whether the hurdle model has no say on a lesson's action, and it is not that model's [turn](Sampler::takes_turn). It
    /// learns all of the policy's own decisions, since it is the first to notice when their rewards change.
    fn may_pass_over_hurdle(&self, buffers: &Buffers, lesson: &Lesson) -> bool {
        lesson.probability.is_some()
            && self.per_action.leads(buffers.decision.actions()[lesson.action].identity)
            && self.confounding.share() == 0.0
            && self.predecessor.is_none()
            && !Sampler::new(Part::Hurdle, self.per_action.clock(), self.hurdle.information()).takes_turn()
    }

    /// Has the models learn a lesson of the first place, and compares how well they have foretold it.
    fn learn_in_all(&mut self, rows: &Decision, buffers: &mut Buffers, lesson: &Lesson) {
        let level = self.level;
        self.load_taken(rows, buffers, lesson.action);
        if self.per_action.clock() == 0 && self.hurdle_sees_more(buffers) {
            self.per_action.start_without_share();
        }
        let hurdle = self.hurdle.estimate(level, &buffers.decision, &mut buffers.hurdle);
        let surprise = self.per_action.surprise(lesson.reward - hurdle.mean);
        self.learn_weighted(rows, buffers, lesson, surprise);
        let events = self.per_action.sampling_weight(lesson, surprise, self.hurdle.information());
        let regressed = if events > 0.0 { self.regress(buffers, lesson.action) } else { None };
        if let Some(predecessor) = &mut self.predecessor {
            let estimate = ActionEstimate::blend(hurdle, regressed, self.per_action.share());
            let lead = buffers.frozen_rewards[lesson.action] - estimate.mean;
            let surprise = lesson.reward - lesson.replaces.unwrap_or(estimate.mean);
            if !predecessor.learn(lead, surprise, lesson.replaces.is_some()) {
                self.predecessor = None;
            }
        }
        self.hurdle.learn(level, &buffers.decision, &mut buffers.hurdle, lesson);
        self.per_action.count_reward(lesson, Some(hurdle.mean));
        if let Some(regressed) = regressed {
            self.per_action.compare(lesson, events, hurdle.mean, regressed);
            self.per_action.learn(level, &mut buffers.per_action, lesson, events, regressed);
        }
    }

    /// Whether the hurdle model has evidence that the regressions lack: the rewards of later slots, or fields that carry
    /// over from one action to another.
    fn hurdle_sees_more(&self, buffers: &Buffers) -> bool {
        buffers.decision.slots > 1 || self.inputs.group_counts().describes_actions()
    }

    /// Makes an action the one at hand with all its terms, once the fields that it or its context is the first to have are
    /// known.
    fn load_taken(&mut self, rows: &Decision, buffers: &mut Buffers, action: usize) {
        loop {
            buffers.decision.load_action(self.level, &self.inputs, rows, action, GroupSet::ALL);
            if !self.inputs.register(&buffers.decision) {
                return;
            }
            self.hurdle.grow(self.inputs.group_counts());
            self.confounding.weighted.grow(self.inputs.group_counts());
            self.start(rows, buffers);
        }
    }

    /// Counts whether the decision that is about to be learned has followed the upper bounds.
    fn count_optimism(&mut self, rows: &Decision, buffers: &mut Buffers, lesson: &Lesson) {
        if lesson.replaces.is_some() || lesson.place > 0 {
            return;
        }
        if lesson.probability.is_none() {
            self.optimism.add(1.0, true);
        } else if let Some(events) = Optimism::events_to_check(self.per_action.clock()) {
            if buffers.estimates.is_empty() {
                self.estimate_actions(rows, buffers);
            }
            let mut bounds = core::mem::take(&mut buffers.bounds);
            self.fill_upper_bounds(buffers, &mut bounds);
            let has_followed =
                would_try(&mut bounds, &mut buffers.sorter, lesson.action, buffers.decision.slots);
            self.optimism.add(events, has_followed);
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
