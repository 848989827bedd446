//! The terms of a decision's context, and of one of its actions at a time.

use alloc::vec::Vec;

use fearless_simd::Level;

use super::features::{Feature, Features, Reading, RowFeatures};
use super::groups::{Field, GroupSet, OTHER_GROUP};
use super::identity::{Action, Actions};
use super::terms::{Term, Terms};
use super::{Inputs, Side};
use crate::data::FieldId;
use crate::features::Decision;

/// The field of the identities of actions that are known by their numbers.
pub(super) const IDENTITY_FIELD: Field = Field { key: 1, groups: 1 };

#[derive(Debug, Clone, Default)]
pub(in crate::model::auto) struct DecisionTerms {
    pub(super) context_features: Features,
    context_fields: Vec<FieldId>,
    context_terms: Terms,
    /// For each of the context's groups and one more, where its terms start.
    group_starts: Vec<u32>,
    pub(super) actions: Actions,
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
        self.context_fields.clear();
        rows.shared.for_each_feature(|_, _, field| self.context_fields.push(field));
        let row = RowFeatures {
            indices: rows.shared.indices,
            values: rows.shared.values,
            fields: &self.context_fields,
        };
        self.context_features.load(&reading, row);
        self.context_terms.load(&reading, &self.context_features.list);
        self.context_terms.find_starts(inputs.group_counts().context, &mut self.group_starts);
        self.actions.load(level, &rows.actions);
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
        self.action_features.load(&reading, self.actions.features(&rows.actions, position));
        self.action_terms.load(&reading, &self.action_features.list);
        let action = self.action();
        if action.is_known_by_numbers {
            let group = inputs.groups[Side::Action as usize].first_of(IDENTITY_FIELD).unwrap_or(OTHER_GROUP);
            self.action_terms.list.push(Term {
                hash: action.identity,
                value: 1.0,
                frequency: 0.0,
                group,
                is_fine: false,
            });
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

    /// The context's terms that are in a group.
    #[inline]
    pub fn context_terms_of(&self, group: u8) -> &[Term] {
        let group = usize::from(group);
        &self.context_terms.list[self.group_starts[group] as usize..self.group_starts[group + 1] as usize]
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
