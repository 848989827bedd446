//! `--auto`: a bandit that needs no flags. `docs/bandit.md` describes it.
//!
//! Two Bayesian models estimate each reward. [`crosses`] is wide and linear, and serves any features and any
//! number of actions. [`curves`] is narrow and not linear, and serves the actions that keep coming back.
//! [`rewards`] weighs them by how well they have predicted, and [`explore`] adds what they are unsure of.

mod basis;
mod census;
mod crosses;
mod curves;
mod explore;
mod offer;
mod relevance;
mod rewards;
mod stored;

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::config::Config;
use crate::data::{Outcome, Row};
use crate::explore::Ranked;
use crate::kernel::Lanes;
use crate::util::error::Error;
use crate::util::sort::Sorter;
use basis::{Basis, Point};
use census::Census;
use crosses::{Context, Crosses, Sum, Surprise};
use curves::Curves;
use offer::Offer;
use relevance::Classes;
use rewards::Rewards;

/// The least `--epsilon`, and its default.
pub(crate) const LEAST_EPSILON: f32 = 0.01;
/// The noise that the crosses allow for: a constant, and shares of their recent error and of their own variance.
const WIDE_NOISE: f32 = 0.1;
const ERROR_NOISE: f32 = 0.6;
const DOUBT_NOISE: f32 = 0.65;
/// The noise that the curves allow for: a constant, and a share of the crosses' recent error.
const DEEP_NOISE: f32 = 0.11;
const DEEP_ERROR_NOISE: f32 = 0.08;
/// The census halves its counts when it has this many contexts or actions, so that new features can catch up.
const MOST_ROWS: [f32; 2] = [131_072.0, 4_194_304.0];

/// All that `--auto` has learned.
#[derive(Debug, Clone)]
pub(crate) struct Auto {
    level: Level,
    epsilon: f32,
    half_life: Option<u32>,
    census: Census,
    crosses: Crosses,
    basis: Basis,
    curves: Curves,
    rewards: Rewards,
}

/// The decision at hand.
#[derive(Debug, Clone, Default)]
pub(crate) struct Work {
    offer: Offer,
    context: Context,
    point: Point,
    /// The variance of the crosses that all actions have.
    common_variance: f32,
    estimates: Vec<Estimate>,
    gain: Vec<Lanes>,
    sorter: Sorter<Ranked>,
}

/// What the two models expect of an action.
#[derive(Debug, Clone, Copy)]
struct Estimate {
    sum: Sum,
    wide: f32,
    /// Where its curve is or would be, and that curve's estimate.
    place: Option<usize>,
    deep: Option<f32>,
}

impl Auto {
    pub fn new(config: &Config, level: Level) -> Result<Self, Error> {
        let bits = config.bits();
        let (cells, entries) =
            (bytemuck::try_zeroed_vec(1 << bits), bytemuck::try_zeroed_vec(1 << (bits.max(11) - 3)));
        let (Ok(cells), Ok(entries)) = (cells, entries) else { return Err(Error::OutOfMemory { bits }) };
        Ok(Self {
            level,
            epsilon: config.epsilon.unwrap_or(LEAST_EPSILON),
            half_life: config.half_life,
            census: Census { entries, classes: Classes::default(), rows: [0.0; 2] },
            crosses: Crosses { cells },
            basis: Basis::default(),
            curves: Curves::new(),
            rewards: Rewards::default(),
        })
    }

    /// Starts a decision.
    pub fn read_context(&self, work: &mut Work, context: &Row) {
        work.offer.start(&self.census, context.indices, context.values);
    }

    /// Adds an action to the decision.
    pub fn read_action(&self, work: &mut Work, action: &Row) {
        work.offer.push_action(&self.census, action.indices, action.values);
    }

