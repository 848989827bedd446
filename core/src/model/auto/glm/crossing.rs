//! Which of a context's terms each group of the actions' terms is crossed with.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::inputs::{BIAS_GROUP, DecisionTerms, Term};
use super::Score;
use super::priors::Priors;
use crate::util::sort::Sorter;

/// An action has about this many crosses at most. Past that, those with the least prior variance are left out.
const MAX_CROSSES: usize = 8192;
const MIN_PARTNERS: usize = 8;
/// The number of slots in [`Crossing::scored`].
const SCORED_SLOTS: usize = 128;

/// A context's term, as one group of the actions' terms is crossed with it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Partner {
    pub term: Term,
    /// The prior variance of the crosses.
    pub prior: f32,
}

/// Where [`Crossing::partners`] has those of one group.
#[derive(Debug, Clone, Default)]
pub(super) struct Partners {
    /// Those whose pairs are part of the estimates.
    pub used: Range<usize>,
    /// The others, whose weights only gather evidence.
    pub unused: Range<usize>,
}

/// The working memory of one [`Glm`](super::Glm), for one decision.
#[derive(Debug, Clone, Default)]
pub(in crate::model::auto) struct Crossing {
    pub(super) partners: Vec<Partner>,
    /// By the actions' group, once it is needed.
    groups: Vec<Option<Partners>>,
    max_partners: usize,
    /// The scores of recent terms, so that a term which several actions have is mostly worked out once.
    pub(super) scored: Vec<ScoredTerm>,
    /// The score of the intercept and the context alone.
    pub(super) common: Score,
    sorter: Sorter<Partner>,
}

/// The score of all the crosses of one of an action's terms, for a value of 1.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ScoredTerm {
    pub hash: u32,
    pub score: Score,
}

impl Crossing {
    /// Forgets the last decision.
    pub(super) fn start(&mut self, decision: &DecisionTerms) {
        self.partners.clear();
        self.groups.clear();
        self.scored.clear();
        self.scored.resize(SCORED_SLOTS, ScoredTerm::default());
        let terms_per_action = decision.count_action_terms() / decision.actions().len().max(1) + 1;
        self.max_partners = (MAX_CROSSES / terms_per_action).max(MIN_PARTNERS);
    }

    #[inline]
    pub(super) fn slot_of(hash: u32) -> usize {
        hash as usize % SCORED_SLOTS
    }

    #[inline]
    pub(super) fn partners_of(&mut self, priors: &Priors, decision: &DecisionTerms, group: u8) -> Partners {
        match self.groups.get(usize::from(group)) {
            Some(Some(partners)) => partners.clone(),
            _ => self.find_partners(priors, decision, group),
        }
    }

    fn find_partners(&mut self, priors: &Priors, decision: &DecisionTerms, group: u8) -> Partners {
        // The cross of the two biases is the intercept.
        let terms = &decision.context_terms()[usize::from(group == BIAS_GROUP)..];
        let pairs = priors.of_action_group(group);
        let is_used = |term: &Term| pairs[usize::from(term.group)].used_variance > 0.0;
        let start = self.partners.len();
        self.partners.extend(
            terms.iter().map(|&term| Partner { term, prior: pairs[usize::from(term.group)].variance }),
        );
        if terms.len() > self.max_partners {
            self.sorter.sort(&mut self.partners[start..], |partner| -partner.prior);
            self.partners.truncate(start + self.max_partners);
        }
        let mut end_of_used = start;
        for at in start..self.partners.len() {
            if is_used(&self.partners[at].term) {
                self.partners.swap(end_of_used, at);
                end_of_used += 1;
            }
        }
        let partners = Partners { used: start..end_of_used, unused: end_of_used..self.partners.len() };
        if self.groups.len() <= usize::from(group) {
            self.groups.resize(usize::from(group) + 1, None);
        }
        self.groups[usize::from(group)] = Some(partners.clone());
        partners
    }
}
