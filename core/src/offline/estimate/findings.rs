//! What an evaluation found.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::offline::explain::Explanation;

/// The result of an evaluation. Serialized, it is what `leveret eval --format json` prints.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The findings for the candidates in their order, then for `logging` and `uniform`.
    pub policies: Vec<PolicyFindings>,
    /// Why a candidate has no verdict, and what else looks wrong.
    pub warnings: Vec<String>,
    /// The number of events that the estimates rest on.
    pub events: u64,
    /// Of several candidates, the name of the one whose gain is highest, unless all their verdicts are withheld.
    pub best: Option<String>,
}

/// The mean reward that one policy would have earned on the log. A reward is minus a cost.
///
/// In the formulas, `r` is an event's reward, and `g` is a reward model's prediction. `w` is the importance weight:
/// the policy's probability for the logged action, divided by the logged probability.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PolicyFindings {
    /// The candidate's name, or `logging` or `uniform`.
    pub name: String,
    /// Where the policy comes from.
    pub kind: PolicyKind,
    /// The question that its figures answer, in words.
    pub measures: String,
    /// The estimate by inverse propensity scoring, `mean(w r)`.
    pub ips: Estimate,
    /// The self-normalised estimate, `mean(w r) / mean(w)`.
    pub snips: Estimate,
    /// The doubly robust estimate, `mean(g(policy)) + mean(w (r - g(action))) / mean(w)`.
    pub dr: Estimate,
    /// The policy's reward less the logging policy's, paired by event. The logging policy has none. The intervals of
    /// several candidates are widened, so that all of them hold together 95 times in 100.
    pub gain: Option<Estimate>,
    /// Whether the gain shows the policy to be better or worse. The logging policy has none.
    pub verdict: Option<Verdict>,
    /// Under [`Verdict::CannotTell`], about how many more events would show a gain or loss of this size four times
    /// in five. `None` also if there is no difference to show.
    pub more_events: Option<u64>,
    /// A candidate's place by its gain, from 1, unless its verdict is withheld.
    pub rank: Option<u32>,
    /// The reasons why the verdict is withheld.
    pub doubts: Vec<Diagnostic>,
    /// The effective sample size, `sum(w)² / sum(w²)`: how many of the policy's own events would tell as much as
    /// the log does.
    pub effective_events: f64,
    /// The mean importance weight, which is near 1 if the log covers the policy's choices.
    pub mean_weight: f64,
    /// The running estimate at up to 128 points of the log. Each is a number of events, and the doubly robust
    /// estimate from those.
    pub course: Vec<(u64, f64)>,
    /// A candidate's gain in each part of the log that [`Settings::by`](super::Settings::by) asks for, and in each slot.
    pub segments: Vec<Segment>,
    /// Under [`Settings::explains`](super::Settings::explains), what a model makes of the log, or the actions that the
    /// logging policy took.
    pub explanation: Option<Explanation>,
}

/// How a policy does in one part of the log.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Segment {
    /// The field by which the log is split, or `slot`.
    pub field: String,
    /// One of its values, a band of them, or a slot's number from 0.
    pub value: String,
    /// The number of events that have it.
    pub events: u64,
    /// Their mean reward under the logging policy.
    pub logged: f64,
    /// The policy's reward less that.
    pub gain: Estimate,
    /// It allows for the number of segments, so it can take more than an interval above 0.
    pub verdict: Verdict,
}

/// A mean reward with its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// Where a policy comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PolicyKind {
    /// A saved model.
    Trained,
    /// A learner that starts from nothing, and learns each event after it has been judged on it.
    Progressive,
    /// A learner that learns only from its own choices, under [`Settings::explores`](super::Settings::explores).
    Replayed,
    /// A policy whose answers are in the log.
    Target,
    /// The policy that made the log.
    Logging,
    /// The policy under which every action is equally likely.
    Uniform,
}

