//! The terms of a decision's context, and of one of its actions at a time.

use fearless_simd::Level;

use super::features::{Feature, Features, Reading};
use super::groups::{Field, GroupSet, OTHER_GROUP};
use super::identity::{Action, Actions};
use super::terms::{Term, Terms};
use super::{Inputs, Side};
use crate::features::Decision;

/// The field of the identities of actions that are known by their numbers.
pub(super) const IDENTITY_FIELD: Field = Field { key: 1, groups: 1 };

#[derive(Debug, Clone, Default)]
pub(in crate::model::auto) struct DecisionTerms {
    pub(super) context_features: Features,
    context_terms: Terms,
    actions: Actions,
    /// How many of them will be shown.
    pub slots: usize,
    /// The position of the action at hand.
    position: usize,
    pub(super) action_features: Features,
    action_terms: Terms,
}

impl DecisionTerms {
    /// Reads a decision's context, and identifies its actions.
    pub fn load(&mut self, level: Level, inputs: &Inputs, rows: &Decision) {
        let reading = Reading { level, inputs, context: None, wanted: GroupSet::ALL };
        self.context_features.load(&reading, &rows.shared);
        self.context_terms.load(&reading, &self.context_features.list);
        self.actions.load(rows);
    }

    /// Makes an action the one at hand. It may lack the terms that are not in the `wanted` groups.
    pub fn load_action(
        &mut self,
        level: Level,
        inputs: &Inputs,
        rows: &Decision,
        position: usize,
        wanted: GroupSet,
    ) {
        self.position = position;
        let reading = Reading { level, inputs, context: Some(&self.context_features), wanted };
        self.action_features.load(&reading, &rows.actions.get(position));
        self.action_terms.load(&reading, &self.action_features.list);
        let action = self.action();
        if action.is_known_by_numbers {
            let group = inputs.groups[Side::Action as usize].first_of(IDENTITY_FIELD).unwrap_or(OTHER_GROUP);
            self.action_terms.list.push(Term { hash: action.identity, value: 1.0, frequency: 0.0, group });
        }
    }

    pub fn context_features(&self) -> &[Feature] {
        &self.context_features.list
    }

    /// The context's terms. The first is its bias.
    #[inline]
    pub fn context_terms(&self) -> &[Term] {
        &self.context_terms.list
    }

    #[inline]
    pub fn actions(&self) -> &[Action] {
        &self.actions.list
    }

    /// About how many terms all the actions have together.
    pub fn count_action_terms(&self) -> usize {
        self.actions.terms
    }

    /// The action at hand.
    #[inline]
    pub fn action(&self) -> Action {
        self.actions.list[self.position]
    }

    /// The terms of the action at hand.
    #[inline]
    pub fn action_terms(&self) -> &[Term] {
        &self.action_terms.list
    }
}
