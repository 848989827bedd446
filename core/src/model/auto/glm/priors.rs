//! The prior variance of the weights of each pair of groups, such as `source` by `id`, fitted by empirical Bayes.
//!
//! A pair's variance is one of [`VARIANCES`], of which the first is 0: most pairs do not matter. A weight with the
//! precision `h`, the weighted mean `b` and the excess `e` is this much evidence for the variance `v`:
//!
//! ```text
//! log likelihood = (v (b^2 - e) / (1 + v h) - ln(1 + v h)) / 2
//! ```
//!
//! With `e`, only the agreement between events counts, and not each one's own square. That is the same for every pair,
//! so without it a few clicks would seem to show that all fields matter.
//!
//! A sweep over all the weights adds that up, and the pair's variance becomes its posterior mean. The prior on the
//! variances is in turn fitted to all the pairs of one [`Kind`], so a model with many useless fields distrusts the next.
//!
//! A context's field that matters alone is trusted more in its crosses, which statisticians call heredity. While one
//! action leads, a cross looks like such a field, and would never be explored otherwise.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use super::super::inputs::{BIAS_GROUP, GroupCounts, GroupSet};
use super::weights::{MAX_PURE_MEAN, Weight};
use crate::kernel::{Lanes, exp, ln, sum_lanes};
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// The variances that a pair may have, in squared log odds or in units of the rewards' variance.
const VARIANCES: Lanes = [0.0, 0.001, 0.004, 0.016, 0.06, 0.25, 1.0, 4.0];
/// The chances of those for a pair that matters.
const SLAB: Lanes = [0.0, 0.1, 0.15, 0.25, 0.27, 0.16, 0.06, 0.01];
/// The same for an action's field alone, whose effects are larger.
const MAIN_SLAB: Lanes = [0.0, 0.02, 0.05, 0.11, 0.2, 0.3, 0.25, 0.07];
/// The chance that an action's field matters, and that any other pair does, before any data.
const MAIN_INCLUSION: f32 = 0.9;
const INCLUSION: f32 = 0.5;
/// However many pairs of a kind there are, no more than this many are expected to matter.
const EXPECTED_PAIRS: f32 = 8.0;
/// A context's field that matters alone is expected to matter with this many of the actions' fields too.
const INHERITING_PAIRS: f32 = 2.0;
/// The position of the first of [`VARIANCES`] that shows that.
const FIRST_NOTABLE: usize = 3;
/// The number of pairs that those expectations count for.
const HYPERPRIOR_PAIRS: f32 = 6.0;
/// A pair is left out of the estimates while its weights could explain less variance than this.
const MIN_EXPLAINED: f32 = 2e-4;
/// Once the events add up to `MATURE_PRECISION`, so is one that could explain less than this share of the strongest.
const MIN_RELATIVE_EXPLAINED: f32 = 2e-3;
const MATURE_PRECISION: f32 = 1000.0;
/// The most that the variances of the context's pairs add up to at first, and the precision for which that rises by 1.
const FIRST_TOTAL: f32 = 2.0;
const PRECISION_PER_TOTAL: f32 = 50.0;

/// A context's group and an action's.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PairId {
    pub context: u8,
    pub action: u8,
}

/// What is known of one pair of groups.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pair {
    /// The prior variance of its weights.
    pub variance: f32,
    /// The same, or 0 while it is left out of the estimates.
    pub used_variance: f32,
    /// The evidence that its weights have changed. See [`drift`](super::drift).
    pub change: f32,
    /// The variance that its weights have yet to gain from changes that were found.
    pub diffusion: f32,
    /// All that they have gained so far.
    pub diffused: f32,
    evidence: Evidence,
}

/// Sums over the weights that the sweep has passed.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Evidence {
    /// For each of [`VARIANCES`].
    log_likelihoods: Lanes,
    precisions: f32,
    squared_precisions: f32,
}

#[derive(Debug, Clone, Copy)]
enum Kind {
    /// An action's field alone.
    Main,
    /// A context's field alone.
    Context,
    Cross,
}

const KINDS: [Kind; 3] = [Kind::Main, Kind::Context, Kind::Cross];

