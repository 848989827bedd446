//! Adding up the regressions of several models. See [`merge`](crate::model::auto::merge).

use super::super::inputs::{FeatureStats, Moments, Renaming};
use super::super::merge::{Discount, average, share_of};
use super::PerAction;
use super::information::Information;
use super::pool::MAX_REGRESSIONS;
use super::regression::ActionRegression;

impl PerAction {
    /// Adding regressions takes as long as hundreds of events. So while they have no share, the first model's alone go on.
    pub fn discount(&mut self, base: &Self, discount: Discount) {
        if self.share() == 0.0 && base.share() == 0.0 {
            self.pool.members.retain(|_| discount.is_first);
        } else {
            for own in &mut self.pool.members {
                let is_inherited = |it: &&ActionRegression| {
                    it.identity == own.identity && discount.kept * it.plays <= 1.01 * own.plays
                };
                if let Some(inherited) = base.pool.members.iter().find(is_inherited) {
                    own.add(inherited, -discount.share * discount.kept, Some);
                }
            }
        }
        for own in &mut self.pool.members {
            own.last_offered = discount.of_count(own.last_offered, base.pool.clock);
        }
        self.pool.clock = discount.of_count(self.pool.clock, base.pool.clock);
        self.rewards.weight = discount.of(self.rewards.weight, base.rewards.weight);
        self.blend.discount(&base.blend, discount);
    }

    /// Adds another model. `stats` are those of both.
    pub fn absorb(&mut self, other: &Self, renaming: &Renaming, stats: &mut FeatureStats) {
        let (own, others) = (&mut self.rewards, &other.rewards);
        let share = share_of(own.weight, others.weight);
        let distance = others.origin - own.origin;
        if share > 0.0 {
            own.weight += others.weight;
            own.moments.pool(Moments { mean: others.moments.mean + distance, ..others.moments }, share);
            own.lowest = own.lowest.min(others.lowest + distance);
            own.highest = own.highest.max(others.highest + distance);
            average(&mut own.relative_error, others.relative_error, share);
        }
        self.blend.absorb(&other.blend);

        let dimensions = self.basis.absorb(&other.basis, stats, share);
        let members = &mut self.pool.members;
        for own in &mut *members {
            own.last_offered = own.last_offered.wrapping_add(other.pool.clock);
        }
        for regression in other.pool.members.iter().filter(|_| renaming.shares_context) {
            let &ActionRegression { identity, last_offered, .. } = regression;
            if members.len() < MAX_REGRESSIONS && members.iter().all(|own| own.identity != identity) {
                let last_offered = last_offered.wrapping_add(self.pool.clock);
                members.push(ActionRegression::new(identity, last_offered));
            }
            if let Some(own) = members.iter_mut().find(|own| own.identity == identity) {
                own.grow(self.basis.vectors());
                own.add(&regression.raised_by(distance), 1.0, |dimension| *dimensions.get(dimension)?);
            }
        }
        self.pool.clock = self.pool.clock.wrapping_add(other.pool.clock);
    }
}

impl ActionRegression {
    /// Adds `factor` times the events of another regression. `place` says where this one has each of its dimensions.
    fn add(&mut self, other: &Self, factor: f32, place: impl Fn(usize) -> Option<usize>) {
        let mut sum = Information::of(self);
        sum.add(&Information::of(other), factor.into(), place);
        sum.write_to(self);
        self.plays += factor * other.plays;
        self.total_reward += factor * other.total_reward;
    }

    /// The same, if each reward had been higher by `distance`.
    fn raised_by(&self, distance: f32) -> Self {
        let mut raised = self.clone();
        raised.total_reward += distance * self.plays;
        for (weight, constant) in
            raised.reward_weights.as_flattened_mut().iter_mut().zip(self.constant_weights.as_flattened())
        {
            *weight += distance * constant;
        }
        raised
    }
}
