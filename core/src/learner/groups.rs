//! Groups, whose rows are ranked like a decision's actions and all have labels.

use super::{Learner, Report, Scratch};
use crate::data::{Event, Outcome};
use crate::util::error::Error;

impl Learner {
    /// Ranks the group. The loss is minus the label that the policy can expect.
    #[inline(never)]
    pub(crate) fn test_group(&mut self, group: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        let mut report = self.test(group, scratch)?;
        let headers = group.actions.row_headers();
        for ranked in scratch.prediction().ranking() {
            if let Some(label) = headers.get(ranked.action as usize).and_then(|header| header.label) {
                *report.loss.get_or_insert(0.0) -= label * ranked.probability;
            }
        }
        Ok(report)
    }

    /// [`Self::test_group`], and then learns each row's label as the reward of a decision that had no other action.
    #[inline(never)]
    pub(crate) fn learn_group(&mut self, group: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        let report = self.test_group(group, scratch)?;
        if self.config.testonly {
            return Ok(report);
        }
        let prediction = core::mem::take(&mut scratch.buffers.prediction);
        for (position, header) in group.actions.row_headers().iter().enumerate() {
            let Some(label) = header.label else { continue };
            let actions = group.actions.slice(position..position + 1);
            let row = Event { actions, weight: header.weight, line: header.line, ..*group };
            self.learn(&row.with_outcome(Outcome { action: 0, cost: -label, probability: 1.0 }), scratch)?;
        }
        scratch.buffers.prediction = prediction;
        Ok(report)
    }
}
