//! Ranking a batch's events ahead of an evaluation, on the thread that has parsed them.

use alloc::{sync::Arc, vec::Vec};

use crate::data::{Batch, Rankings};
use crate::learner::{Learner, Scratch};

/// Does the part of an [`Evaluation`](super::Evaluation) that does not depend on the order of the log: it ranks events
/// under the saved models that draw nothing. The findings are the same without it. Each thread needs a clone.
#[derive(Debug, Clone)]
pub struct Ranker {
    /// For each policy, its model if that can rank ahead.
    models: Vec<Option<(Arc<Learner>, Scratch)>>,
}

impl Ranker {
    pub(super) fn new(models: impl Iterator<Item = Option<Arc<Learner>>>) -> Self {
        Self { models: models.map(|model| Some((model?, Scratch::default()))).collect() }
    }

    /// Leaves the rankings with a batch that has just been parsed.
    pub fn rank(&mut self, batch: &mut Batch) {
        // Which named actions are on offer depends on the rows before.
        if batch.notes.names_actions {
            return;
        }
        batch.drop_zeros();
        for model in &mut self.models {
            let mut rankings = Rankings::default();
            if let Some((learner, scratch)) = model {
                for event in batch.events() {
                    // An event that is left without a ranking is ranked again in its turn, where the fault is reported.
                    let is_ranked = learner.predict(&event, &mut learner.predict_state(), scratch).is_ok();
                    rankings.push(if is_ranked { scratch.prediction().ranking() } else { &[] });
                }
            }
            batch.notes.rankings.push(rankings);
        }
    }
}
