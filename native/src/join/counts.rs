//! What a join made of its lines, in numbers and in words.

use std::fmt;

use leveret_core::join::Refusal;

/// What a join made of its lines. Each one that is not blank is written, joined or refused. It is displayed as the
/// report of `leveret join`, with a warning if few of the rewards were of use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JoinCounts {
    /// The number of lines of decisions.
    pub decisions: u64,
    /// The number of lines of rewards.
    pub rewards: u64,
    /// The number of decisions that got one of those rewards.
    pub joined: u64,
    /// The number of rewards that those got besides their first.
    pub further: u64,
    /// The number of decisions that kept a reward which they came with.
    pub kept: u64,
    /// The number of decisions that got the default reward.
    pub silent: u64,
    /// The number of those whose window has not ended yet, by this machine's clock.
    pub open: u64,
    /// The number of lines among the rewards that only activated a decision.
    pub activations: u64,
    /// The number of lines that were refused for each of [`Refusal::ALL`].
    pub(super) refused: [u64; Refusal::ALL.len()],
    /// Whether the join was given a file of rewards.
    pub(super) expects_rewards: bool,
}

/// What to ask if over half of the rewards are refused for one reason.
const ADVICE: [(Refusal, &str); 3] = [
    (Refusal::UnknownReward, "have an id that no decision has; do both files spell ids alike?"),
    (Refusal::LateReward, "are late; is --window long enough, and are both files in one time zone?"),
    (Refusal::EarlyReward, "come before their decisions; are both files in one time zone?"),
];

impl JoinCounts {
    /// The number of lines that were refused for a reason.
    pub fn refused(&self, reason: Refusal) -> u64 {
        self.refused[reason as usize]
    }

    /// The number of lines that were refused for any reason.
    pub fn refused_lines(&self) -> u64 {
        self.refused.iter().sum()
    }
}

impl fmt::Display for JoinCounts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "decisions = {}", self.decisions)?;
        writeln!(out, "rewards = {}", self.rewards)?;
        writeln!(out, "written with a reward = {}", self.joined)?;
        writeln!(out, "written with the default reward = {}", self.silent)?;
        if self.open > 0 {
            writeln!(out, "of those, still open = {}; --as_of holds such decisions back", self.open)?;
        }
        if self.further > 0 {
            writeln!(out, "further rewards of the same decisions = {}", self.further)?;
        }
        if self.activations > 0 {
            writeln!(out, "activations = {}", self.activations)?;
        }
        if self.kept > 0 {
            writeln!(out, "written with the reward that they had = {}", self.kept)?;
        }
        for reason in Refusal::ALL {
            if self.refused(reason) > 0 {
                writeln!(out, "refused as {} = {}", reason.name(), self.refused(reason))?;
            }
        }
        if self.expects_rewards && self.rewards == 0 {
            writeln!(out, "warning: no reward was found")?;
        }
        for (reason, advice) in ADVICE {
            if self.refused(reason) > self.rewards / 2 {
                writeln!(out, "warning: most rewards {advice}")?;
            }
        }
        Ok(())
    }
}
