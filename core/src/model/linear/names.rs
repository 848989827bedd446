//! The names of an example's terms, for an [`Audit`].

use alloc::{string::String, vec::Vec};

use super::{Regressor, Weights};
use crate::features::{Combination, Crosses, Example, FeatureConfig, Segment, Terms};
use crate::kernel::{PaddedTerms, slot};
use crate::model::Audit;
use crate::model::audit::{AuditedScore, AuditedTerm};

/// The names of the loaded terms, in their order, and the tag that is printed with their score.
#[derive(Debug, Clone, Default)]
pub(super) struct TermNames {
    names: Vec<String>,
    pub tag: Vec<u8>,
}

/// The loaded terms under one head, with the prediction that they gave.
pub(super) struct ScoredTerms<'a> {
    pub terms: PaddedTerms<'a>,
    pub head: u32,
    pub prediction: f32,
}

impl TermNames {
    /// Names the `terms` that `example` has just been expanded to.
    #[cold]
    pub fn fill(&mut self, example: &Example, terms: &Terms, crosses: &Crosses, features: &FeatureConfig) {
        let mut feature_names = Vec::new();
        let has_crosses = crosses.iter().next().is_some();
        self.names.clear();
        example.for_each_segment(features.constant, &mut |namespace, segment| {
            let Segment::Features { row, range } = segment else {
                self.names.push("Constant".into());
                return;
            };
            let first = feature_names.len();
            for position in range {
                let mut name = String::new();
                if let Some(known) = row.names.get(position) {
                    known.push_to(&mut name);
                }
                feature_names.push(name);
            }
            if features.ignore_linear.contains(namespace) {
                return;
            }
            // Only crosses need the features' names again.
            if has_crosses {
                self.names.extend_from_slice(&feature_names[first..]);
            } else {
                self.names.extend(feature_names.drain(first..));
            }
        });
        for cross in crosses.iter() {
            let mut combinations = terms.combinations(cross, features);
            while let Some(Combination { leading, lasts }) = combinations.next() {
                let prefix: String =
                    leading.iter().flat_map(|at| [feature_names[*at].as_str(), "*"]).collect();
                self.names.extend(lasts.map(|at| prefix.clone() + &feature_names[at]));
            }
        }
    }

    /// Shows `audit` a score with the names and weights of its terms.
    #[cold]
    pub fn show(&self, audit: &mut Audit, regressor: &Regressor, weights: &Weights, scored: ScoredTerms) {
        let ScoredTerms { terms, head, prediction } = scored;
        let terms = terms.iter().zip(&self.names).map(|((hash, value), name)| {
            let slot = slot(hash, head, weights.slots());
            let entry = weights.entry(slot);
            let history = entry.state.first().copied().filter(|_| regressor.audits_history);
            AuditedTerm { name, slot: slot as u32, value, weight: weights.penalize(entry.weight), history }
        });
        audit.record(AuditedScore { head, prediction, tag: &self.tag, terms: terms.collect() });
    }
}