    /// Fills `ranking` with the decision's actions, of which there is at least one. Returns the crosses scored.
    pub fn rank(&self, work: &mut Work, ranking: &mut Vec<Ranked>) -> usize {
        let Work { offer, context, point, estimates, .. } = work;
        offer.finish();
        context.load(offer);
        point.vector.clear();
        estimates.clear();
        let common =
            self.crosses.sum(self.level, &self.census, context, &offer.terms[offer.context_terms..][..1]);
        let prior = self.rewards.prior();
        for action in &offer.actions {
            let mut sum =
                self.crosses.sum(self.level, &self.census, context, &offer.terms[action.terms.clone()]);
            if action.is_known_by_numbers {
                sum.from_numbers = 0.0;
            }
            let place = self.curves.place(action.identity);
            let deep = place.map(|place| {
                if point.vector.is_empty() {
                    self.basis.place(self.level, &self.census, offer, point);
                }
                // A curve sees only the context, so the crosses answer for the numbers of its action that change.
                let curve = self.curves.get(place, action.identity);
                sum.from_numbers + curve.map_or(prior, |curve| curve.mean(self.level, &point.vector, prior))
            });
            estimates.push(Estimate { sum, wide: self.rewards.base + common.mean + sum.mean, place, deep });
        }
        work.common_variance = common.variance;
        self.explore(work, ranking);
        work.context.crosses(work.offer.terms.len() - work.offer.context_terms)
    }

    /// Learns what came of the decision that was just ranked. The logged probability plays no part: a model of
    /// the reward in its context is right whichever policy chose, and weighting would only add variance.
    pub fn learn(&mut self, work: &mut Work, outcome: Outcome, weight: f32) {
        if weight <= 0.0 {
            return;
        }
        let Work { offer, context, point, estimates, .. } = work;
        let (action, weight, rewards) = (outcome.action as usize, weight.clamp(1e-4, 1e4), &mut self.rewards);
        if rewards.weight == 0.0 {
            rewards.origin = -outcome.cost;
        }
        let (reward, Estimate { sum, wide, place, deep }) =
            (-outcome.cost - rewards.origin, estimates[action]);
        let error = rewards.add(reward, weight, wide, deep);
        let noise = WIDE_NOISE + ERROR_NOISE * rewards.noise;
        let precision = 1.0 / (noise / weight + DOUBT_NOISE * (sum.variance + work.common_variance));
        let surprise = Surprise { error, precision, unit: 1.0 / rewards.scale() };
        self.crosses.learn(&mut self.census, context, offer, action, surprise);
        if let Some(place) = place {
            let settled = rewards.weight / (rewards.weight + 100.0);
            let noise = DEEP_NOISE + DEEP_ERROR_NOISE * rewards.noise.min(1.0) * settled;
            let curve = self.curves.claim(place, offer.actions[action].identity);
            curve.learn(
                self.level,
                &point.vector,
                [reward - sum.from_numbers, 1.0],
                noise / weight,
                &mut work.gain,
            );
            (curve.plays, curve.earned) = (curve.plays + weight, curve.earned + weight * reward);
        }

        offer.count(&mut self.census);
        self.basis.admit(&mut self.census, offer, point);
        for (action, estimate) in offer.actions.iter().zip(estimates) {
            self.curves.note(estimate.place, action.identity);
        }
        self.curves.tick();
        if let Some(events) = self.half_life {
            self.curves.forget(self.level, events, &mut point.vector, &mut work.gain);
        }
        self.age();
    }

    /// The crosses that have learned anything.
    pub fn weights_in_use(&self) -> usize {
        self.crosses.cells.iter().filter(|cell| cell[0] != 0.0).count()
    }

    /// Lets the past fade, when that is due. It touches the whole model, so it comes in four steps to a half-life.
    fn age(&mut self) {
        /// The fourth root of a half.
        const STEP: f32 = 0.840_896_4;
        let forgets = self.half_life.is_some_and(|events| self.curves.clock.is_multiple_of(events / 4));
        if forgets {
            fade(self.crosses.cells.as_flattened_mut(), STEP);
            for curve in &mut self.curves.curves {
                (curve.plays, curve.earned) = (curve.plays * STEP, curve.earned * STEP);
            }
        }
        if forgets || self.census.rows[0] > MOST_ROWS[0] || self.census.rows[1] > MOST_ROWS[1] {
            let kept = if forgets { STEP } else { 0.5 };
            self.census.fade(kept);
            self.rewards.fade(kept);
        }
    }
}

/// Multiplies by `kept`, and clears what would end up subnormal.
fn fade(floats: &mut [f32], kept: f32) {
    floats.iter_mut().for_each(|float| *float = if float.abs() > 1e-30 { *float * kept } else { 0.0 });
}