#[derive(Debug, Clone, Default)]
pub(super) struct Priors {
    /// By the action's group, and within that by the context's.
    pairs: Vec<Vec<Pair>>,
    /// For each [`Kind`], the chances of [`VARIANCES`].
    hyperpriors: [Lanes; KINDS.len()],
    // The rest follows from the pairs, and is not stored.
    /// The actions' groups that have a pair in use.
    pub used_groups: GroupSet,
    /// Of the context's groups and of the actions', those that are in use with a field of the other side.
    pub crossed_context: GroupSet,
    pub crossed_actions: GroupSet,
    /// For each of the actions' groups, the context's groups that it is in use with.
    used_partners: Vec<Vec<u8>>,
    /// See [`Self::strongest_variance`].
    pub strongest: f32,
}

impl PairId {
    fn kind(self) -> Kind {
        match self {
            Self { context: BIAS_GROUP, .. } => Kind::Main,
            Self { action: BIAS_GROUP, .. } => Kind::Context,
            _ => Kind::Cross,
        }
    }
}

impl Priors {
    /// The pairs of one of the actions' groups, by the context's.
    #[inline(always)]
    pub fn of_action_group(&self, group: u8) -> &[Pair] {
        &self.pairs[usize::from(group)]
    }

    /// The context's groups whose pairs with one of the actions' groups are in use.
    #[inline(always)]
    pub fn used_partners(&self, group: u8) -> &[u8] {
        &self.used_partners[usize::from(group)]
    }

    /// Only a damaged file has a weight of a pair that does not exist.
    #[inline(always)]
    pub fn get_mut(&mut self, pair: PairId) -> Option<&mut Pair> {
        self.pairs.get_mut(usize::from(pair.action))?.get_mut(usize::from(pair.context))
    }

    /// See [`Pair::diffused`]. It is 0 for a pair that does not exist.
    pub fn diffused(&self, pair: PairId) -> f32 {
        let pairs = self.pairs.get(usize::from(pair.action));
        pairs.and_then(|pairs| pairs.get(usize::from(pair.context))).map_or(0.0, |pair| pair.diffused)
    }

    pub fn clear_evidence(&mut self) {
        self.iter_mut().for_each(|pair| pair.evidence = Evidence::default());
    }

    /// The highest prior variance of any cross of some of the context's groups with an action's field.
    pub fn highest_variance(&self, context_groups: Range<usize>) -> f32 {
        let fields = &self.pairs[usize::from(BIAS_GROUP) + 1..];
        let pairs = fields.iter().flat_map(|pairs| &pairs[context_groups.clone()]);
        pairs.map(|pair| pair.variance).fold(0.0, f32::max)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pair> {
        self.pairs.iter_mut().flatten()
    }

    pub fn groups(&self) -> GroupCounts {
        GroupCounts { context: self.pairs[0].len(), action: self.pairs.len() }
    }

    pub fn len(&self) -> usize {
        self.pairs.len() * self.pairs[0].len()
    }

    /// Adds the pairs of new groups. `is_young` says that no evidence has been weighed so far.
    pub fn grow(&mut self, groups: GroupCounts, is_young: bool) {
        self.pairs.resize(groups.action, Vec::new());
        if is_young {
            self.hyperpriors = KINDS.map(|kind| expected(kind, groups));
        }
        for (action, pairs) in (0..=u8::MAX).zip(&mut self.pairs) {
            for context in pairs.len()..groups.context {
                let kind = PairId { context: context as u8, action }.kind();
                let variance = mean_variance(self.hyperpriors[kind as usize]);
                pairs.push(Pair { variance, used_variance: variance, ..Pair::default() });
            }
        }
        self.summarize();
    }

    /// Counts a weight as evidence, and returns its prior variance. `inverse_unit` makes its mean a pure number.
    #[inline(always)]
    pub fn add_evidence<S: Simd>(
        &mut self,
        simd: S,
        pair: PairId,
        weight: &Weight,
        inverse_unit: f32,
    ) -> f32 {
        let Some(Pair { variance, evidence, .. }) = self.get_mut(pair) else { return 0.0 };
        let variances = f32x8::from_slice(simd, &VARIANCES);
        let spread = variances * weight.precision + 1.0;
        let weighted_mean = (weight.weighted_mean * inverse_unit).clamp(-MAX_PURE_MEAN, MAX_PURE_MEAN);
        let agreement = weighted_mean * weighted_mean - weight.excess;
        let log_likelihoods = (variances * agreement / spread - ln(spread)) * 0.5;
        evidence.log_likelihoods =
            (log_likelihoods + f32x8::from_slice(simd, &evidence.log_likelihoods)).to_array();
        evidence.precisions += weight.precision;
        evidence.squared_precisions += weight.precision * weight.precision;
        *variance
    }

    /// Ends a sweep: one step of expectation maximization for each kind's prior, and then each pair's posterior mean.
    ///
    /// `event_precision` is what one event adds to a weight's precision.
    pub fn refit(&mut self, level: Level, events: f32, event_precision: f32) {
        let groups = self.groups();
        let mut counts = KINDS.map(|kind| expected(kind, groups).map(|chance| HYPERPRIOR_PAIRS * chance));
        self.for_each_posterior(level, |pair, kind, posterior| {
            if pair.evidence.precisions > 0.0 {
                for (count, chance) in counts[kind as usize].iter_mut().zip(posterior) {
                    *count += chance;
                }
            }
        });
        self.hyperpriors = counts.map(normalized);
        let strongest = self.strongest_variance();
        let maturity = (events * event_precision / MATURE_PRECISION).min(1.0);
        let min_explained = MIN_EXPLAINED.max(MIN_RELATIVE_EXPLAINED * strongest * maturity);
        self.for_each_posterior(level, |pair, _, posterior| {
            let Evidence { precisions, squared_precisions, .. } = core::mem::take(&mut pair.evidence);
            pair.variance = mean_variance(posterior);
            // What a weight in use will have by the time that the data has doubled.
            let precision = 2.0 * squared_precisions / (precisions + f32::MIN_POSITIVE) + event_precision;
            let explained = pair.variance * (1.0 - 1.0 / (1.0 + pair.variance * precision));
            pair.used_variance = if explained > min_explained { pair.variance } else { 0.0 };
        });
        self.limit_total(FIRST_TOTAL + events * event_precision / PRECISION_PER_TOTAL);
        self.summarize();
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.hyperpriors);
        lists.put_all(&self.pairs.concat());
    }

