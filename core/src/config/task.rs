//! What a set of flags asks for: a task, a model and a way to explore.

use super::{CbType, Config};

/// The least `--epsilon` under `--auto`, and its default there.
pub(crate) const MIN_AUTO_EPSILON: f32 = 0.01;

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
    /// Several slots that share their actions, each with a cost of its own.
    Slots,
    /// Several slots, each with its own actions, and one cost for them all.
    Slates,
}

impl Task {
    /// Whether regression, classes and slots can be learned. The linker drops the code that is behind this.
    pub const ALL_ARE_BUILT: bool = cfg!(feature = "linear");

    /// Whether an event has a line for each action, and ends at a blank line.
    pub fn is_multiline(self) -> bool {
        matches!(self, Self::Actions | Self::Slots | Self::Slates)
    }

    pub fn is_bandit(self) -> bool {
        !matches!(self, Self::Regression | Self::Multiclass { .. })
    }

    /// Whether a table's action column has names to it, and not numbers.
    pub fn has_named_actions(self) -> bool {
        self == Self::Actions
    }

    pub fn has_slots(self) -> bool {
        matches!(self, Self::Slots | Self::Slates)
    }

    /// How many actions there are, if they have numbers in place of features.
    pub fn numbered_actions(self) -> Option<u32> {
        match self {
            Self::Numbered { actions } | Self::Simulated { actions } => Some(actions),
            _ => None,
        }
    }
}

/// The model that estimates costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ModelKind {
    Linear,
    Auto,
    Net,
}

/// How a bandit turns estimates into probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exploration {
    /// It always takes the best action.
    None,
    Greedy,
    /// By upper confidence bounds, as `--auto` does.
    Optimistic,
    Softmax,
    SquareCb,
    RegCb,
    /// Evenly, for this many events.
    First(u64),
    /// By the votes of this many members.
    Bag(u32),
    /// By the votes of this many members.
    Cover(u32),
}

impl Exploration {
    /// Whether the policy rests on a plain regression of the costs, so that every outcome is learned as if its
    /// probability had been 1.
    pub fn ignores_probability(self) -> bool {
        matches!(self, Self::SquareCb | Self::RegCb)
    }
}

impl Config {
    /// The options of a new `Bandit`: it has `--auto`, unless these ask for another policy.
    #[doc(hidden)]
    #[must_use]
    pub fn for_bandit(self) -> Self {
        Self { auto: self.auto || !self.cb_explore_adf, chain_hash: true, ..self }
    }

    /// These options with those that they imply.
    pub(crate) fn completed(self) -> Self {
        // So that a `Bandit`'s log means what its objects did.
        Self { chain_hash: self.chain_hash || self.auto, ..self }
    }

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

    /// Whether `-p` has a blank line after each prediction.
    #[doc(hidden)]
    pub fn ends_predictions_with_blank_line(&self) -> bool {
        self.task().is_multiline() || matches!(self.task(), Task::Numbered { .. }) && !self.is_legacy()
    }

    pub(crate) fn model_kind(&self) -> ModelKind {
        match self {
            Self { auto: true, .. } => ModelKind::Auto,
            Self { net: Some(_), .. } => ModelKind::Net,
            _ => ModelKind::Linear,
        }
    }

    /// Whether the model asks which field each feature came from.
    pub(crate) fn needs_fields(&self) -> bool {
        self.model_kind() == ModelKind::Auto
    }

    /// Whether objects, JSON and tables are read with their types inferred, and not as Vowpal Wabbit reads them.
    pub(crate) fn infers_types(&self) -> bool {
        self.model_kind() == ModelKind::Auto && !self.vw_features
    }

    pub(crate) fn exploration(&self) -> Exploration {
        let explores = self.cb_explore_adf
            || self.cb_explore.is_some()
            || self.cbify.is_some()
            || self.task().has_slots();
        match *self {
            Self { auto: true, .. } => Exploration::Optimistic,
            _ if !explores => Exploration::None,
            Self { softmax: true, .. } => Exploration::Softmax,
            Self { squarecb: true, .. } => Exploration::SquareCb,
            Self { regcb: true, .. } | Self { regcbopt: true, .. } => Exploration::RegCb,
            Self { first: Some(events), .. } => Exploration::First(events),
            Self { bag: Some(members), .. } => Exploration::Bag(members),
            Self { cover: Some(members), .. } => Exploration::Cover(members),
            _ => Exploration::Greedy,
        }
    }

    /// The `--epsilon` of epsilon-greedy exploration.
    pub(crate) fn greedy_epsilon(&self) -> f32 {
        self.epsilon.unwrap_or(0.05)
    }

    /// The `--cb_type` in force.
    pub(crate) fn cost_estimator(&self) -> CbType {
        self.cb_type.unwrap_or(if self.is_legacy() { CbType::Dr } else { CbType::Mtr })
    }

    /// Whether a log must say how likely its actions were.
    pub(crate) fn needs_probabilities(&self) -> bool {
        self.model_kind() != ModelKind::Auto
    }

    /// Whether `--cb_type` makes the targets. The other models can fit each action where it was tried, so weights for
    /// the logged probabilities would only add noise.
    pub(crate) fn weights_by_propensity(&self) -> bool {
        self.model_kind() == ModelKind::Linear
    }

    /// Whether the policy measures cost ranges, which depend on the optimizer's state and not on the weights alone.
    pub(crate) fn uses_cost_ranges(&self) -> bool {
        self.elim || self.exploration() == Exploration::RegCb
    }

    /// Whether each numbered action has a head of its own, as in Vowpal Wabbit 8.
    pub(crate) fn is_legacy(&self) -> bool {
        (self.cb_force_legacy || self.eval)
            && !self.cb_explore_adf
            && self.task().numbered_actions().is_some()
    }

    /// How many heads the model has.
    pub(crate) fn heads(&self) -> u64 {
        let per_policy = if self.cost_estimator() == CbType::Dr { 2 } else { 1 };
        match (self.task(), self.exploration()) {
            (Task::Regression, _) => 1,
            (Task::Multiclass { classes }, _) => classes.into(),
            (Task::Numbered { actions } | Task::Simulated { actions }, _) if self.is_legacy() => {
                per_policy * u64::from(actions)
            }
            (_, Exploration::Bag(members)) => per_policy * u64::from(members),
            // Vowpal Wabbit leaves more room than a cover uses, and the hashes depend on it.
            (_, Exploration::Cover(members)) => {
                (u64::from(members) + 1) * if self.cost_estimator() == CbType::Ips { 1 } else { 2 }
            }
            _ => per_policy,
        }
    }

    /// The low bits of a slot in the table that say which head it belongs to.
    pub(crate) fn head_bits(&self) -> u32 {
        self.heads().next_power_of_two().ilog2()
    }
}
