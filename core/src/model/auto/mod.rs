//! `--auto`: a bandit that needs no flags. `docs/bandit.md` describes it.
//!
//! Two Bayesian models estimate each reward. [`crosses`] is wide and linear, and serves any features and any
//! number of actions. [`curves`] is narrow and not linear, and serves the actions that keep coming back.
//! [`rewards`] weighs them by how well they have predicted, and [`upper_bounds`] adds what they are unsure of.

mod basis;
mod census;
mod crosses;
mod curves;
mod offer;
mod relevance;
mod rewards;
mod stored;
mod upper_bounds;

use alloc::vec::Vec;

use fearless_simd::Level;

use super::query::Cached;
use super::{Contents, Heads, Model, Query, Target, UpperBound};
use crate::config::Config;
use crate::features::Decision;
use crate::kernel::Lanes;
use crate::util::bytes::{ByteReader, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};
use crate::util::sort::Sorter;
use basis::{Basis, Point};
use census::Census;
use crosses::{Context, Crosses, Sum, Surprise};
use curves::Curves;
use offer::Offer;
use relevance::Classes;
use rewards::Rewards;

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
    half_life: Option<u32>,
    census: Census,
    crosses: Crosses,
    basis: Basis,
    curves: Curves,
    rewards: Rewards,
}

/// The decision at hand.
#[derive(Debug, Clone, Default)]
pub(super) struct Buffers {
    offer: Offer,
    context: Context,
    point: Point,
    /// The variance of the crosses that all actions have.
    common_variance: f32,
    estimates: Vec<Estimate>,
    gain: Vec<Lanes>,
    sorter: Sorter<UpperBound>,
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
            half_life: config.half_life,
            census: Census { entries, classes: Classes::default(), rows: [0.0; 2] },
            crosses: Crosses { cells },
            basis: Basis::default(),
            curves: Curves::new(),
            rewards: Rewards::default(),
        })
    }

    /// Leaves both models' estimates of each action in `work`.
    fn read_decision(&self, decision: &Decision, work: &mut Buffers) {
        let Buffers { offer, context, point, estimates, .. } = work;
        offer.start(&self.census, decision.shared.indices, decision.shared.values);
        for action in decision.actions.iter() {
            offer.push_action(&self.census, action.indices, action.values);
        }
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
    }

    /// An action's expected reward above [`Rewards::origin`]: the two models' estimates, blended.
    fn mean(&self, estimate: &Estimate, trust: f32) -> f32 {
        estimate.wide + estimate.deep.map_or(0.0, |deep| trust * (deep - estimate.wide))
    }

    /// Learns what came of the decision that was just estimated.
    fn learn(&mut self, work: &mut Buffers, action: usize, cost: f32, weight: f32) {
        if weight <= 0.0 {
            return;
        }
        let Buffers { offer, context, point, estimates, .. } = work;
        let (weight, rewards) = (weight.clamp(1e-4, 1e4), &mut self.rewards);
        if rewards.weight == 0.0 {
            rewards.origin = -cost;
        }
        let (reward, Estimate { sum, wide, place, deep }) = (-cost - rewards.origin, estimates[action]);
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

impl Model for Auto {
    /// It has one head.
    fn estimate(&self, query: &mut Query, _: Heads, costs: &mut Vec<f32>) -> usize {
        let terms = self.count_terms(query);
        let trust = self.rewards.trust();
        let estimates = query.scratch.auto.estimates.iter();
        costs.extend(estimates.map(|estimate| 0.0 - (self.mean(estimate, trust) + self.rewards.origin)));
        terms
    }

    fn count_terms(&self, query: &mut Query) -> usize {
        let work = &mut query.scratch.auto;
        self.read_decision(&query.decision, work);
        query.cached = Cached::Estimates;
        work.context.crosses(work.offer.terms.len() - work.offer.context_terms)
    }

    fn upper_bounds(&self, query: &mut Query, _: &[f32], margin: f32, bounds: &mut Vec<UpperBound>) {
        self.fill_upper_bounds(&mut query.scratch.auto, margin, bounds);
    }

    fn update(&mut self, query: &mut Query, action: usize, _: u32, target: Target) {
        if query.cached != Cached::Estimates {
            self.read_decision(&query.decision, &mut query.scratch.auto);
        }
        self.learn(&mut query.scratch.auto, action, target.label, target.importance);
        query.cached = Cached::Nothing;
    }

    fn weights_in_use(&self) -> usize {
        self.crosses.cells.iter().filter(|cell| cell[0] != 0.0).count()
    }

    fn crosses_context(&self) -> bool {
        true
    }

    fn section_tags(&self) -> &'static [Tag] {
        &[stored::TAG]
    }

    fn write_sections(&self, file: &mut SectionWriter, _: Contents, sink: Sink) {
        self.write(&mut |content| {
            file.write_section(stored::TAG, |out| out.extend_from_slice(content));
            sink(&file.bytes);
            file.bytes.clear();
        });
    }

    fn read_sections(&mut self, sections: &[(Tag, ByteReader)], _: Contents) -> Result<(), FileError> {
        self.read(&mut sections.iter().filter(|(tag, _)| *tag == stored::TAG).map(|(_, content)| *content))
    }
}

/// Multiplies by `kept`, and clears what would end up subnormal.
fn fade(floats: &mut [f32], kept: f32) {
    floats.iter_mut().for_each(|float| *float = if float.abs() > 1e-30 { *float * kept } else { 0.0 });
}
