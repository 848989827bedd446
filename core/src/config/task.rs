//! What a set of flags asks for.

use super::{CbType, Config};

/// The kind of problem, which fixes the labels that are read and the predictions that are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Task {
    Regression,
    Multiclass {
        classes: u32,
    },
    /// A bandit whose actions have features.
    Actions,
    /// A bandit over numbered actions.
    Numbered {
        actions: u32,
    },
    /// A bandit played on multiclass labels.
    Simulated {
        actions: u32,
    },
    Slots,
    Slates,
}

impl Task {
    /// Whether an event has a line for each action, and ends at a blank line.
    pub fn is_multiline(self) -> bool {
        matches!(self, Self::Actions | Self::Slots | Self::Slates)
    }

    pub fn is_bandit(self) -> bool {
        !matches!(self, Self::Regression | Self::Multiclass { .. })
    }

    pub fn has_slots(self) -> bool {
        matches!(self, Self::Slots | Self::Slates)
    }

    pub fn numbered_actions(self) -> Option<u32> {
        match self {
            Self::Numbered { actions } | Self::Simulated { actions } => Some(actions),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exploration {
    None,
    Greedy,
    Softmax,
    SquareCb,
    RegCb,
    First(u64),
    Bag(u32),
    Cover(u32),
}

impl Config {
    /// A flag implies those after it here, and Vowpal Wabbit's models list the implied ones too.
    pub(crate) fn task(&self) -> Task {
        match self {
            Self { slates: true, .. } => Task::Slates,
            Self { ccb_explore_adf: true, .. } => Task::Slots,
            &Self { cbify: Some(actions), .. } => Task::Simulated { actions },
            &Self { cb_explore: Some(actions), .. } | &Self { cb: Some(actions), .. } => {
                Task::Numbered { actions }
            }
            Self { cb_explore_adf: true, .. } | Self { cb_adf: true, .. } | Self { auto: true, .. } => {
                Task::Actions
            }
            &Self { oaa: Some(classes), .. } => Task::Multiclass { classes },
            _ => Task::Regression,
        }
    }

    pub(crate) fn exploration(&self) -> Exploration {
        let explores = self.cb_explore_adf
            || self.auto
            || self.cb_explore.is_some()
            || self.cbify.is_some()
            || self.task().has_slots();
        match *self {
            _ if !explores => Exploration::None,
            Self { softmax: true, .. } => Exploration::Softmax,
            Self { squarecb: true, .. } => Exploration::SquareCb,
            Self { regcb: true, .. } | Self { regcbopt: true, .. } => Exploration::RegCb,
            Self { first: Some(events), .. } => Exploration::First(events),
            Self { bag: Some(models), .. } => Exploration::Bag(models),
            Self { cover: Some(models), .. } => Exploration::Cover(models),
            _ => Exploration::Greedy,
        }
    }

    /// Whether each numbered action has a model of its own.
    pub(crate) fn is_legacy(&self) -> bool {
        self.cb_force_legacy && !self.cb_explore_adf && self.task().numbered_actions().is_some()
    }

    /// How many models are interleaved in the weight table.
    pub(crate) fn models(&self) -> u64 {
        let for_rewards = if self.cost_estimator() == CbType::Dr { 2 } else { 1 };
        match (self.task(), self.exploration()) {
            (Task::Regression, _) => 1,
            (Task::Multiclass { classes }, _) => classes.into(),
            (Task::Numbered { actions } | Task::Simulated { actions }, _) if self.is_legacy() => {
                for_rewards * u64::from(actions)
            }
            (_, Exploration::Bag(models)) => for_rewards * u64::from(models),
            // Vowpal Wabbit leaves more room than a cover uses, and the hashes depend on it.
            (_, Exploration::Cover(models)) => {
                (u64::from(models) + 1) * if self.cost_estimator() == CbType::Ips { 1 } else { 2 }
            }
            _ => for_rewards,
        }
    }

    pub(crate) fn cost_estimator(&self) -> CbType {
        self.cb_type.unwrap_or(if self.is_legacy() { CbType::Dr } else { CbType::Mtr })
    }
}
