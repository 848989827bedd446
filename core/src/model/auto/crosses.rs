//! The wide model: a weight for each pair of a context's feature and an action's, with a variance of its own.
//!
//! The table keeps only what the data says of a cross. The prior is applied at each use, and is the product of
//! the two features' relevances. So once a few crosses show that a feature matters, all its crosses are trusted
//! sooner, while the thousands that are noise stay shrunk to nothing.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::census::Census;
use super::offer::{Offer, Term};
use super::relevance::{Evidence, Role, add};
use crate::kernel::{CROSS_PRIME, Factors, LANES, Table, TableMut, moments};
use crate::util::sort::Sorter;

/// The prior variance of an average cross, of an action's feature alone, and the largest of any, as shares of the
/// rewards' variance.
const PRIOR: f32 = 0.0012;
const ALONE: f32 = 0.006;
const WIDEST_PRIOR: f32 = 0.45;
/// How fast a cross forgets its early errors, which were mostly those of other crosses, once it has this precision.
const RECENCY: f32 = 0.55;
const SETTLED: f32 = 22.0;
/// The precision past which more data on one cross says little more about its features.
const STALE: f32 = 60.0;
/// An action has about this many crosses at most. Past that, the context's least relevant terms are left out.
const MOST_CROSSES: usize = 8192;
/// Features that several actions share are worked out once, if they are still among this many.
const REMEMBERED: usize = 64;

/// For each hashed cross, the precision of what the data says of it, and that estimate times the precision.
#[derive(Debug, Clone)]
pub(super) struct Crosses {
    pub cells: Vec<[f32; 2]>,
}

/// A sum of crosses.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sum {
    pub mean: f32,
    /// As a share of the rewards' variance.
    pub variance: f32,
    /// The part of the mean that comes from the action's numbers.
    pub from_numbers: f32,
}

/// A context, laid out to be crossed.
#[derive(Debug, Clone, Default)]
pub(super) struct Context {
    factors: Vec<Factors>,
    /// How many of the context's terms the actions' own are crossed with.
    crossed: usize,
    /// [`Offer::share`].
    share: f32,
    remembered: Vec<(u32, [f32; 2])>,
    evidence: Vec<Evidence>,
    sorter: Sorter<Term>,
}

/// What came of an action, for the crosses.
#[derive(Debug, Clone, Copy)]
pub(super) struct Surprise {
    /// The reward less its estimate.
    pub error: f32,
    /// How much the reward says, as a multiple of one over the rewards' variance.
    pub precision: f32,
    /// One over the rewards' standard deviation.
    pub unit: f32,
}

impl Term {
    /// The term's half of a cross's hash.
    #[inline]
    fn half(&self) -> u32 {
        if self.of_value { self.key.rotate_left(16) } else { self.key }
    }
}

impl Context {
    /// Lays out the offer's context, whose terms it may reorder.
    pub fn load(&mut self, offer: &mut Offer) {
        let per_action = (offer.terms.len() - offer.context_terms).div_ceil(offer.actions.len());
        let terms = &mut offer.terms[..offer.context_terms];
        self.crossed = terms.len().min((MOST_CROSSES / per_action).max(1).next_multiple_of(LANES));
        if self.crossed < terms.len() {
            self.sorter.sort(terms, |term| -term.prior);
        }
        self.share = offer.share;
        self.factors.clear();
        for terms in terms.chunks(LANES) {
            let mut factors = Factors::default();
            for (lane, term) in terms.iter().enumerate() {
                (factors.keys[lane], factors.values[lane]) = (term.half(), term.value);
                factors.priors[lane] = PRIOR * term.prior;
            }
            self.factors.push(factors);
        }
        self.remembered.clear();
        self.remembered.resize(REMEMBERED, (0, [0.0; 2]));
    }

    /// The crosses of one action that has this many terms.
    pub fn crosses(&self, terms: usize) -> usize {
        (self.crossed + 1) * terms
    }
}

