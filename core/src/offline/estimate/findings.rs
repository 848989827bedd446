//! What an evaluation found.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// The result of an evaluation. Serialized, it is what `leveret eval --format json` prints.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The candidates in their order, then `logging` and `uniform`.
    pub policies: Vec<PolicyFindings>,
    /// Why a candidate has no verdict, and what else looks wrong.
    pub warnings: Vec<String>,
    /// The events that the estimates rest on.
    pub events: u64,
}

/// What one policy would have earned for each event of the log. Rewards are minus costs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PolicyFindings {
    /// The candidate's name, or `logging` or `uniform`.
    pub name: String,
    /// Where the policy comes from.
    pub kind: PolicyKind,
    /// Inverse propensity scoring.
    pub ips: Estimate,
    /// The same, divided by the mean weight.
    pub snips: Estimate,
    /// Doubly robust.
    pub dr: Estimate,
    /// Its reward less the logging policy's, paired by event. The logging policy has none.
    pub gain: Option<Estimate>,
    /// What the gain comes to. The logging policy has none.
    pub verdict: Option<Verdict>,
    /// Under [`Verdict::CannotTell`], about how many more events would show a gain or loss of this size four times
    /// in five. `None` also if there is no difference to show.
    pub more_events: Option<u64>,
    /// Why the verdict is withheld.
    pub doubts: Vec<Doubt>,
    /// The number of the policy's own events that would tell as much as the log does.
    pub effective_events: f64,
    /// The mean importance weight, which is near 1 if the log covers the policy's choices.
    pub mean_weight: f64,
    /// The doubly robust estimate after so many events, at up to 128 points of the log.
    pub course: Vec<(u64, f64)>,
}

/// A mean reward with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    /// The estimate itself.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Where a policy comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PolicyKind {
    /// A saved model.
    Trained,
    /// Flags, learning as the log goes.
    Progressive,
    /// The policy that made the log.
    Logging,
    /// Every action equally likely.
    Uniform,
}

/// How a policy compares with the one that made the log.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The gain's whole interval is above 0.
    Better,
    /// It is all below 0.
    Worse,
    /// It holds 0.
    CannotTell,
    /// The estimates cannot be trusted, for the reasons in [`PolicyFindings::doubts`].
    Withheld,
}

/// A reason not to trust a policy's estimates. It is serialized as its `code` and its `message`.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Doubt {
    #[error(
        "the log has no exploration: every action was taken with probability 1, so it says nothing of the others"
    )]
    NoExploration,
    #[error(
        "the log has less exploration than its probabilities say: {explored} events took an unlikely action, where about {promised} should have; draw the action by its probability"
    )]
    NotSampled { explored: u64, promised: u64 },
    #[error(
        "the log holds only rewarded events; add the decisions that earned nothing, as `leveret join` does, or if there were none, say so with --complete_log"
    )]
    OnlyRewarded,
    #[error(
        "every event has the same reward, so no policy can differ from another; were the rewards joined?"
    )]
    ConstantReward,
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

impl PolicyKind {
    pub(super) fn is_candidate(self) -> bool {
        matches!(self, Self::Trained | Self::Progressive)
    }
}

impl Doubt {
    /// A name for the kind of doubt that stays the same from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoExploration | Self::NotSampled { .. } => "no_exploration",
            Self::OnlyRewarded => "only_rewarded",
            Self::ConstantReward => "constant_reward",
            Self::FewEvents { .. } | Self::Unexplored { .. } => "poor_overlap",
            Self::Overweight { .. } => "wrong_probabilities",
            Self::TrainedOnLog { .. } => "trained_on_log",
        }
    }
}

impl Serialize for Doubt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut doubt = serializer.serialize_struct("Doubt", 2)?;
        doubt.serialize_field("code", self.code())?;
        doubt.serialize_field("message", &self.to_string())?;
        doubt.end()
    }
}
