//! Adding up [`Glm`]s. See [`merge`](crate::model::auto::merge).

use fearless_simd::{Level, dispatch};

use super::super::inputs::Renaming;
use super::super::merge::{Discount, average, share_of};
use super::Glm;
use super::priors::PairId;

impl Glm {
    pub fn discount(&mut self, base: &Self, discount: Discount) {
        self.diffuse();
        if self.state.restarts != base.state.restarts {
            return;
        }
        self.state.events = discount.of(self.state.events, base.state.events);
        self.state.updates = discount.of_count(self.state.updates, base.state.updates);
        for bucket in &mut self.weights.buckets {
            bucket.for_each(|key, pair, weight| {
                let mut inherited = base.weights.get(base.weights.place_of(key));
                inherited.fade(discount.kept);
                inherited.diffuse((self.priors.diffused(pair) - base.priors.diffused(pair)).max(0.0));
                // The table has dropped it since, and it has started anew.
                if inherited.precision > 1.01 * weight.precision {
                    inherited = *weight;
                }
                weight.add_multiple(&inherited, -discount.share);
            });
        }
    }

    /// Adds a model whose scores stand for `offset` more than this one's. This one must have room for its groups.
    pub fn absorb(&mut self, other: &Self, renaming: &Renaming, offset: f32) {
        let share = share_of(self.state.events, other.state.events);
        let state = &mut self.state;
        state.intercept.average(&other.state.intercept, offset, share);
        average(&mut state.event_precision, other.state.event_precision, share);
        state.events += other.state.events;
        state.updates = state.updates.wrapping_add(other.state.updates);
        for (key, pair, weight) in other.weights.iter() {
            let groups =
                renaming.context[usize::from(pair.context)].zip(renaming.action[usize::from(pair.action)]);
            let Some(pair) = groups.map(|(context, action)| PairId { context, action }) else { continue };
            let prior = self.priors.get_mut(pair).map_or(0.0, |pair| pair.variance);
            let Some(place) = self.weights.place_of(key) else {
                self.weights.insert(key, pair, *weight, prior);
                continue;
            };
            let mut sum = self.weights.get(Some(place));
            sum.add_multiple(weight, 1.0);
            self.weights.replace(place, sum, prior);
        }
    }

    /// Takes a whole sweep at once, for scores of this `unit`.
    pub fn refit(&mut self, level: Level, unit: f32) {
        if self.state.events == 0.0 {
            return;
        }
        self.priors.clear_evidence();
        dispatch!(level, simd => {
            for bucket in &mut self.weights.buckets {
                bucket.rank_anew(0, |pair, weight| self.priors.add_evidence(simd, pair, weight, 1.0 / unit));
            }
        });
        self.end_sweep(level);
    }
}
