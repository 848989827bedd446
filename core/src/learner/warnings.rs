//! Flags and data that are legal together, but almost surely not what was meant.

use alloc::{string::String, vec::Vec};

use super::{Inspector, Learner};
use crate::config::{LossFunction, spell_namespaces};
use crate::data::{Event, Label};
use crate::util::error::excerpt;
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
    #[error(
        "{count} of the table's rows or decisions had no label, and taught nothing; write 0 for no reward"
    )]
    UnlabelledRows { count: u64 },
    #[error(
        "the log has no probabilities, so the model is biased if the logging policy knew more than the log shows, and the average loss means nothing"
    )]
    NoProbabilities,
    #[error("the table lacks columns that the model has learned: {columns}")]
    MissingColumns { columns: String },
    #[error(
        "the dataset reads {columns} in another way than the model's tables did; make it with their options"
    )]
    ColumnsReadOtherwise { columns: String },
    #[error(
        "the model has never seen {percent}% of the first events' features, among them those of {fields}; spell them as in its training"
    )]
    UnknownFeatures { percent: u32, fields: String },
    #[error(
        "the model knows none of the first values of {fields}; spell them as in its training, and a date as a date"
    )]
    UnknownFields { fields: String },
    #[error("the action `{name}` is not on offer, so its rows count as unlabelled")]
    UnknownAction { name: String },
    #[error("the dataset was made without --auto, so this model infers no types; make it again with --auto")]
    TypesNotInferred,
    #[error(
        "the dataset was read in another way than the model's earlier input; make it with the model's flags"
    )]
    OtherReading,
    #[error("`{field}` {trap}")]
    Trap { field: String, trap: &'static str },
    #[error("the actions `{first}` and `{second}` differ only in case or accents, and are learned as two")]
    AlikeNames { first: String, second: String },
    #[error("some values of {fields} differ only in case, accents or a full stop, and are learned as two")]
    AlikeValues { fields: String },
    #[error(
        "some actions have the same features, so they cannot be told apart; give each an `id`, and note that keys that start with `_` are passed over"
    )]
    AlikeActions,
    #[error("no value of {fields} has come twice, so nothing can be learned from it")]
    NeverRepeats { fields: String },
    #[error("none of {decisions} decisions has had a reward; call `reward` with a decision's id")]
    NoRewards { decisions: u64 },
    #[error(
        "{late} of {rewards} rewards came after their decision's window, and were not learned; lengthen the window"
    )]
    LateRewards { late: u64, rewards: u64 },
    #[error(
        "{unknown} of {rewards} rewards had an id that this bandit does not know; a reward must reach the bandit that chose"
    )]
    UnknownRewards { unknown: u64, rewards: u64 },
    #[error(
        "{evicted} decisions got the default reward early, to make room; let more be pending, or shorten the window"
    )]
    Evictions { evicted: u64 },
    #[error("{count} decisions could not be learned by the model that was swapped in: {cause}")]
    Unlearned { count: u64, cause: String },
    #[error("the log has failed, and its lines wait to be written: {cause}")]
    LogFails { cause: String },
    #[error("{count} lines of the log were lost, because too many were waiting to be written")]
    LostLines { count: u64 },
    #[error(
        "the server cannot be used, so the bandit chooses with its last model, and its events wait: {cause}"
    )]
    ServerFails { cause: String },
    #[error(
        "{count} decisions and rewards were lost on their way to the server: too many waited, it refused them, or it never knew the id"
    )]
    LostEvents { count: u64 },
    #[error("the stored model cannot follow the new flags until another is put in its place: {cause}")]
    StoredFlags { cause: String },
}

/// A warning is serialized as its message.
impl serde::Serialize for Warning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What the events of this run have had, as far as the warnings depend on it.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct InputProfile {
    /// The namespaces of contexts and slots.
    shared: NamespaceSet,
    /// The namespaces of actions and plain examples.
    actions: NamespaceSet,
    has_event: bool,
    has_zero_label: bool,
    /// Whether a regression label has been neither 0 nor 1.
    has_other_label: bool,
    /// Whether the last event had a label, if it had shared features.
    last_context_had_label: Option<bool>,
    /// See [`Warning::SplitEvent`].
    has_split_event: bool,
}

impl InputProfile {
    /// Adds what another learner's events have had.
    pub fn combine(&mut self, other: &Self) {
        self.shared = self.shared.union(other.shared);
        self.actions = self.actions.union(other.actions);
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
        let has_context = !event.shared.is_empty();
        let has_label = !matches!(event.label, Label::None);
        // Of the two halves of one event, the first has the context, and just one has the label.
        self.has_split_event |= !has_context && self.last_context_had_label == Some(!has_label);
        self.last_context_had_label = has_context.then_some(has_label);
        if let Label::Value { target, .. } = event.label {
            self.has_zero_label |= target == 0.0;
            self.has_other_label |= target != 0.0 && target != 1.0;
        }
    }
}

