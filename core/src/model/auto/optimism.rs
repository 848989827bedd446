//! How much of its traffic the policy gives to its upper bounds.
//!
//! A policy that chooses by its bounds keeps them level, so it tries an action out only now and then. Another policy's log
//! leaves every action that it has hardly shown with a high bound, and all traffic would go to those. So the bounds count
//! only as far as the events that were learned have followed them.

use bytemuck::{Pod, Zeroable};

use super::merge::Discount;
use crate::model::UpperBound;
use crate::util::sort::Sorter;

/// Checking an event takes ranking its actions, so only one in this many is checked.
const CHECKING_PERIOD: u32 = 16;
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
    /// Whether to check another policy's event, when the model has learned this many.
    pub fn is_due(clock: u32) -> bool {
        clock % CHECKING_PERIOD == CHECKING_PERIOD - 1
    }

    pub fn share(&self) -> f32 {
        let following = (self.following + PRIOR_EVENTS) / (self.following + self.straying + PRIOR_EVENTS);
        ((following - FEW) / (MOST - FEW)).clamp(MIN_OPTIMISM, 1.0)
    }

    /// Counts a decision of the policy's own.
    pub fn add_own(&mut self) {
        self.add(1.0, true);
    }

    /// Counts an event that [is due](Self::is_due), in which `action` filled the first of so many `slots`.
    pub fn check(
        &mut self,
        bounds: &mut [UpperBound],
        sorter: &mut Sorter<UpperBound>,
        action: usize,
        slots: usize,
    ) {
        sorter.sort(bounds, |bound| -bound.reward);
        let last_shown = bounds[slots.min(bounds.len()) - 1];
        let mut close =
            bounds.iter().take_while(|bound| bound.reward >= last_shown.reward - last_shown.margin);
        self.add(CHECKING_PERIOD as f32, close.any(|bound| bound.action as usize == action));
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

    fn add(&mut self, events: f32, has_followed: bool) {
        *(if has_followed { &mut self.following } else { &mut self.straying }) += events;
        if self.following + self.straying > MAX_EVENTS {
            self.fade(0.5);
        }
    }
}
