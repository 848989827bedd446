//! A ranked action, and the rankings of a whole batch.

use alloc::vec::Vec;

/// An action's place in a prediction.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
pub struct Ranked {
    /// The action's position in the event, from 0.
    pub action: u32,
    /// Its estimated cost. Lower is better.
    pub score: f32,
    /// How likely the policy is to take it.
    pub probability: f32,
    /// The probability as Vowpal Wabbit prints it. Under `--regcbopt` these can add up to more than 1, and
    /// under `--elim` one can be negative; `probability` is what its sampler makes of them.
    #[serde(skip)]
    pub(crate) weight: f32,
}

/// One policy's ranking for each event of a batch, in turn.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rankings {
    ranked: Vec<Ranked>,
    ends: Vec<usize>,
}

impl Rankings {
    pub fn push(&mut self, ranking: &[Ranked]) {
        self.ranked.extend_from_slice(ranking);
        self.ends.push(self.ranked.len());
    }

    /// The ranking of the event at `index`, unless it is missing or empty.
    pub fn get(&self, index: usize) -> Option<&[Ranked]> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        (start < end).then(|| &self.ranked[start..end])
    }
}