    pub fn read(&mut self, lists: &mut ListReader, groups: GroupCounts) -> Result<(), FileError> {
        self.hyperpriors = lists.get()?;
        let pairs: Vec<Pair> = lists.take(groups.context * groups.action)?;
        self.pairs = pairs.chunks(groups.context).map(<[Pair]>::to_vec).collect();
        self.summarize();
        Ok(())
    }

    /// The highest variance of any pair that bears on the choice of action, up to 1.
    fn strongest_variance(&self) -> f32 {
        self.highest_variance(0..self.groups().context).min(1.0)
    }

    /// Scales the variances of all pairs that have a context's field, if those in use add up to more than `limit`. Each is
    /// fitted as if the others stood still, so many that rose at once would overshoot, and be evidence for yet more.
    fn limit_total(&mut self, limit: f32) {
        const FIRST_FIELD: usize = BIAS_GROUP as usize + 1;
        let total: f32 =
            self.pairs.iter().flat_map(|pairs| &pairs[FIRST_FIELD..]).map(|pair| pair.used_variance).sum();
        if total > limit {
            for pair in self.pairs.iter_mut().flat_map(|pairs| &mut pairs[FIRST_FIELD..]) {
                pair.variance *= limit / total;
                pair.used_variance *= limit / total;
            }
        }
    }

    fn summarize(&mut self) {
        self.strongest = self.strongest_variance();
        self.used_groups = GroupSet::default();
        self.crossed_context = GroupSet::default();
        self.crossed_actions = GroupSet::default();
        self.used_partners.resize(self.pairs.len(), Vec::new());
        for ((action, pairs), partners) in (0..=u8::MAX).zip(&self.pairs).zip(&mut self.used_partners) {
            partners.clear();
            partners.reserve(pairs.len());
            // The cross of the two biases is the intercept.
            for (context, pair) in (0..=u8::MAX).zip(pairs).skip(usize::from(action == BIAS_GROUP)) {
                if pair.used_variance > 0.0 {
                    partners.push(context);
                    self.used_groups.insert(action);
                    if let Kind::Cross = (PairId { context, action }).kind() {
                        self.crossed_context.insert(context);
                        self.crossed_actions.insert(action);
                    }
                }
            }
        }
    }

