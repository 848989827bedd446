//! One row's terms.
//!
//! A category is one term. A number is its presence, its standard score, and two linear splines of that score or of its
//! logarithm's: a coarse one and a fine one. A component of an embedding is its standard score.

use alloc::vec::Vec;

use super::Side;
use super::features::{Feature, FeatureKind, Reading};
use super::groups::{BIAS_GROUP, GroupSet, OTHER_GROUP};
use crate::util::math::sqrtf;

/// The factor of a standard score. A category's term has the value 1.
const SCORE_SCALE: f32 = 0.6;
/// The same for a component, of which an embedding has many.
const COMPONENT_SCALE: f32 = 0.25;
/// The height of a spline's basis functions.
const SPLINE_SCALE: f32 = 0.6;
/// The knots of the coarse spline and of the fine one, in each standard deviation.
const KNOT_DENSITIES: [f32; 2] = [1.0, 3.0];
/// The groups of a number: its presence, its slope, and its splines.
pub(super) const NUMBER_GROUPS: u32 = 2 + KNOT_DENSITIES.len() as u32;
/// A number that is in more than this share of the rows would only repeat the bias, so its presence is no term.
const MAX_PRESENCE: f32 = 0.99;
/// A group that has more terms than this in a row is scaled down, so that their squares add up to no more.
const MAX_GROUP_TERMS: usize = 4;
/// The hashes of the two sides' biases.
const BIAS_HASHES: [u32; 2] = [0x243f_6a88, 0xb7e1_5162];

/// One side of a cross.
#[derive(Debug, Clone, Copy)]
pub(in crate::model::auto) struct Term {
    pub hash: u32,
    pub value: f32,
    /// About how many rows of a decision have it, on average.
    pub frequency: f32,
    pub group: u8,
    /// Whether it is of a fine spline. The group before its own is then the coarse one's.
    pub is_fine: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Terms {
    /// Sorted by group.
    pub list: Vec<Term>,
}

impl Term {
    /// The term that all actions have. Its crosses are the context's own effects.
    pub const ACTION_BIAS: Self = Self::bias(Side::Action);

    const fn bias(side: Side) -> Self {
        Self {
            hash: BIAS_HASHES[side as usize],
            value: 1.0,
            frequency: 1.0,
            group: BIAS_GROUP,
            is_fine: false,
        }
    }
}

impl Terms {
    /// Replaces the terms with those of a row's features. A context's start with its bias.
    pub fn load(&mut self, reading: &Reading, features: &[Feature]) {
        let stats = &reading.inputs.stats;
        self.list.clear();
        let mut rows = stats.rows.actions;
        if reading.side() == Side::Context {
            rows = stats.rows.contexts;
            self.list.push(Term::bias(Side::Context));
        }
        let mut groups = GroupSet::default();
        let mut may_repeat_group = false;
        let per_decision = 1.0 / (stats.rows.contexts + 1.0);
        for &Feature { key, value, kind, group, .. } in features {
            let first_group = group.unwrap_or(OTHER_GROUP);
            let entry = stats.get(key);
            if entry.count == 0.0
                && reading.inputs.groups[reading.side() as usize].seldom_repeats(first_group)
            {
                continue;
            }
            may_repeat_group |= groups.has_any(first_group, 1);
            groups.insert(first_group);
            let frequency = (entry.count + 1.0) * per_decision;
            let presence = Term { hash: key, value: 1.0, frequency, group: first_group, is_fine: false };
            if kind.is_category() || kind == FeatureKind::Number && entry.count <= MAX_PRESENCE * rows {
                self.list.push(presence);
            }
            if kind.is_category() || !entry.number.varies(entry.count) {
                continue;
            }
            let score = entry.number.score(value, entry.count);
            let scale = if kind == FeatureKind::Number { SCORE_SCALE } else { COMPONENT_SCALE };
            let has_own_groups = kind == FeatureKind::Number && group.is_some();
            let group = first_group + u8::from(has_own_groups);
            let slope = Term { hash: key.rotate_left(16), value: scale * score, group, ..presence };
            self.list.push(slope);
            if has_own_groups && reading.wanted.has_any(group + 1, KNOT_DENSITIES.len() as u32) {
                self.push_splines(slope, entry.number.log_score(value, entry.count).unwrap_or(score));
            }
        }
        if may_repeat_group {
            self.scale_large_groups();
        }
    }

    /// Replaces `starts` with the position at which each of so many `groups` starts, and the length of the list.
    pub fn find_starts(&self, groups: usize, starts: &mut Vec<u32>) {
        starts.clear();
        starts.resize(groups + 1, 0);
        for (end, term) in (1..).zip(&self.list) {
            starts[usize::from(term.group) + 1] = end;
        }
        let mut start = 0;
        for each in starts {
            start = start.max(*each);
            *each = start;
        }
    }

    /// Appends the two basis functions of each spline that are not 0 at this `score`. Their groups follow the slope's.
    #[inline]
    fn push_splines(&mut self, slope: Term, score: f32) {
        /// Makes positions positive, so that a cast rounds them down.
        const ORIGIN: f32 = 16.0;
        for (spline, density) in (1..).zip(KNOT_DENSITIES) {
            let position = ORIGIN + score * density;
            let knot = position as u32;
            let past = position - knot as f32;
            // A basis function covers two intervals, and most scores lie within two deviations of the mean.
            let frequency = slope.frequency / (2.0 * density);
            for (knot, height) in [(knot, 1.0 - past), (knot + 1, past)] {
                let hash = slope.hash.wrapping_add((knot << 2 | u32::from(spline)).wrapping_mul(0x9e37_79b1));
                self.list.push(Term {
                    hash,
                    value: SPLINE_SCALE * height,
                    frequency,
                    group: slope.group + spline,
                    is_fine: spline > 1,
                });
            }
        }
    }

    /// Makes a long text no surer of itself than a short one.
    fn scale_large_groups(&mut self) {
        for terms in self.list.chunk_by_mut(|one, next| one.group == next.group) {
            if terms.len() > MAX_GROUP_TERMS {
                let factor = sqrtf(MAX_GROUP_TERMS as f32 / terms.len() as f32);
                terms.iter_mut().for_each(|term| term.value *= factor);
            }
        }
    }
}
