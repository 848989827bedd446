//! Groups, whose rows are ranked like a decision's actions and all have labels.

use super::{Learner, Report, Scratch};
use crate::data::{Event, Outcome};
use crate::util::error::Error;

impl Learner {
    /// Ranks the group, then learns each row's label as the reward of a decision that had no other action.
    /// The loss is minus the label that the policy can expect.
    #[inline(never)]
    pub(crate) fn rank_group(
        &mut self,
        group: &Event,
        learns: bool,
        scratch: &mut Scratch,
    ) -> Result<Report, Error> {
        let mut report = self.test(group, scratch)?;
        let (prediction, grades) = (core::mem::take(&mut scratch.space.prediction), group.actions.grades());
        for ranked in prediction.ranking() {
            if let Some(label) = grades.get(ranked.action as usize).and_then(|grade| grade.label) {
                *report.loss.get_or_insert(0.0) -= label * ranked.probability;
            }
        }
        for (at, grade) in grades.iter().enumerate() {
            if let Some(label) = grade.label.filter(|_| learns && !self.config.testonly) {
                let actions = group.actions.slice(at..at + 1);
                let row = Event { actions, weight: grade.weight, line: grade.line, ..*group };
                self.learn(
                    &row.with_outcome(Outcome { action: 0, cost: -label, probability: 1.0 }),
                    scratch,
                )?;
            }
        }
        scratch.space.prediction = prediction;
        Ok(report)
    }
}