    /// Calls `visit` with each pair, its kind, and its posterior chances of [`VARIANCES`].
    fn for_each_posterior(&mut self, level: Level, mut visit: impl FnMut(&mut Pair, Kind, Lanes)) {
        let inherited_inclusion = INCLUSION.min(INHERITING_PAIRS / fields(self.pairs.len()));
        // For each of the context's groups, how much likelier the data has made it that it matters alone. The pairs that
        // show this come first.
        let mut support = [0.0; 1 << u8::BITS];
        for (action, pairs) in (0..=u8::MAX).zip(&mut self.pairs) {
            for ((context, pair), support) in (0..=u8::MAX).zip(pairs).zip(&mut support) {
                let kind = PairId { context, action }.kind();
                let hyperprior = self.hyperpriors[kind as usize];
                let share = *support * inherited_inclusion;
                let prior = core::array::from_fn(|at| (1.0 - share) * hyperprior[at] + share * SLAB[at]);
                let posterior = posterior(level, &prior, &pair.evidence);
                if let Kind::Context = kind {
                    *support = (chance_to_matter(&posterior) - chance_to_matter(&prior)).max(0.0);
                }
                visit(pair, kind, posterior);
            }
        }
    }
}

/// The number of fields among so many groups, of which the bias and the group of other fields are none. It is at least 1.
fn fields(groups: usize) -> f32 {
    groups.saturating_sub(2).max(1) as f32
}

fn chance_to_matter(chances: &Lanes) -> f32 {
    chances[FIRST_NOTABLE..].iter().sum()
}

/// The chances of [`VARIANCES`] for a pair of this kind, before any data.
fn expected(kind: Kind, groups: GroupCounts) -> Lanes {
    let [contexts, actions] = [groups.context, groups.action].map(fields);
    let (slab, inclusion, pairs) = match kind {
        Kind::Main => (MAIN_SLAB, MAIN_INCLUSION, actions),
        Kind::Context => (SLAB, INCLUSION, contexts),
        Kind::Cross => (SLAB, INCLUSION, contexts * actions),
    };
    let inclusion = inclusion.min(EXPECTED_PAIRS / pairs);
    let mut chances = slab.map(|chance| inclusion * chance);
    chances[0] = 1.0 - inclusion;
    chances
}

fn posterior(level: Level, prior: &Lanes, evidence: &Evidence) -> Lanes {
    let highest = evidence.log_likelihoods.into_iter().fold(0.0, f32::max);
    normalized(dispatch!(level, simd => {
        let likelihoods = exp(f32x8::from_slice(simd, &evidence.log_likelihoods) - highest);
        (likelihoods * f32x8::from_slice(simd, prior)).to_array()
    }))
}

fn normalized(weights: Lanes) -> Lanes {
    let factor = 1.0 / sum_lanes(weights);
    weights.map(|weight| weight * factor)
}

fn mean_variance(chances: Lanes) -> f32 {
    sum_lanes(core::array::from_fn(|at| chances[at] * VARIANCES[at]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACTION_FIELD: u8 = 2;

    /// The priors of 100 fields of a context and one of the actions, after 100 events in which each of the `pairs` has had
    /// a weight that is surely large.
    fn refitted(pairs: impl Iterator<Item = PairId>) -> Priors {
        let mut priors = Priors::default();
        priors.grow(GroupCounts { context: 102, action: 3 }, true);
        let weight = Weight { precision: 20.0, weighted_mean: 30.0, ..Weight::default() };
        for pair in pairs {
            dispatch!(Level::new(), simd => priors.add_evidence(simd, pair, &weight, 1.0));
        }
        priors.refit(Level::new(), 100.0, 0.25);
        priors
    }

    #[test]
    fn a_field_that_matters_alone_is_trusted_more_in_its_crosses() {
        let priors = refitted([PairId { context: 7, action: BIAS_GROUP }].into_iter());
        let crosses = priors.of_action_group(ACTION_FIELD);
        assert!(crosses[7].variance > 4.0 * crosses[8].variance, "{:?}", &crosses[7..9]);
    }

    #[test]
    fn many_pairs_cannot_all_be_large_after_few_events() {
        let priors = refitted((2..52).map(|context| PairId { context, action: ACTION_FIELD }));
        let total: f32 =
            priors.of_action_group(ACTION_FIELD)[2..].iter().map(|pair| pair.used_variance).sum();
        assert!((1.0..2.51).contains(&total), "{total}");
    }
}