impl Crosses {
    /// The sum of the crosses of the context with `terms`.
    pub fn sum(&self, level: Level, census: &Census, context: &mut Context, terms: &[Term]) -> Sum {
        let (table, mut sum) = (Table::new(&self.cells), Sum::default());
        let factors = &context.factors[..context.crossed.div_ceil(LANES)];
        dispatch!(level, simd => for term in terms {
            let key = term.half().wrapping_mul(CROSS_PRIME);
            let known = &mut context.remembered[key as usize % REMEMBERED];
            if known.0 != key {
                let [mean, variance] = moments(simd, table, factors, key, term.prior, WIDEST_PRIOR);
                let [precision, weighted] = table.get(key, 0);
                let alone = shrinkage(prior_alone(census, context.share, term), precision);
                *known = (key, [mean + alone * weighted, variance + alone]);
            }
            let [mean, variance] = known.1;
            sum.mean += mean * term.value;
            sum.variance += variance * term.value * term.value;
            sum.from_numbers += if term.of_value { mean * term.value } else { 0.0 };
        });
        sum
    }

    /// Teaches each cross of an action what is left of the reward once the others have had their say, and
    /// credits its two features if that agrees with what it had learned before.
    pub fn learn(
        &mut self,
        census: &mut Census,
        context: &mut Context,
        offer: &Offer,
        action: usize,
        surprise: Surprise,
    ) {
        let mut table = TableMut::new(&mut self.cells);
        let (shared, common) = (&offer.terms[..context.crossed], &offer.terms[offer.context_terms]);
        context.evidence.clear();
        context.evidence.resize(shared.len(), [0.0; 2]);
        // What moves every action's reward alike says nothing about a feature's use in choosing.
        for other in shared {
            let cell = table.at(other.half() ^ common.half().wrapping_mul(CROSS_PRIME), 0);
            surprise.teach(cell, other.value, PRIOR * other.prior * common.prior);
        }
        for term in &offer.terms[offer.actions[action].terms.clone()] {
            let (key, mut own) = (term.half().wrapping_mul(CROSS_PRIME), [0.0; 2]);
            for (other, sum) in shared.iter().zip(&mut context.evidence) {
                let cell = table.at(other.half() ^ key, 0);
                let evidence =
                    surprise.teach(cell, other.value * term.value, PRIOR * other.prior * term.prior);
                add(sum, evidence);
                add(&mut own, evidence);
            }
            let [shown, expected] =
                surprise.teach(table.at(key, 0), term.value, prior_alone(census, offer.share, term));
            census.classes.credit(Role::Alone, term.class, [shown, expected * ALONE / PRIOR]);
            census.classes.credit(Role::Action, term.class, own);
            census.credit(term.key, term.of_value, own);
        }
        for (term, evidence) in shared.iter().zip(&context.evidence) {
            census.classes.credit(Role::Context, term.class, *evidence);
            census.credit(term.key, term.of_value, *evidence);
        }
    }
}

impl Surprise {
    #[inline(always)]
    fn teach(&self, cell: &mut [f32; 2], value: f32, prior: f32) -> Evidence {
        let [precision, weighted] = *cell;
        let added = value * value * self.precision;
        let pull = value * (self.error + weighted * shrinkage(prior, precision) * value) * self.precision;
        let kept = 1.0 - RECENCY * added / (precision + added + SETTLED);
        *cell = [precision * kept + added, weighted * kept + pull];
        // If the cross is noise, the product of its past and its present averages 0 at any level of noise.
        let fresh = STALE / (precision + STALE);
        let unit = fresh * self.unit;
        [weighted * unit * (pull * unit), precision * added * PRIOR * fresh * fresh]
    }
}

/// The prior variance of an action's feature by itself.
#[inline]
fn prior_alone(census: &Census, share: f32, term: &Term) -> f32 {
    ALONE * share * census.classes.relevance(Role::Alone, term.class)
}

/// A weight's variance, which is also what turns its cell's weighted estimate into its mean.
#[inline(always)]
fn shrinkage(prior: f32, precision: f32) -> f32 {
    let prior = prior.min(WIDEST_PRIOR);
    prior / (precision * prior + 1.0)
}