impl Learner {
    /// What looks wrong, judging by the events since the learner was made or loaded.
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings_with(&self.inspector)
    }

    /// [`Self::warnings`], with what another inspector than its own has found.
    pub(crate) fn warnings_with(&self, inspector: &Inspector) -> Vec<Warning> {
        let Self { config, profile, .. } = self;
        let model = &self.learned.model;
        let mut warnings = inspector.warnings();
        if !profile.has_event {
            return warnings;
        }
        if !model.crosses_context() {
            self.add_cross_warnings(&mut warnings);
        }
        if !config.testonly && self.totals.labelled_weight == 0.0 {
            warnings.push(Warning::NoLabels);
        } else if !config.testonly && self.inspector.unlabelled_rows > 0 {
            warnings.push(Warning::UnlabelledRows { count: self.inspector.unlabelled_rows });
        }
        if let Some([first, second]) =
            self.conventions.catalogue.alike_names().map(|names| names.map(excerpt))
        {
            warnings.push(Warning::AlikeNames { first, second });
        }
        if self.inspector.lacks_probabilities {
            warnings.push(Warning::NoProbabilities);
        }
        if profile.has_split_event {
            warnings.push(Warning::SplitEvent);
        }
        let expects_signs =
            config.loss_function == Some(LossFunction::Logistic) && config.logistic_min.is_none();
        if expects_signs && profile.has_zero_label && !profile.has_other_label {
            warnings.push(Warning::ZeroOneLabels);
        }
        let bounds = model.prediction_bounds();
        let is_stuck_at_zero = match (config.min_prediction, config.max_prediction) {
            (Some(_), None) => bounds.highest == 0.0,
            (None, Some(_)) => bounds.lowest == 0.0,
            _ => false,
        };
        if is_stuck_at_zero {
            warnings.push(Warning::OneBound);
        }
        warnings
    }

    fn add_cross_warnings(&self, warnings: &mut Vec<Warning>) {
        let ignored = self.pipeline.ignored();
        let moved =
            |namespaces: NamespaceSet| namespaces.iter().map(|it| self.config.redefined(it)).collect();
        let in_context = self.inspector.context_namespaces();
        let shared: NamespaceSet = moved(self.profile.shared.union(in_context).difference(ignored));
        let mut actions = moved(self.profile.actions.difference(ignored));
        let in_context = moved(in_context);
        // A table's namespace that has a context is one of the actions' only if they have no other.
        if !actions.difference(in_context).is_empty() {
            actions = actions.difference(in_context);
        }
        let present = moved(self.profile.shared.union(self.profile.actions));
        let interact = self.config.interact.as_ref().map(|pair| &pair.0[..]);
        let crosses = || self.config.crosses().chain(interact);

        let is_crossed = |namespace: u8| {
            crosses().any(|cross| first_missing(cross, present).is_none() && joins(cross, namespace, actions))
        };
        let uncrossed: NamespaceSet =
            shared.iter().filter(|namespace| !actions.is_empty() && !is_crossed(*namespace)).collect();
        let flags = flags_to_cross(uncrossed, actions);
        for cross in crosses() {
            if let Some(missing) = first_missing(cross, present) {
                warnings.push(Warning::EmptyCross {
                    cross: spell_namespaces(cross),
                    missing: spell_namespaces(&[missing]),
                    present: spell_set(present),
                    advice: if flags.is_empty() { String::new() } else { String::from("; try ") + &flags },
                });
            }
        }
        if !uncrossed.is_empty() {
            warnings.push(Warning::UncrossedContext { namespaces: spell_set(uncrossed), flags });
        }
    }
}

/// Whether a letter of a cross stands for one of the namespaces.
fn matches_any(letter: u8, namespaces: NamespaceSet) -> bool {
    letter == WILDCARD || namespaces.contains(letter)
}

/// The first letter of the cross that stands for none of the namespaces that are `present`.
fn first_missing(cross: &[u8], present: NamespaceSet) -> Option<u8> {
    cross.iter().copied().find(|letter| !matches_any(*letter, present))
}

/// Whether one place in the cross can be `namespace`, and another one of `actions`.
fn joins(cross: &[u8], namespace: u8, actions: NamespaceSet) -> bool {
    let mut places = (0..cross.len()).filter(|&place| cross[place] == namespace || cross[place] == WILDCARD);
    places.any(|place| (0..cross.len()).any(|other| other != place && matches_any(cross[other], actions)))
}

/// A `-q` for each pair of a context's and an action's namespace, quoted for a shell where it has an escape.
fn flags_to_cross(contexts: NamespaceSet, actions: NamespaceSet) -> String {
    let mut flags = String::new();
    for context in contexts.iter() {
        for action in actions.iter() {
            let pair = spell_namespaces(&[context, action]);
            let quote = if pair.contains('\\') { "'" } else { "" };
            flags.extend([if flags.is_empty() { "-q " } else { " -q " }, quote, &pair, quote]);
        }
    }
    flags
}

fn spell_set(namespaces: NamespaceSet) -> String {
    spell_namespaces(&namespaces.iter().collect::<Vec<_>>())
}
