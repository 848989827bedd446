//! The `--auto` model of release 0.1.0, frozen. It can estimate, so that it can be the predecessor of today's model.
//!
//! It blends two estimates: a sum over the [crosses] of the context's terms with the action's, and for an action that
//! keeps coming back a [regression](regressions) on the context. `docs/formats.md` specifies its sections. Its constants
//! are part of that format.

mod crosses;
mod features;
mod regressions;

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use crate::features::Decision;
use crate::model::FrozenModel;
use crate::util::bytes::ByteReader;
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;
use crate::util::word_lists::ListReader;
use crosses::Crosses;
use features::{Features, Side};
use regressions::Regressions;

pub(super) const TAG: Tag = *b"AUTO";

pub(super) struct AutoV1 {
    /// The contents of its sections, to be written again as they were.
    sections: Vec<Vec<u8>>,
    rewards: Rewards,
    features: Features,
    crosses: Crosses,
    regressions: Regressions,
}

/// The first list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counts {
    events: u32,
    coordinates: u32,
    regressions: u32,
}

/// The second list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Totals {
    rewards: Rewards,
    /// By [`Side`].
    rows: [f32; 2],
}

/// Statistics of the rewards, which are counted from `origin`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Rewards {
    origin: f32,
    weight: f32,
    mean: f32,
    deviation: f32,
    lowest: f32,
    highest: f32,
    intercept: f32,
    relative_error: f32,
    blend_products: f32,
    blend_squares: f32,
}

impl AutoV1 {
    /// Reads a model of `-b bits`.
    pub fn read(sections: &[(Tag, ByteReader)], bits: u32) -> Result<Self, FileError> {
        let lists = &mut ListReader::new(TAG, sections);
        let counts: Counts = lists.get()?;
        let Totals { rewards, rows } = lists.get()?;
        let classes = lists.get()?;
        let keys = lists.take(counts.coordinates as usize)?;
        let entries = lists.take(1 << (bits.max(11) - 3))?;
        Ok(Self {
            sections: sections
                .iter()
                .filter(|(tag, _)| *tag == TAG)
                .map(|(_, each)| each.rest.to_vec())
                .collect(),
            rewards,
            features: Features { entries, classes, rows },
            crosses: Crosses(lists.take(1 << bits)?),
            regressions: Regressions::read(lists, keys, counts)?,
        })
    }
}

impl FrozenModel for AutoV1 {
    fn estimate(&self, decision: &Decision, estimates: &mut Vec<f32>) {
        let Self { rewards, features, regressions, .. } = self;
        let mut context = features.row(Side::Context, &decision.shared);
        let mut actions: Vec<_> =
            decision.actions.iter().map(|row| features.row(Side::Action, &row)).collect();
        features::make_identities_distinct(&mut actions);
        let sums = self.crosses.sums(features, &mut context.terms, &actions);

        let scale = self.reward_scale();
        let untried = rewards.lowest + 0.17 * (rewards.highest - rewards.lowest);
        let untried = untried.max(rewards.mean - 2.0 * scale).min(rewards.mean + 2.0 * scale);
        let share = ((rewards.blend_products + 3.0 * 0.95) / (rewards.blend_squares + 3.0)).clamp(0.0, 1.0);
        let basis = regressions.project(features, &context);
        for (action, sum) in actions.iter().zip(sums) {
            let mut estimate = rewards.intercept + sum.total;
            if let Some(regressed) = regressions.estimate(action.identity, &basis, untried) {
                let from_numbers = if action.is_known_by_numbers { 0.0 } else { sum.from_numbers };
                estimate += share * (regressed + from_numbers - estimate);
            }
            estimates.push(rewards.origin + estimate);
        }
    }

    fn events(&self) -> f32 {
        self.rewards.weight
    }

    fn reward_scale(&self) -> f32 {
        if self.rewards.deviation > 0.0 { self.rewards.deviation.max(1e-30) } else { 1.0 }
    }

    fn write_sections(&self, file: &mut SectionWriter) {
        for section in &self.sections {
            file.write_section(TAG, |out| out.extend_from_slice(section));
        }
    }
}
