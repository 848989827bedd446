//! A hashed weight for each of an action's terms alone, and crossed with each of the context's.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use super::features::{Features, RowTerms, Term};
use crate::kernel::{CROSS_PRIME, LANES};
use crate::util::math::sqrtf;
use crate::util::sort::Sorter;

/// The term that all actions have.
const ACTION_BIAS: Term = Term { hash: 2, value: 1.0, relevance: 1.5, class: 0 };
/// An action has about this many crosses at most, with the context's most relevant terms.
const MAX_CROSSES: usize = 8192;

/// Its length is a power of two.
pub(super) struct Crosses(pub Vec<Likelihood>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Likelihood {
    precision: f32,
    weighted_mean: f32,
}

/// One action's sum of weights times values.
pub(super) struct Sum {
    pub total: f32,
    /// The part that comes from the action's numbers.
    pub from_numbers: f32,
}

impl Crosses {
    /// The sum of each action. It may reorder the context's terms.
    pub fn sums(&self, features: &Features, context: &mut [Term], actions: &[RowTerms]) -> Vec<Sum> {
        let action_terms: usize = actions.iter().map(|action| action.terms.len()).sum();
        let context_scale = 0.0012 * sqrtf(20.0 / (context.len() + 1) as f32);
        let root = sqrtf(10.0 * actions.len() as f32 / action_terms.max(1) as f32);
        let action_scale = root * sqrtf(root);
        let terms_per_action = (action_terms + 1).div_ceil(actions.len().max(1));
        let crossed = context.len().min((MAX_CROSSES / terms_per_action).max(1).next_multiple_of(LANES));
        if crossed < context.len() {
            Sorter::default().sort(context, |term| -term.relevance);
        }

        let term_sum = |term: &Term, scale: f32| {
            let hash = term.hash.wrapping_mul(CROSS_PRIME);
            let mut sum = self.mean(hash, 0.006 * action_scale * features.main_effect_relevance(term.class));
            for other in &context[..crossed] {
                let prior = context_scale * other.relevance * scale * term.relevance;
                sum += other.value * self.mean(hash ^ other.hash, prior);
            }
            sum * term.value
        };
        let common = term_sum(&ACTION_BIAS, 1.0);
        let action_sum = |action: &RowTerms| {
            let mut sum = Sum { total: common, from_numbers: 0.0 };
            for term in &action.terms {
                let part = term_sum(term, action_scale);
                sum.total += part;
                sum.from_numbers += if term.class == 0 { part } else { 0.0 };
            }
            sum
        };
        actions.iter().map(action_sum).collect()
    }

    /// A weight's posterior mean, under a prior of this variance.
    #[inline]
    fn mean(&self, hash: u32, prior: f32) -> f32 {
        let Likelihood { precision, weighted_mean } = self.0[hash as usize & (self.0.len() - 1)];
        let prior = prior.min(0.45);
        weighted_mean * prior / (precision * prior + 1.0)
    }
}
