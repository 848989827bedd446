//! The importance weights of a decision that has several slots. A log has each slot's probability given those before it.
//!
//! - The exact weight of a slot is the product of the ratios up to it. It takes only that later slots do not change what
//!   earlier ones earn, but few pages of a long list are ever logged twice.
//! - The weight by place is the slot's own ratio, with the policy's earlier slots as it would have filled them. It takes
//!   that a reward depends only on the action and its place. It knows nothing of an action that the log has put in an
//!   earlier slot, so its mean falls short of 1, and the intervals allow for that.

use alloc::vec::Vec;

use super::log::reward_of;
use super::moments::Observation;
use super::sums::Observed;
use crate::data::{Event, Outcome};
use crate::explore::Ranked;

/// How a policy fills the slots.
#[derive(Clone, Copy)]
pub(super) enum Filling<'a> {
    AsLogged,
    Uniform,
    /// For each slot the actions that it left on offer, with the one that it drew first.
    Drawn(&'a [Vec<Ranked>]),
}

/// The outcomes of an event's slots, up to the first that has none.
pub(super) fn outcomes<'a>(event: &Event<'a>) -> impl Iterator<Item = Outcome> + use<'a> {
    event.slot_outcomes().map_while(|outcome| outcome)
}

/// Replaces `slots` with each slot of an event as a policy sees it, and returns the whole page.
pub(super) fn observe(event: &Event, filling: Filling, slots: &mut Vec<Observed>) -> Observed {
    slots.clear();
    // The exact weight of the slots so far.
    let mut prefix = 1.0;
    for (number, (slot, outcome)) in event.slots.iter().zip(outcomes(event)).enumerate() {
        let propensity = f64::from(outcome.probability);
        let exact;
        let by_place;
        match filling {
            Filling::AsLogged => (exact, by_place) = (1.0, 1.0),
            Filling::Uniform => {
                let is_left =
                    |earlier: &Outcome| slot.allowed.is_empty() || slot.allowed.contains(&earlier.action);
                let offered = if slot.allowed.is_empty() { event.actions.len() } else { slot.allowed.len() };
                let left =
                    offered.saturating_sub(outcomes(event).take(number).filter(is_left).count()).max(1);
                exact = prefix / left as f64 / propensity;
                by_place = 1.0 / offered as f64 / propensity;
                prefix = exact;
            }
            Filling::Drawn(rankings) => {
                let ranking = rankings.get(number).map_or(&[][..], Vec::as_slice);
                let position = ranking.iter().position(|ranked| ranked.action == outcome.action);
                by_place =
                    position.map_or(0.0, |position| f64::from(ranking[position].probability) / propensity);
                exact = prefix * by_place;
                // The next ranking is of use only if the policy has drawn what was logged, which is as likely as it says.
                prefix = if position == Some(0) { prefix / propensity } else { 0.0 };
            }
        }
        let observation = |weight| Observation {
            max_probability: 1.0,
            ..Observation::new(event.weight, reward_of(outcome), weight)
        };
        slots.push(Observed { exact: observation(exact), by_place: Some(observation(by_place)) });
    }
    Observed {
        exact: page(slots.iter().map(|slot| slot.exact)),
        by_place: Some(page(slots.iter().map(|slot| slot.by_place.unwrap_or_default()))),
    }
}

fn page(slots: impl ExactSizeIterator<Item = Observation>) -> Observation {
    let count = slots.len() as f64;
    slots.fold(Observation::default(), |page, slot| Observation {
        reward: page.reward + slot.reward,
        importance_weight: page.importance_weight + slot.importance_weight / count,
        weighted_reward: page.weighted_reward + slot.weighted_reward,
        ..slot
    })
}
