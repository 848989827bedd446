//! What a bandit is asked, and what it answers.

use alloc::vec::Vec;

use super::id::DecisionId;
use crate::explore::Ranked;
use crate::format::Tape;

/// A request, with how it is to be decided.
#[derive(Debug, Clone)]
pub struct Offer<'a> {
    /// A context, and then an array of actions.
    pub request: Tape,
    /// The caller's own id for the decision. Within the window, the same id gives the same decision again.
    pub id: Option<&'a str>,
    /// Who it is for. A subject is always in the holdout or always out of it. Without one, the id stands for it.
    pub subject: Option<&'a str>,
    /// The slots to fill, each with another action. There are no more than there are actions.
    pub count: usize,
    /// For each of the first slots of several, the actions that may fill it, by their rising positions. An empty list
    /// allows all. Each must allow the action at its own position, which is what the holdout gets.
    pub allowed: &'a [Vec<u32>],
    /// Whether it is logged and learned only if it is activated.
    pub is_deferred: bool,
}

/// A decision.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Chosen {
    /// The id under which it waits for its rewards. The caller's own id leads to it too.
    pub id: DecisionId,
    /// What to show in each slot. It is never empty.
    pub slots: Vec<ChosenSlot>,
    /// Every action with its probability in the first slot. Those of the slots come first.
    pub ranking: Vec<Ranked>,
    /// Whether its subject is in the holdout, and so got the actions in the order given.
    pub is_holdout: bool,
}

/// The action of one slot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ChosenSlot {
    /// Its position among those offered.
    pub action: u32,
    /// How likely it was to be chosen, given the slots before it.
    pub probability: f32,
}

impl From<Tape> for Offer<'_> {
    /// The offer of one slot.
    fn from(request: Tape) -> Self {
        Self { request, id: None, subject: None, count: 1, allowed: &[], is_deferred: false }
    }
}
