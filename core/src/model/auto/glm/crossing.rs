//! Which of a context's terms each group of the actions' terms is crossed with.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::inputs::{DecisionTerms, Term};
use super::Score;
use super::gather::Gathering;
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

/// The working memory of one [`Glm`](super::Glm), for one decision.
#[derive(Debug, Clone, Default)]
pub(in crate::model::auto) struct Crossing {
    pub(super) partners: Vec<Partner>,
    /// Where `partners` has those of each of the actions' groups, once they are needed.
    found: Vec<Option<Range<usize>>>,
    pub(super) max_partners: usize,
    pub(super) gathering: Gathering,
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
    pub(super) fn start(&mut self, priors: &Priors, decision: &DecisionTerms) {
        self.partners.clear();
        self.found.clear();
        self.found.resize(priors.groups().action, None);
        self.scored.clear();
        self.scored.resize(SCORED_SLOTS, ScoredTerm::default());
        let terms_per_action = decision.count_action_terms() / decision.actions().len().max(1) + 1;
        self.max_partners = (MAX_CROSSES / terms_per_action).max(MIN_PARTNERS);
    }

    #[inline]
    pub(super) fn slot_of(hash: u32) -> usize {
        hash as usize % SCORED_SLOTS
    }

    /// Where [`Self::partners`] has the terms that are in use with one of the actions' groups.
    #[inline(always)]
    pub(super) fn partners_of(
        &mut self,
        priors: &Priors,
        decision: &DecisionTerms,
        group: u8,
    ) -> Range<usize> {
        match &self.found[usize::from(group)] {
            Some(partners) => partners.clone(),
            None => self.find_partners(priors, decision, group),
        }
    }

    #[inline(never)]
    fn find_partners(&mut self, priors: &Priors, decision: &DecisionTerms, group: u8) -> Range<usize> {
        let pairs = priors.of_action_group(group);
        let start = self.partners.len();
        for &context in priors.used_partners(group) {
            let prior = pairs[usize::from(context)].variance;
            for &term in decision.context_terms_of(context) {
                self.partners.push(Partner { term, prior });
            }
        }
        if self.partners.len() - start > self.max_partners {
            self.sorter.sort(&mut self.partners[start..], |partner| -partner.prior);
            self.partners.truncate(start + self.max_partners);
        }
        self.found[usize::from(group)] = Some(start..self.partners.len());
        start..self.partners.len()
    }
}
