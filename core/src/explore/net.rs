//! Where a reward net takes the place of the linear model.

use super::{Model, Round};
use crate::data::Outcome;

impl Round<'_> {
    /// If the model has a net, leaves its scores for the policy to find.
    #[inline]
    pub(super) fn score_with_net(&mut self, model: &Model) {
        self.buffers.has_net_scores = model.net.is_some();
        if let Some(net) = &model.net {
            self.terms =
                net.score(&self.decision, &self.engine, &mut self.buffers.net, &mut self.buffers.scores);
        }
    }

    /// Returns whether the model has a net, which has then learned the outcome.
    #[inline]
    pub(super) fn fit_net(&mut self, model: &mut Model, outcome: Outcome) -> bool {
        let Some(net) = &mut model.net else { return false };
        let label = [outcome.cost, self.importance];
        net.learn(&self.decision, outcome.action as usize, label, &self.engine, &mut self.buffers.net);
        true
    }
}
