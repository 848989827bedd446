//! Updating several heads on every action, an action at a time.
//!
//! What one head of a bag or a cover is to learn does not depend on what the others learn from the same event. So
//! their updates can wait, and then go through the actions together. An action's terms are written out once for all
//! of them, and their weights, which lie side by side, are fetched once.

use alloc::vec::Vec;

use super::LinearModel;
use crate::model::{Bounds, Query, Target};

/// The updates that wait for the end of an event.
#[derive(Debug, Clone, Default)]
pub(super) struct Queue {
    /// By rising head. A head that is to learn twice is here twice.
    waiting: Vec<QueuedUpdate>,
    labels: Vec<QueuedLabel>,
    scores: Vec<f32>,
    /// For each action, whether its terms are known to share no weight.
    distinct: Vec<bool>,
}

/// One head's update on every action.
#[derive(Debug, Clone, Copy)]
struct QueuedUpdate {
    head: u32,
    importance: f32,
    /// The position of its first action's label in [`Queue::labels`].
    start: usize,
}

/// A label, with the range of predictions that it would have been learned under if it had not waited.
#[derive(Debug, Clone, Copy)]
struct QueuedLabel {
    label: f32,
    bounds: Bounds,
}

impl LinearModel {
    pub(super) fn queue_updates(&mut self, query: &mut Query, head: u32, labels: &[f32], importance: f32) {
        let queue = &mut query.scratch.linear.queue;
        queue.waiting.push(QueuedUpdate { head, importance, start: queue.labels.len() });
        for &label in labels {
            self.regressor.track(&mut self.weights, label);
            queue.labels.push(QueuedLabel { label, bounds: self.weights.bounds });
        }
    }

    #[inline]
    pub(super) fn run_queue(&mut self, query: &mut Query) {
        if query.scratch.linear.queue.waiting.is_empty() {
            return;
        }
        let mut queue = core::mem::take(&mut query.scratch.linear.queue);
        queue.distinct.resize(query.decision.actions.len(), false);
        while !queue.waiting.is_empty() {
            self.run_turn(query, &mut queue);
        }
        queue.labels.clear();
        queue.distinct.clear();
        query.scratch.linear.queue = queue;
    }

    /// Makes the first waiting update of each head.
    fn run_turn(&mut self, query: &mut Query, queue: &mut Queue) {
        let turn = queue.waiting.chunk_by(|a, b| a.head == b.head).map(|updates| updates[0]);
        for (action, is_distinct) in queue.distinct.iter_mut().enumerate() {
            let mut scorer = self.regressor.load(query, action);
            scorer.prefetch_state(&self.weights);
            scorer.scratch.linear.rates.slots_are_distinct = *is_distinct;
            queue.scores.clear();
            scorer.predict_each(&self.weights, turn.clone().map(|update| update.head), &mut queue.scores);
            for (update, &score) in turn.clone().zip(&queue.scores) {
                let QueuedLabel { label, bounds } = queue.labels[update.start + action];
                let target = Target::new(label, update.importance);
                scorer.update(&mut self.weights, update.head, bounds.clamp(score), target);
            }
            *is_distinct = scorer.scratch.linear.rates.slots_are_distinct;
        }
        let mut previous_head = None;
        queue.waiting.retain(|update| previous_head.replace(update.head) == Some(update.head));
    }
}
