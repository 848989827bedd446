//! How low and how high each action's cost could be, among the models that fit the log nearly as well as the
//! best (Krishnamurthy and others, 2017).

use super::{Learned, Ranked, Round};
use crate::config::Config;
use crate::model::Target;
use crate::util::math;

/// The costs that an action may plausibly have.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CostRange {
    pub lower: f32,
    pub upper: f32,
}

/// The lowest upper end. An action whose range starts above it cannot be the best.
pub(super) fn lowest_upper_end(ranges: &[CostRange]) -> f32 {
    ranges.iter().map(|range| range.upper).fold(f32::INFINITY, f32::min)
}

/// Works out the [`CostRange`] of each action.
pub(super) struct CostRanges {
    mellowness: f32,
    /// The costs that are possible at all.
    possible: CostRange,
    /// Whether the policy looks at the upper ends. If not, they are left at the highest possible cost.
    needs_upper: bool,
}

impl CostRanges {
    /// `None` unless the policy is one that uses ranges.
    pub fn new(config: &Config) -> Option<Self> {
        if !config.uses_cost_ranges() {
            return None;
        }
        let mut lowest = config.cb_min_cost;
        let mut highest = config.cb_max_cost;
        if config.cbify.is_some() {
            lowest = lowest.or(config.loss0);
            highest = highest.or(config.loss1);
        }
        Some(Self {
            mellowness: config.mellowness.unwrap_or(if config.elim { 0.001 } else { 0.1 }),
            possible: CostRange { lower: lowest.unwrap_or(0.0), upper: highest.unwrap_or(1.0) },
            needs_upper: !config.regcbopt,
        })
    }

    /// Leaves each action's range in the round's buffer.
    ///
    /// A model fits nearly as well if its squared loss is worse by at most
    /// `mellowness * ln(actions * rounds) * (highest - lowest)^2`.
    pub fn measure(&self, round: &mut Round, learned: &Learned, ranking: &[Ranked]) {
        let CostRange { lower: lowest, upper: highest } = self.possible;
        let width = highest - lowest;
        let slack =
            self.mellowness * math::logf(ranking.len() as f32 * learned.rounds as f32) * (width * width);
        let mut query = round.query.about(round.plain);
        round.buffers.ranges.resize(ranking.len(), CostRange::default());
        for ranked in ranking {
            let action = ranked.action as usize;
            // How far the score can be pulled toward a label just past `bound`.
            let mut reach = |bound: f32, direction: f32| {
                let target = Target::new(bound + direction, round.importance);
                let sensitivity = learned.model.sensitivity(&mut query, action, ranked.score, target);
                if direction * (ranked.score - bound) > 0.0 || !sensitivity.is_finite() {
                    return bound;
                }
                let gap = direction * (bound - ranked.score) + 1.0;
                let pull = sensitivity * largest_importance(gap, sensitivity, slack);
                (ranked.score + direction * pull).max(lowest).min(highest)
            };
            let lower = reach(lowest, -1.0);
            let upper = if self.needs_upper { reach(highest, 1.0) } else { highest };
            round.buffers.ranges[action] = CostRange { lower, upper };
        }
    }
}

/// By bisection, the largest importance `w` that a label `gap` away can get before the fit worsens by `slack`:
/// `w * (gap^2 - (gap - sensitivity * w)^2) <= slack`.
fn largest_importance(gap: f32, sensitivity: f32, slack: f32) -> f32 {
    const PRECISION: f32 = 1e-6;
    const MAX_STEPS: usize = 20;
    let mut low = 0.0;
    let mut high = (gap / sensitivity).min(f32::MAX);
    if high * gap * gap <= slack {
        return high;
    }
    for _ in 0..MAX_STEPS {
        let middle = (high + low) / 2.0;
        let gap_left = gap - sensitivity * middle;
        let excess = middle * (gap * gap - gap_left * gap_left) - slack;
        if excess > 0.0 {
            high = middle;
        } else {
            low = middle;
        }
        if excess.abs() <= PRECISION || high - low <= PRECISION {
            break;
        }
    }
    low
}
