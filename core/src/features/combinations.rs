//! The ways to pick one feature from each namespace of a cross.

use core::ops::Range;

use super::FeatureConfig;
use crate::util::limits::MAX_CROSS_ORDER;

/// A cross can have one more namespace than a flag may name: that of the slot's number.
const MAX_ORDER: usize = MAX_CROSS_ORDER + 1;

/// One feature from each namespace of a cross but the last, with all the features of the last that go with them.
pub(crate) struct Combination<'a> {
    pub leading: &'a [usize],
    pub lasts: Range<usize>,
}

/// Counts through the [`Combination`]s of a cross like an odometer.
#[derive(Default)]
pub(crate) struct Combinations {
    /// The number of namespaces in the cross.
    order: usize,
    /// The positions of each namespace's features.
    spans: [Range<usize>; MAX_ORDER],
    /// Whether each namespace starts from the feature picked in the one before, so that no combination comes twice.
    repeats_previous: [bool; MAX_ORDER],
    /// The feature that is picked in each namespace.
    positions: [usize; MAX_ORDER],
    has_started: bool,
    has_empty_namespace: bool,
}

impl Combinations {
    /// `span_of` gives the positions of a namespace's features.
    #[inline]
    pub fn new(cross: &[u8], config: &FeatureConfig, span_of: &dyn Fn(u8) -> Range<usize>) -> Self {
        let mut combinations = Self { order: cross.len(), ..Self::default() };
        for (at, &namespace) in cross.iter().enumerate() {
            combinations.spans[at] = span_of(namespace);
            combinations.repeats_previous[at] = !config.permutations && at > 0 && cross[at - 1] == namespace;
            combinations.has_empty_namespace |= combinations.spans[at].is_empty();
        }
        combinations
    }

    /// The next combination. It borrows from `self`, so this cannot be an `Iterator`.
    #[inline]
    pub fn next(&mut self) -> Option<Combination<'_>> {
        if self.has_empty_namespace {
            return None;
        }
        let last = self.order - 1;
        let mut first_reset = 0;
        if self.has_started {
            let advanced = (0..last).rfind(|&at| self.positions[at] + 1 < self.spans[at].end)?;
            self.positions[advanced] += 1;
            first_reset = advanced + 1;
        }
        self.has_started = true;
        for at in first_reset..=last {
            self.positions[at] =
                if self.repeats_previous[at] { self.positions[at - 1] } else { self.spans[at].start };
        }
        Some(Combination {
            leading: &self.positions[..last],
            lasts: self.positions[last]..self.spans[last].end,
        })
    }
}
