//! The evidence on the pairs that are not in use. Their weights learn as if the score took them to be 0.
//!
//! Most crosses are of such pairs, so they learn from a [sample](super::super::sampling) of the events. In an older model,
//! the actions' groups also take turns.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::super::inputs::{BIAS_GROUP, DecisionTerms, GroupSet, Term};
use super::super::sampling::{Part, Sampler};
use super::crossing::Crossing;
use super::priors::{Pair, PairId};
use super::weights::WeightTable;
use super::{Glm, Step};
use crate::util::math::{scatter, sqrtf};

/// A cross gets a weight once it is likely to have been chosen this many times. A rarer one is no evidence on its pair.
const MIN_PLAYS: f32 = 1.0;
/// A group takes one turn in `1 + information * strongest / INFORMATION_PER_STRIDE`, but often enough that an event has
/// about `MIN_CROSSES`. Beside a strong pair, a weak one may be found late. `strongest` counts as no less than `WEAK`.
const INFORMATION_PER_STRIDE: f32 = 50.0;
const WEAK: f32 = 0.25;
const MIN_CROSSES: usize = 48;

/// The working memory for one event.
#[derive(Debug, Clone, Default)]
pub(super) struct Gathering {
    /// The context's terms that are crossed with the actions' fields.
    partners: Vec<Term>,
    crosses: Crosses,
    /// The events that this one stands for.
    events: f32,
}

/// A list that is the first `count` of its `room`.
#[derive(Debug, Clone, Default)]
struct Crosses {
    room: Vec<Cross>,
    count: usize,
}

#[derive(Debug, Clone, Copy, Default)]
struct Cross {
    key: u32,
    value: f32,
    prior: f32,
    pair: PairId,
}

impl Glm {
    /// Lists the crosses that are to learn this `step` of the action at hand, and starts loading their weights.
    #[inline(always)]
    pub(super) fn start_gathering(&self, decision: &DecisionTerms, crossing: &mut Crossing, step: &Step) {
        let Gathering { partners, crosses, events } = &mut crossing.gathering;
        let state = &self.state;
        let sampler = Sampler::new(Part::Crosses, state.updates, self.information());
        let surprise = step.gradient / (step.unit * sqrtf(state.event_precision));
        *events = if step.is_correction() { 1.0 } else { sampler.weigh(surprise) };
        crosses.count = 0;
        if *events == 0.0 {
            return;
        }

        // A long context's terms take turns.
        let turn = scatter(state.updates) >> 8;
        let (bias, fields) = decision.context_terms().split_at(1);
        let first = if fields.len() > crossing.max_partners { turn as usize % fields.len() } else { 0 };
        let rotated = fields[first..].iter().chain(&fields[..first]);
        partners.clear();
        partners.extend_from_slice(bias);
        partners.extend(
            rotated.filter(|term| may_cross(term, self.priors.crossed_context)).take(crossing.max_partners),
        );

        let all_crosses = partners.len().saturating_mul(decision.action_terms().len());
        let age = self.information() * self.priors.strongest.max(WEAK) / INFORMATION_PER_STRIDE;
        let stride = (1 + (all_crosses / MIN_CROSSES).min(age as usize)) as u32;
        let has_turn = |term: &&Term| turn.wrapping_add(term.group.into()).is_multiple_of(stride);
        let actions = decision.actions().len() as f32;
        let plays = state.events / actions;
        for term in [Term { frequency: actions, ..Term::ACTION_BIAS }]
            .iter()
            .chain(decision.action_terms())
            .filter(has_turn)
        {
            let partners = match term.group {
                BIAS_GROUP => fields,
                _ if may_cross(term, self.priors.crossed_actions) => partners,
                _ => bias,
            };
            let min_frequency = MIN_PLAYS / (plays * term.frequency);
            crosses.add(term, partners, self.priors.of_action_group(term.group), min_frequency);
        }
        for cross in crosses.as_slice() {
            self.weights.prefetch(cross.key);
        }
    }

    /// Updates the crosses that were listed.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&mut self, simd: S, gathering: &Gathering, step: &Step) {
        let inverse_unit = 1.0 / step.unit;
        let gradient = gathering.events * step.gradient;
        let curvature = gathering.events * step.curvature;
        for &Cross { key, value, prior, pair } in gathering.crosses.as_slice() {
            let place = self.weights.find(simd, key);
            let mut weight = self.weights.get(place);
            weight.add(value * gradient, value * value * curvature, inverse_unit);
            match place {
                Some(place) => self.weights.replace(place, weight, prior),
                None => self.weights.insert(key, pair, weight, prior),
            }
        }
    }
}

impl Crosses {
    #[inline(always)]
    fn as_slice(&self) -> &[Cross] {
        &self.room[..self.count]
    }

    /// Adds the crosses of an action's `term` with those `partners` that are common enough and not in use. `pairs` are its
    /// group's.
    #[inline(always)]
    fn add(&mut self, term: &Term, partners: &[Term], pairs: &[Pair], min_frequency: f32) {
        if self.room.len() < self.count + partners.len() {
            self.room.resize(self.count + partners.len(), Cross::default());
        }
        let mut count = self.count;
        // No branch could foretell which are kept, so each is written, and the next may write over it.
        for partner in partners {
            let pair = &pairs[usize::from(partner.group)];
            self.room[count] = Cross {
                key: WeightTable::key(partner.hash, term.hash),
                value: partner.value * term.value,
                prior: pair.variance,
                pair: PairId { context: partner.group, action: term.group },
            };
            count += usize::from((pair.used_variance <= 0.0) & (partner.frequency >= min_frequency));
        }
        self.count = count;
    }
}

/// Whether a term gathers evidence with the other side's fields, given the groups of its own side that are `crossed` with
/// any. A fine spline waits for its coarse one.
#[inline(always)]
fn may_cross(term: &Term, crossed: GroupSet) -> bool {
    !term.is_fine || crossed.has_any(term.group - 1, 1)
}
