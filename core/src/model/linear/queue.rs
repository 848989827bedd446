//! Updating several heads on every action, an action at a time.
//!
//! What one head of a bag or a cover is to learn does not depend on what the others learn from the same event. So
//! their updates can wait, and then go through the actions together. An action's terms are written out once for all
//! of them, and their weights, which lie side by side, are fetched once.

use alloc::vec::Vec;

use super::LinearModel;
use crate::model::{Bounds, HeadTarget, Query};

/// The updates that wait for the end of an event.
#[derive(Debug, Clone, Default)]
pub(super) struct Queue {
    /// By rising head. A head that is to learn twice is here twice.
    waiting: Vec<QueuedUpdate>,
    /// The updates that are being made.
    turn: Vec<QueuedUpdate>,
    labels: Vec<QueuedLabel>,
    scores: Vec<f32>,
    targets: Vec<HeadTarget>,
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
        while !queue.waiting.is_empty() {
            self.run_turn(query, &mut queue);
        }
        queue.turn.clear();
        queue.labels.clear();
        query.scratch.linear.queue = queue;
    }

    /// Makes the first waiting update of each head.
    fn run_turn(&mut self, query: &mut Query, queue: &mut Queue) {
        let Queue { waiting, turn, labels, scores, targets } = queue;
        // Later turns find the states in the cache.
        let is_first_turn = turn.is_empty();
        turn.clear();
        waiting.retain(|update| {
            let is_first = turn.last().is_none_or(|last| last.head != update.head);
            if is_first {
                turn.push(*update);
            }
            !is_first
        });
        for action in 0..query.decision.actions.len() {
            let mut scorer = self.regressor.load(query, action);
            if is_first_turn {
                scorer.prefetch_state(&self.weights);
            }
            scores.clear();
            scorer.predict_each(&self.weights, turn.iter().map(|update| update.head), scores);
            targets.clear();
            targets.extend(turn.iter().zip(&*scores).map(
                |(&QueuedUpdate { head, importance, start }, &score)| {
                    let QueuedLabel { label, bounds } = labels[start + action];
                    HeadTarget { head, prediction: bounds.clamp(score), label, importance }
                },
            ));
            scorer.update_each(&mut self.weights, targets);
        }
    }
}
