//! The settings that a server keeps for a bandit, and what it answers a connected one.

use leveret_core::{BanditOptions, RewardRule};
use serde::{Deserialize, Serialize};

/// Settings that take the place of others, where they are given. They have the names of the npm package's options.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Settings {
    /// In milliseconds.
    window: Option<u64>,
    default_reward: Option<f32>,
    rewards: Option<RewardRule>,
    holdout: Option<f32>,
}

/// A server's answer to a batch of events.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Acknowledgement {
    /// The server's time, in milliseconds since 1970.
    pub time: u64,
    pub settings: Settings,
    /// See [`Received::unknown`](leveret_core::Received).
    pub unknown: Vec<u32>,
}

impl Settings {
    pub fn laid_over(self, mut options: BanditOptions) -> BanditOptions {
        let waiting = &mut options.waiting;
        waiting.window = self.window.unwrap_or(waiting.window);
        waiting.default_reward = self.default_reward.unwrap_or(waiting.default_reward);
        waiting.rewards = self.rewards.unwrap_or(waiting.rewards);
        options.holdout = self.holdout.unwrap_or(options.holdout);
        options
    }
}

impl From<BanditOptions> for Settings {
    fn from(BanditOptions { waiting, holdout, .. }: BanditOptions) -> Self {
        Self {
            window: Some(waiting.window),
            default_reward: Some(waiting.default_reward),
            rewards: Some(waiting.rewards),
            holdout: Some(holdout),
        }
    }
}
