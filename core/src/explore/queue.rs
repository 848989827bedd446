//! Fitting every action's target.
//!
//! What one model of a bag or a cover is to learn does not depend on what the others learn from the same event.
//! So their fits can wait, and then go through the actions together. An action's terms are written out once for
//! all of them, and their weights, which lie side by side, are fetched once.

use alloc::vec::Vec;

use super::Round;
use crate::model::linear::{Target, Weights, clamp};

#[derive(Debug, Clone, Default)]
pub(super) struct Queue {
    /// Each waiting model's offset, rising, and where its fits start. One that is to learn twice is here twice.
    waiting: Vec<(u32, usize)>,
    fits: Vec<QueuedLabel>,
    scores: Vec<f32>,
    /// For each action, whether its terms are known to share no weight.
    distinct: Vec<bool>,
}

/// A label, and the range of predictions as it was when that label's turn came.
#[derive(Debug, Clone, Copy)]
struct QueuedLabel {
    label: f32,
    lowest: f32,
    highest: f32,
}

impl Round<'_> {
    /// Teaches one model each action's target, now or by the end of [`Self::run_queue`].
    pub(super) fn fit_targets(&mut self, weights: &mut Weights, offset: u32) {
        if !self.rules.queues_fits
            || self.engine.is_auditing()
            || !self.engine.regressor.optimizer.keeps_models_apart()
        {
            for action in 0..self.actions() {
                self.fit_action(
                    weights,
                    offset,
                    action,
                    Target::new(self.buffers.targets[action], self.importance),
                );
            }
            return;
        }
        let queue = &mut self.buffers.queue;
        queue.waiting.push((offset, queue.fits.len()));
        for &label in &self.buffers.targets {
            self.engine.regressor.track(weights, label);
            queue.fits.push(QueuedLabel { label, lowest: weights.lowest, highest: weights.highest });
        }
    }

    #[inline]
    pub(super) fn run_queue(&mut self, weights: &mut Weights) {
        while !self.buffers.queue.waiting.is_empty() {
            self.run_turn(weights);
        }
        self.buffers.queue.fits.clear();
        self.buffers.queue.distinct.clear();
    }

    /// Gives each waiting model one turn.
    fn run_turn(&mut self, weights: &mut Weights) {
        let mut queue = core::mem::take(&mut self.buffers.queue);
        queue.distinct.resize(self.actions(), false);
        for (action, distinct) in queue.distinct.iter_mut().enumerate() {
            self.load(self.decision, action);
            self.engine.prefetch_state(weights);
            *self.engine.terms_are_distinct() = *distinct;
            let turn = queue.waiting.chunk_by(|a, b| a.0 == b.0).map(|turns| turns[0]);
            queue.scores.clear();
            self.engine.predict_each(weights, turn.clone().map(|(offset, _)| offset), &mut queue.scores);
            for ((offset, start), &score) in turn.zip(&queue.scores) {
                let QueuedLabel { label, lowest, highest } = queue.fits[start + action];
                let prediction = clamp(score, lowest, highest);
                self.engine.update(weights, offset, prediction, Target::new(label, self.importance));
            }
            *distinct = *self.engine.terms_are_distinct();
        }
        let mut previous = None;
        queue.waiting.retain(|(offset, _)| previous.replace(*offset) == Some(*offset));
        self.buffers.queue = queue;
    }
}
