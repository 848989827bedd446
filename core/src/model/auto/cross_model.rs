//! The cross model: a weight for each pair of a context's term and an action's, and for each of an action's terms
//! alone. Each weight has a Gaussian posterior of its own.
//!
//! The table keeps only the [`Likelihood`] of a cross. The prior is applied at each use, and is proportional to the
//! product of the two features' relevances. So once a few crosses show that a feature matters, all its crosses are
//! trusted sooner, while the thousands that are noise stay shrunk to nothing.
//!
//! Variances are in units of the rewards' own variance.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::decision::{DecisionTerms, Term, TermKind};
use super::feature_stats::FeatureStats;
use crate::kernel::{CROSS_PRIME, ContextLanes, LANES, Likelihood, Moments, Table, cross_moments};
use crate::util::sort::Sorter;

/// The prior variance of a cross of two features of average relevance.
pub(super) const CROSS_PRIOR: f32 = 0.0012;
/// The prior variance of an action's feature alone, at average relevance.
pub(super) const MAIN_EFFECT_PRIOR: f32 = 0.006;
/// The largest prior variance of any weight.
const MAX_PRIOR: f32 = 0.45;
/// An action has about this many crosses at most. Past that, the context's least relevant terms are left out.
const MAX_CROSSES: usize = 8192;
/// The number of slots in [`CrossContext::cache`].
const CACHE_SLOTS: usize = 64;

/// What the data says of each hashed cross.
#[derive(Debug, Clone)]
pub(super) struct CrossModel {
    pub table: Vec<Likelihood>,
}

/// The posterior of a sum of weights times values.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CrossSum {
    pub mean: f32,
    pub variance: f32,
    /// The part of the mean that comes from the action's numbers.
    pub mean_from_numbers: f32,
}

/// A context, laid out to be crossed.
#[derive(Debug, Clone, Default)]
pub(super) struct CrossContext {
    lanes: Vec<ContextLanes>,
    /// How many of the context's terms the actions' terms are crossed with.
    pub crossed_terms: usize,
    /// See [`DecisionTerms::action_prior_scale`].
    action_prior_scale: f32,
    /// The sums of recent terms, so that a term which several actions have is mostly worked out once.
    cache: Vec<CachedTerm>,
    sorter: Sorter<Term>,
}

/// The posterior of all the weights of one of an action's terms, for each unit of its value.
#[derive(Debug, Clone, Copy, Default)]
struct CachedTerm {
    hash: u32,
    moments: Moments,
}

impl CrossModel {
    /// A model of `2^bits` crosses that has learned nothing, or `None` if there is not enough memory.
    pub fn new(bits: u32) -> Option<Self> {
        Some(Self { table: bytemuck::try_zeroed_vec(1 << bits).ok()? })
    }

    /// The sum over some of the actions' `terms`, each alone and crossed with the context.
    pub fn sum(
        &self,
        level: Level,
        stats: &FeatureStats,
        context: &mut CrossContext,
        terms: &[Term],
    ) -> CrossSum {
        let table = Table::new(&self.table);
        let lanes = &context.lanes[..context.crossed_terms.div_ceil(LANES)];
        let mut sum = CrossSum::default();
        dispatch!(level, simd => {
            for term in terms {
                let hash = action_hash(term);
                let cached = &mut context.cache[hash as usize % CACHE_SLOTS];
                if cached.hash != hash {
                    let mut moments = cross_moments(simd, table, lanes, hash, term.prior_factor, MAX_PRIOR);
                    let main_effect = table.get(hash, 0);
                    let prior = main_effect_prior(stats, context.action_prior_scale, term);
                    let variance = posterior_variance(prior, main_effect.precision);
                    moments.mean += variance * main_effect.weighted_mean;
                    moments.variance += variance;
                    *cached = CachedTerm { hash, moments };
                }
                let mean = cached.moments.mean * term.value;
                sum.mean += mean;
                sum.variance += cached.moments.variance * term.value * term.value;
                sum.mean_from_numbers += if term.kind == TermKind::Value { mean } else { 0.0 };
            }
        });
        sum
    }
}

impl CrossContext {
    /// Lays out a decision's context. If not all its terms can be crossed, it moves the most relevant to the front.
    pub fn load(&mut self, decision: &mut DecisionTerms) {
        let terms_per_action = decision.action_terms().div_ceil(decision.actions.len());
        let terms = &mut decision.terms[..decision.context_terms];
        self.crossed_terms = terms.len().min((MAX_CROSSES / terms_per_action).max(1).next_multiple_of(LANES));
        if self.crossed_terms < terms.len() {
            self.sorter.sort(terms, |term| -term.prior_factor);
        }
        self.action_prior_scale = decision.action_prior_scale;
        self.lanes.clear();
        for terms in terms.chunks(LANES) {
            let mut lanes = ContextLanes::default();
            for (lane, term) in terms.iter().enumerate() {
                lanes.hashes[lane] = term.hash();
                lanes.values[lane] = term.value;
                lanes.prior_factors[lane] = CROSS_PRIOR * term.prior_factor;
            }
            self.lanes.push(lanes);
        }
        self.cache.clear();
        self.cache.resize(CACHE_SLOTS, CachedTerm::default());
    }

    /// The number of weights that all the actions of the loaded decision have together.
    pub fn count_crosses(&self, decision: &DecisionTerms) -> usize {
        (self.crossed_terms + 1) * decision.action_terms()
    }
}

/// The hash of an action's term alone. That of its cross with a context's term is this XOR the other's hash.
#[inline]
pub(super) fn action_hash(term: &Term) -> u32 {
    term.hash().wrapping_mul(CROSS_PRIME)
}

/// The prior variance of an action's term alone.
#[inline]
pub(super) fn main_effect_prior(stats: &FeatureStats, action_prior_scale: f32, term: &Term) -> f32 {
    MAIN_EFFECT_PRIOR * action_prior_scale * stats.classes.main_effect_relevance(term.class)
}

/// A weight's posterior variance, `1 / (1 / prior + precision)`. See [`Likelihood`].
#[inline(always)]
pub(super) fn posterior_variance(prior: f32, precision: f32) -> f32 {
    let prior = prior.min(MAX_PRIOR);
    prior / (precision * prior + 1.0)
}
