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

/// Some of a group's partners.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// Those whose pairs are part of the estimates.
    Used = 0,
    /// The others, whose weights only gather evidence.
    Unused = 1,
}

/// The working memory of one [`Glm`](super::Glm), for one decision.
#[derive(Debug, Clone, Default)]
pub(in crate::model::auto) struct Crossing {
    pub(super) partners: Vec<Partner>,
    /// Where `partners` has each [`Part`] of each of the actions' groups, once it is needed.
    found: Vec<Option<Range<usize>>>,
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
        self.found.clear();
        self.scored.clear();
        self.scored.resize(SCORED_SLOTS, ScoredTerm::default());
        let terms_per_action = decision.count_action_terms() / decision.actions().len().max(1) + 1;
        self.max_partners = (MAX_CROSSES / terms_per_action).max(MIN_PARTNERS);
    }

    #[inline]
    pub(super) fn slot_of(hash: u32) -> usize {
        hash as usize % SCORED_SLOTS
    }

    /// Where [`Self::partners`] has a part of those of one of the actions' groups.
    #[inline(always)]
    pub(super) fn partners_of(
        &mut self,
        priors: &Priors,
        decision: &DecisionTerms,
        group: u8,
        part: Part,
    ) -> Range<usize> {
        let slot = 2 * usize::from(group) + part as usize;
        if let Some(Some(partners)) = self.found.get(slot) {
            return partners.clone();
        }
        let partners = self.find_partners(priors, decision, group, part);
        self.found.resize(self.found.len().max(slot + 1), None);
        self.found[slot] = Some(partners.clone());
        partners
    }

    #[inline(never)]
    fn find_partners(
        &mut self,
        priors: &Priors,
        decision: &DecisionTerms,
        group: u8,
        part: Part,
    ) -> Range<usize> {
        let pairs = priors.of_action_group(group);
        let start = self.partners.len();
        // The cross of the two biases is the intercept.
        for &term in &decision.context_terms()[usize::from(group == BIAS_GROUP)..] {
            let pair = &pairs[usize::from(term.group)];
            if (pair.used_variance > 0.0) == (part == Part::Used) {
                self.partners.push(Partner { term, prior: pair.variance });
            }
        }
        if self.partners.len() - start > self.max_partners {
            self.sorter.sort(&mut self.partners[start..], |partner| -partner.prior);
            self.partners.truncate(start + self.max_partners);
        }
        start..self.partners.len()
    }
}
