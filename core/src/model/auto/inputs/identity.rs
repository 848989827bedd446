//! What each action on offer is known by from one decision to the next.

use alloc::vec::Vec;

use super::embedding::COMPONENTS;
use super::terms::NUMBER_GROUPS;
use crate::data::FieldKind;
use crate::features::Decision;
use crate::util::math::scatter;
use crate::util::sort::sort_short;

/// An action on offer.
#[derive(Debug, Clone, Copy)]
pub(in crate::model::auto) struct Action {
    /// The hash of its categories if those tell it from the others on offer, so that its numbers are free to change.
    /// Otherwise, that of all its features and values.
    pub identity: u32,
    pub(super) is_known_by_numbers: bool,
}

/// The actions of one decision.
#[derive(Debug, Clone, Default)]
pub(super) struct Actions {
    pub list: Vec<Action>,
    /// About how many terms they have together.
    pub terms: usize,
    /// Each action's identity, above its position.
    sorted: Vec<u64>,
}

impl Actions {
    pub fn load(&mut self, decision: &Decision) {
        self.list.clear();
        self.sorted.clear();
        self.terms = 0;
        for (position, row) in decision.actions.iter().enumerate() {
            let mut identity = 0u32;
            let mut elements = 0;
            let mut terms = 0;
            row.for_each_feature(|index, value, field| match field.kind() {
                _ if value == 0.0 => {}
                FieldKind::Category => {
                    identity = identity.wrapping_add(scatter(index));
                    terms += 1;
                }
                FieldKind::Number => terms += NUMBER_GROUPS as usize,
                FieldKind::Vector => elements += 1,
            });
            self.terms += terms + elements.min(COMPONENTS) + elements / COMPONENTS;
            self.list.push(Action { identity, is_known_by_numbers: false });
            self.sorted.push(u64::from(identity) << 32 | position as u64);
        }

        sort_short(&mut self.sorted);
        for (rank, &packed) in self.sorted.iter().enumerate() {
            let has_same =
                |rank: usize| self.sorted.get(rank).is_some_and(|other| other >> 32 == packed >> 32);
            if packed >> 32 == 0 || has_same(rank.wrapping_sub(1)) || has_same(rank + 1) {
                let position = packed as u32 as usize;
                let identity = decision.actions.get(position).digest();
                self.list[position] = Action { identity, is_known_by_numbers: true };
            }
        }
    }
}