/// How a policy compares with the one that made the log.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The gain's whole interval is above 0.
    Better,
    /// The gain's whole interval is below 0.
    Worse,
    /// The gain's interval contains 0.
    CannotTell,
    /// The estimates cannot be trusted, for the reasons in [`PolicyFindings::doubts`].
    Withheld,
}

/// A reason not to trust a policy's estimates. It is serialized as its `code` and its `message`.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Diagnostic {
    #[error(
        "the log has no exploration: every action was taken with probability 1, so it says nothing of the others"
    )]
    NoExploration,
    #[error(
        "the log has less exploration than its probabilities say: {explored} events took an unlikely action, where about {expected} should have; draw the action by its probability"
    )]
    NotSampled { explored: u64, expected: u64 },
    #[error(
        "the log holds only rewarded events; add the decisions that earned nothing, as `leveret join` does, or if there were none, say so with --complete_log"
    )]
    OnlyRewarded,
    #[error(
        "every event has the same reward, so no policy can differ from another; were the rewards joined?"
    )]
    ConstantReward,
    #[error(
        "{events} labels differ from their `_original_label_cost`, as in apprentice mode, where a label says only whether the action matched the baseline's; evaluate a log of online mode"
    )]
    Apprentice { events: u64 },
    #[error(
        "poor overlap: the log is worth only {effective} events of this policy's own; log more, or explore more"
    )]
    FewEvents { effective: u64 },
    #[error(
        "poor overlap: about {percent}% of this policy's choices are actions that the log does not take there"
    )]
    Unexplored { percent: u8 },
    #[error(
        "the mean importance weight is {mean:.2} and should be 1, so the logged probabilities are wrong or events are missing"
    )]
    Overweight { mean: f64 },
    #[error(
        "the model was trained on events of this log{}, which flatters it; evaluate it on later ones",
        .last_line.map(|line| alloc::format!(", up to about line {line}")).unwrap_or_default()
    )]
    TrainedOnLog { last_line: Option<u64> },
}

impl Findings {
    /// The models and flags that were given, without the two baselines.
    pub fn candidates(&self) -> impl Iterator<Item = &PolicyFindings> {
        self.policies.iter().filter(|policy| policy.kind.is_candidate())
    }

    /// The policy that made the log.
    pub fn logging(&self) -> Option<&PolicyFindings> {
        self.policies.iter().find(|policy| policy.kind == PolicyKind::Logging)
    }
}

impl Estimate {
    /// The length of the confidence interval.
    pub fn width(&self) -> f64 {
        self.high - self.low
    }
}

impl PolicyKind {
    pub(super) fn is_candidate(self) -> bool {
        !matches!(self, Self::Logging | Self::Uniform)
    }

    pub(super) fn measures(self) -> &'static str {
        match self {
            Self::Trained => "what the model would have earned as it is, with its exploration",
            Self::Progressive => {
                "what the model that this log teaches would have earned as it learned, which is not what it would earn live, from a log of its own"
            }
            Self::Replayed => "what it would have earned live, learning from its own choices,",
            Self::Target => "what the policy whose answers the log gives would have earned",
            Self::Logging => "what the log earned",
            Self::Uniform => "what choosing at random would have earned",
        }
    }
}

impl Diagnostic {
    /// A name for the kind of diagnostic that stays the same from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoExploration | Self::NotSampled { .. } => "no_exploration",
            Self::OnlyRewarded => "only_rewarded",
            Self::ConstantReward => "constant_reward",
            Self::Apprentice { .. } => "apprentice_mode",
            Self::FewEvents { .. } | Self::Unexplored { .. } => "poor_overlap",
            Self::Overweight { .. } => "wrong_probabilities",
            Self::TrainedOnLog { .. } => "trained_on_log",
        }
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 2)?;
        fields.serialize_field("code", self.code())?;
        fields.serialize_field("message", &self.to_string())?;
        fields.end()
    }
}
