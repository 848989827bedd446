//! Flags and data that are legal together, but almost surely not what was meant.

use alloc::{string::String, vec::Vec};

use super::Learner;
use crate::config::{LossFunction, spell_namespaces};
use crate::data::{Event, Label};
use crate::util::namespace::NamespaceSet;
use crate::util::namespace::WILDCARD;

/// Something that is probably keeping the learner from learning.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Warning {
    #[error(
        "the cross `{cross}` is empty: no namespace starts with `{missing}`; the data has `{present}`{advice}"
    )]
    EmptyCross { cross: String, missing: String, present: String, advice: String },
    #[error(
        "the shared features in `{namespaces}` are crossed with no action's, so they cannot change the choice; add {flags}"
    )]
    UncrossedContext { namespaces: String, flags: String },
    #[error("no event had a label, so nothing was learned; a label needs a space between it and the `|`")]
    NoLabels,
    #[error(
        "the labels are 0 and 1, but logistic loss reads 0 as an even chance; use -1 and 1, or add --logistic_min 0"
    )]
    ZeroOneLabels,
    #[error("with only one of --min_prediction and --max_prediction, the other bound stays at 0; give both")]
    OneBound,
    #[error(
        "an event with no shared line seems to be the rest of the one before it; a blank line ends an event"
    )]
    SplitEvent,
}

/// What the events of this run have had.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct InputProfile {
    shared: NamespaceSet,
    actions: NamespaceSet,
    has_event: bool,
    has_zero_label: bool,
    has_other_label: bool,
    /// Whether the last event had a label, if it had shared features.
    last_context: Option<bool>,
    has_split_event: bool,
}

impl InputProfile {
    /// Adds what another learner's events have had.
    pub fn combine(&mut self, other: &Self) {
        (self.shared, self.actions) = (self.shared.union(other.shared), self.actions.union(other.actions));
        self.has_event |= other.has_event;
        self.has_zero_label |= other.has_zero_label;
        self.has_other_label |= other.has_other_label;
        self.has_split_event |= other.has_split_event;
    }

    #[inline]
    pub fn add(&mut self, event: &Event) {
        self.shared = self.shared.union(event.shared.namespaces).union(event.slots.rows.namespaces());
        self.actions = self.actions.union(event.actions.namespaces());
        self.has_event = true;
        let (has_context, has_label) = (!event.shared.is_empty(), !matches!(event.label, Label::None));
        self.has_split_event |= !has_context && self.last_context == Some(!has_label);
        self.last_context = has_context.then_some(has_label);
        if let Label::Value { target, .. } = event.label {
            self.has_zero_label |= target == 0.0;
            self.has_other_label |= target != 0.0 && target != 1.0;
        }
    }
}

impl Learner {
    /// What looks wrong, judging by the events since the learner was made or loaded.
    pub fn warnings(&self) -> Vec<Warning> {
        let (config, seen) = (&self.config, &self.profile);
        if !seen.has_event {
            return Vec::new();
        }
        let mut warnings =
            if self.learned.model.crosses_context() { Vec::new() } else { self.cross_warnings() };
        let is_logistic =
            config.loss_function == Some(LossFunction::Logistic) && config.logistic_min.is_none();
        let weights = self.learned.model.prediction_bounds();
        let others = [
            (!config.testonly && self.totals.labelled_weight == 0.0, Warning::NoLabels),
            (seen.has_split_event, Warning::SplitEvent),
            (is_logistic && seen.has_zero_label && !seen.has_other_label, Warning::ZeroOneLabels),
            (
                config.min_prediction.is_some() && config.max_prediction.is_none() && weights.highest == 0.0,
                Warning::OneBound,
            ),
            (
                config.max_prediction.is_some() && config.min_prediction.is_none() && weights.lowest == 0.0,
                Warning::OneBound,
            ),
        ];
        warnings.extend(others.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)));
        warnings
    }

    fn cross_warnings(&self) -> Vec<Warning> {
        let ignored = self.pipeline.rewriter.as_ref().map(|rewriter| rewriter.ignored()).unwrap_or_default();
        let (shared, actions) = (self.profile.shared.without(ignored), self.profile.actions.without(ignored));
        let present = self.profile.shared.union(self.profile.actions);
        let spell = |set: NamespaceSet| spell_namespaces(&set.iter().collect::<Vec<_>>());
        let interact = self.config.interact.as_ref().map(|pair| &pair.0[..]);
        let crosses = || self.config.crosses().chain(interact);
        let is_in = |set: NamespaceSet, letter: u8| letter == WILDCARD || set.contains(letter);

        // A shared namespace counts if one place in a cross can be it, and another an action's.
        let is_crossed = |namespace: u8| {
            crosses().filter(|cross| cross.iter().all(|letter| is_in(present, *letter))).any(|cross| {
                let mut places =
                    (0..cross.len()).filter(|&at| cross[at] == namespace || cross[at] == WILDCARD);
                places.any(|at| (0..cross.len()).any(|other| other != at && is_in(actions, cross[other])))
            })
        };
        let uncrossed: NamespaceSet =
            shared.iter().filter(|namespace| !actions.is_empty() && !is_crossed(*namespace)).collect();
        let mut flags = String::new();
        for (context, action) in
            uncrossed.iter().flat_map(|context| actions.iter().map(move |action| (context, action)))
        {
            let pair = spell_namespaces(&[context, action]);
            let quote = if pair.contains('\\') { "'" } else { "" };
            flags.extend([if flags.is_empty() { "-q " } else { " -q " }, quote, &pair, quote]);
        }

        let mut warnings = Vec::new();
        for cross in crosses() {
            if let Some(&missing) = cross.iter().find(|letter| !is_in(present, **letter)) {
                let advice = if flags.is_empty() { String::new() } else { String::from("; try ") + &flags };
                let (cross, missing) = (spell_namespaces(cross), spell_namespaces(&[missing]));
                warnings.push(Warning::EmptyCross { cross, missing, present: spell(present), advice });
            }
        }
        if !uncrossed.is_empty() {
            warnings.push(Warning::UncrossedContext { namespaces: spell(uncrossed), flags });
        }
        warnings
    }
}
