//! How the cross model learns a reward.
//!
//! Each weight is updated as if it were the only unknown, from the part of the reward that the others leave
//! unexplained. For a weight with the posterior mean `m` and a term with the value `x`, under noise of the precision
//! `t`:
//!
//! ```text
//! residual      = error + m * x
//! retained      = 1 - FORGETTING * t * x^2 / (precision + t * x^2 + FORGETTING_ONSET)
//! precision     = retained * precision     + t * x^2
//! weighted_mean = retained * weighted_mean + t * x * residual
//! ```

use alloc::vec::Vec;

use super::cross_model::{
    CROSS_PRIOR, CrossContext, CrossModel, MAIN_EFFECT_PRIOR, action_hash, main_effect_prior,
    posterior_variance,
};
use super::decision::{DecisionTerms, RowKind};
use super::feature_stats::FeatureStats;
use super::relevance::Evidence;
use crate::kernel::{Likelihood, TableMut};

/// How fast a cross forgets its early residuals, which were mostly the errors of other crosses.
const FORGETTING: f32 = 0.55;
/// The precision at which that forgetting reaches half its strength.
const FORGETTING_ONSET: f32 = 22.0;
/// The precision past which more data on one cross says little more about its features.
const EVIDENCE_SATURATION: f32 = 60.0;

/// How a reward differed from the cross model's estimate.
#[derive(Debug, Clone, Copy)]
pub(super) struct Residual {
    /// The reward less its estimate.
    pub error: f32,
    /// One over the variance of the reward's noise, which is in units of the rewards' variance.
    pub precision: f32,
    /// One over the rewards' standard deviation.
    pub inverse_scale: f32,
}

impl CrossModel {
    /// Updates the weights of one action, and the evidence on the relevance of their features.
    ///
    /// `context_evidence` is working memory.
    pub fn learn(
        &mut self,
        stats: &mut FeatureStats,
        decision: &DecisionTerms,
        context: &CrossContext,
        action: usize,
        residual: Residual,
        context_evidence: &mut Vec<Evidence>,
    ) {
        let mut table = TableMut::new(&mut self.table);
        let context_terms = &decision.terms[..context.crossed_terms];
        context_evidence.clear();
        context_evidence.resize(context_terms.len(), Evidence::default());

        // What moves every action's reward alike says nothing about a feature's use in choosing, so it is no evidence.
        let bias = decision.action_bias();
        for context_term in context_terms {
            let cross = table.at(context_term.hash() ^ action_hash(bias), 0);
            let prior = CROSS_PRIOR * context_term.prior_factor * bias.prior_factor;
            residual.update_posterior(cross, context_term.value, prior);
        }

        for term in &decision.terms[decision.actions[action].terms.clone()] {
            let hash = action_hash(term);
            let mut term_evidence = Evidence::default();
            for (context_term, sum) in context_terms.iter().zip(context_evidence.iter_mut()) {
                let cross = table.at(context_term.hash() ^ hash, 0);
                let prior = CROSS_PRIOR * context_term.prior_factor * term.prior_factor;
                let evidence = residual.update_posterior(cross, context_term.value * term.value, prior);
                *sum += evidence;
                term_evidence += evidence;
            }
            let prior = main_effect_prior(stats, decision.action_prior_scale, term);
            let mut evidence = residual.update_posterior(table.at(hash, 0), term.value, prior);
            evidence.expected = evidence.expected * MAIN_EFFECT_PRIOR / CROSS_PRIOR;
            stats.classes.main_effects.add(term.class, evidence);
            stats.add_evidence(RowKind::Action, term, term_evidence);
        }

        for (term, evidence) in context_terms.iter().zip(context_evidence) {
            stats.add_evidence(RowKind::Context, term, *evidence);
        }
    }
}

impl Residual {
    /// Updates one weight, whose term has this `value` and whose variance was `prior` before any data. Returns the
    /// evidence on its features' relevance.
    #[inline(always)]
    fn update_posterior(&self, weight: &mut Likelihood, value: f32, prior: f32) -> Evidence {
        let Likelihood { precision, weighted_mean } = *weight;
        let mean = weighted_mean * posterior_variance(prior, precision);
        let added_precision = value * value * self.precision;
        let added_weighted_mean = value * (self.error + mean * value) * self.precision;
        let retained = 1.0 - FORGETTING * added_precision / (precision + added_precision + FORGETTING_ONSET);
        *weight = Likelihood {
            precision: precision * retained + added_precision,
            weighted_mean: weighted_mean * retained + added_weighted_mean,
        };
        // The product of the past's and the present's weighted means averages the true weight's square times both
        // precisions. So for a cross that is noise it averages 0, at any level of noise.
        let discount = EVIDENCE_SATURATION / (precision + EVIDENCE_SATURATION);
        let unit = discount * self.inverse_scale;
        Evidence {
            observed: weighted_mean * unit * (added_weighted_mean * unit),
            expected: precision * added_precision * CROSS_PRIOR * discount * discount,
        }
    }
}
