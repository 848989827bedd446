//! Learning one reward, and letting the past fade.

use super::inputs::GroupSet;
use super::outliers::Verdict;
use super::{ActionEstimate, Auto, Buffers, Lesson};
use crate::features::Decision;

/// Fading touches the whole model, so it comes in only this many steps to a half-life.
const FADES_PER_HALF_LIFE: u32 = 4;
/// The factor of each step: the fourth root of a half.
const FADE_FACTOR: f32 = 0.840_896_4;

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
        loop {
            buffers.decision.load_action(level, &self.inputs, rows, lesson.action, GroupSet::ALL);
            if !self.inputs.register(&buffers.decision) {
                break;
            }
            self.hurdle.grow(self.inputs.group_counts());
            self.start(rows, buffers);
        }

        // Only the hurdle model knows how much a later place is seen. The first place has counted the decision's features.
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
            self.inputs.count(level, rows, decision);
            self.per_action.count(&mut self.inputs.stats, decision, per_action);
            self.per_action.reweigh(&self.inputs.stats, decision, |feature| self.hurdle.relevance(feature));
            self.fade(buffers);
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
            }
        }
        verdict == Verdict::ExposesEarlier
    }

    /// Lets the past fade under `--half_life`.
    fn fade(&mut self, buffers: &mut Buffers) {
        let Some(half_life) = self.half_life else { return };
        self.per_action.forget(self.level, half_life, &mut buffers.per_action);
        if self.per_action.clock().is_multiple_of(half_life / FADES_PER_HALF_LIFE) {
            self.inputs.stats.decay(FADE_FACTOR);
            self.hurdle.fade(FADE_FACTOR);
            self.per_action.fade(FADE_FACTOR);
        }
    }
}
