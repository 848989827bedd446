//! How low and how high each action's cost could be, among the models that fit the log nearly as well as the
//! best (Krishnamurthy and others, 2017).

use super::{Model, Ranked, Round};
use crate::config::Config;
use crate::model::linear::Target;
use crate::util::math;

pub(super) struct CostRanges {
    mellowness: f32,
    lowest: f32,
    highest: f32,
}

impl CostRanges {
    pub fn new(config: &Config, mellowness: f32) -> Self {
        let (mut lowest, mut highest) = (config.cb_min_cost, config.cb_max_cost);
        if config.cbify.is_some() {
            (lowest, highest) = (lowest.or(config.loss0), highest.or(config.loss1));
        }
        Self {
            mellowness: config.mellowness.unwrap_or(mellowness),
            lowest: lowest.unwrap_or(0.0),
            highest: highest.unwrap_or(1.0),
        }
    }

    /// Leaves each action's range in the buffer, and returns the lowest of their upper ends.
    pub fn measure(&self, round: &mut Round, model: &Model, ranking: &[Ranked], needs_upper: bool) -> f32 {
        let width = self.highest - self.lowest;
        let slack =
            self.mellowness * math::logf(ranking.len() as f32 * model.rounds as f32) * (width * width);
        round.buffers.ranges.resize(ranking.len(), [0.0; 2]);
        for ranked in ranking {
            round
                .engine
                .load_with(&round.plain.example(ranked.action as usize), &mut round.buffers.range_crosses);
            // How far the score can be pulled toward a label just past `bound`.
            let mut reach = |bound: f32, direction: f32| {
                let target = Target::new(bound + direction, round.importance);
                let sensitivity = round.engine.sensitivity(&model.weights, ranked.score, target);
                if direction * (ranked.score - bound) > 0.0 || !sensitivity.is_finite() {
                    return bound;
                }
                let pull = sensitivity
                    * largest_importance(direction * (bound - ranked.score) + 1.0, sensitivity, slack);
                (ranked.score + direction * pull).max(self.lowest).min(self.highest)
            };
            let lower = reach(self.lowest, -1.0);
            round.buffers.ranges[ranked.action as usize] =
                [lower, if needs_upper { reach(self.highest, 1.0) } else { self.highest }];
        }
        round.buffers.ranges.iter().fold(f32::INFINITY, |lowest, [_, upper]| lowest.min(*upper))
    }
}

/// By bisection, the most importance that a label `gap` away can get before the fit worsens by `slack`.
fn largest_importance(gap: f32, sensitivity: f32, slack: f32) -> f32 {
    const PRECISION: f32 = 1e-6;
    let (mut low, mut high) = (0.0, (gap / sensitivity).min(f32::MAX));
    if high * gap * gap <= slack {
        return high;
    }
    for _ in 0..20 {
        let middle = (high + low) / 2.0;
        let left = gap - sensitivity * middle;
        let excess = middle * (gap * gap - left * left) - slack;
        (low, high) = if excess > 0.0 { (low, middle) } else { (middle, high) };
        if excess.abs() <= PRECISION || high - low <= PRECISION {
            break;
        }
    }
    low
}
