//! How much each place of a page is seen, as what it adds to the log odds of a reward in the first place.
//!
//! The best actions get the first places, so a place's effect is told from theirs only slowly. It is therefore never taken
//! to be known for good: like the intercept, it is a random walk.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use super::super::glm::{Score, Step};
use super::super::merge::{average, share_of};
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// The places after the first that are told apart. Any further ones count as the last.
const MAX_PLACES: usize = 256;
/// The variance that an effect has before any reward.
const PRIOR_VARIANCE: f32 = 1.0;
/// An effect rests on the events that have about this much precision, which is as many rare clicks.
const MEMORY: f32 = 100.0;
/// About this share of an effect is taken for that of the actions in its place.
const CONFUSED_SHARE: f32 = 0.25;

#[derive(Debug, Clone, Default)]
pub(super) struct Places(Vec<Effect>);

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Effect {
    mean: f32,
    variance: f32,
}

impl Places {
    /// The effect of a place, unless it is the first.
    pub fn effect(&mut self, place: u32) -> Option<&mut Effect> {
        let position = (place as usize).min(MAX_PLACES).checked_sub(1)?;
        if position >= self.0.len() {
            self.0.resize(position + 1, Effect { mean: 0.0, variance: PRIOR_VARIANCE });
        }
        self.0.get_mut(position)
    }

    /// The standard error that the places add to an action's score. An action that is nearly always in one place may have
    /// some of that place's effect in its own.
    pub fn confusion(&self) -> f32 {
        CONFUSED_SHARE * self.0.iter().fold(0.0, |largest, effect| effect.mean.abs().max(largest))
    }

    /// Moves each effect toward another model's, by how sure the two are.
    pub fn absorb(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            let share = share_of(other.variance, own.variance);
            average(&mut own.mean, other.mean, share);
            average(&mut own.variance, other.variance, share);
        }
        self.0.extend(other.0.iter().skip(self.0.len()));
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put_counted(&self.0);
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        self.0 = lists.counted(MAX_PLACES)?;
        Ok(())
    }
}

impl Effect {
    pub fn score(&self) -> Score {
        Score { mean: self.mean, variance: self.variance, exploration: 0.0 }
    }

    pub fn learn(&mut self, step: &Step) {
        self.mean += self.variance * step.gradient;
        self.variance += step.curvature * (1.0 / (MEMORY * MEMORY) - self.variance * self.variance);
    }
}
