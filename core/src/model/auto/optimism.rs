//! How much of its traffic the policy gives to its upper bounds.
//!
//! A policy that chooses by its bounds keeps them level, so it tries an action out only now and then. Another policy's log
//! leaves every action that it has hardly shown with a high bound, and all traffic would go to those. So the bounds count
//! only as far as the events that were learned have followed them.

use bytemuck::{Pod, Zeroable};

use super::merge::Discount;
use crate::model::UpperBound;
use crate::util::sort::Sorter;

/// Checking an event takes ranking its actions, so only one in a period is checked. That doubles after this many checks.
const MIN_PERIOD: u32 = 16;
const MAX_PERIOD: u32 = 128;
const CHECKS_PER_PERIOD: u32 = 128;
/// The share of the traffic that the bounds have if few events have followed them.
const MIN_OPTIMISM: f32 = 0.05;
/// The shares of the events between which that rises to all.
const FEW: f32 = 0.55;
const MOST: f32 = 0.8;
/// A new model is optimistic, as if it had followed its bounds in this many events.
const PRIOR_EVENTS: f32 = 64.0;
/// Past this many events, the oldest fade.
const MAX_EVENTS: f32 = 4e6;

/// Counts of events, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Optimism {
    /// Those whose action the bounds would have tried.
    following: f32,
    straying: f32,
}

impl Optimism {
    /// When the model has learned this many events: those that another policy's event stands for, if it is to be checked.
    pub fn events_to_check(clock: u32) -> Option<f32> {
        let period = (clock / CHECKS_PER_PERIOD).next_power_of_two().clamp(MIN_PERIOD, MAX_PERIOD);
        (clock % period == period - 1).then_some(period as f32)
    }

    pub fn share(&self) -> f32 {
        let following = (self.following + PRIOR_EVENTS) / (self.following + self.straying + PRIOR_EVENTS);
        ((following - FEW) / (MOST - FEW)).clamp(MIN_OPTIMISM, 1.0)
    }

    /// Makes the past count for `factor` of what it did.
    pub fn fade(&mut self, factor: f32) {
        self.following *= factor;
        self.straying *= factor;
    }

    pub fn discount(&mut self, base: &Self, discount: Discount) {
        self.following = discount.of(self.following, base.following);
        self.straying = discount.of(self.straying, base.straying);
    }

    pub fn absorb(&mut self, other: &Self) {
        self.following += other.following;
        self.straying += other.straying;
    }

    pub fn add(&mut self, events: f32, has_followed: bool) {
        *(if has_followed { &mut self.following } else { &mut self.straying }) += events;
        if self.following + self.straying > MAX_EVENTS {
            self.fade(0.5);
        }
    }
}

/// Whether a policy with these `bounds` could have filled the first of so many `slots` with `action`.
pub(super) fn would_try(
    bounds: &mut [UpperBound],
    sorter: &mut Sorter<UpperBound>,
    action: usize,
    slots: usize,
) -> bool {
    sorter.sort(bounds, |bound| -bound.reward);
    let last_shown = bounds[slots.min(bounds.len()) - 1];
    let mut close = bounds.iter().take_while(|bound| bound.reward >= last_shown.reward - last_shown.margin);
    close.any(|bound| bound.action as usize == action)
}
