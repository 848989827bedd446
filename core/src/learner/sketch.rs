//! A few kilobytes by which a model can tell that it learned from a log.
//!
//! Each event is hashed, and the hash's leading zeros pick a level: half of all events fall in the first, a quarter
//! in the second, and so on. A level keeps its latest few. So the sketch holds most of the last hundred events, and
//! as many again for each doubling of age, and knows yesterday's log as surely as last year's whole archive.
//!
//! Where contexts are few, every log has the same events. So runs of 64 events are sampled beside single ones.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::data::{Event, Label, Outcome};
use crate::util::bytes::{ByteReader, Field};
use crate::util::error::FileError;

const LEVELS: u32 = 20;
/// The cells of each level and kind.
const BUCKETS: u32 = 32;
/// Runs that overlap say the same thing, so they start at the level that takes one in 32.
const FIRST_LEVELS: [u32; KINDS] = [0, 4];
/// The multiplier of Fibonacci hashing.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The kinds of hash: that of a single event, and that of the run which it ends. Their cells alternate.
pub(crate) const KINDS: usize = 2;

/// A sample of the logged decisions that a model has learned from, as hashes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    /// Each holds the [`fingerprint`] of the latest hash that fell in it, or 0.
    pub(crate) cells: Vec<u32>,
    run: Run,
}

/// A rolling hash, out of which an event has been shifted after 64 more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run(u64);

/// The hashes of a decision's context and of the action that was taken, which is all that a sketch needs of its features.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Digest {
    context: u64,
    action: u64,
}

impl Default for Sketch {
    fn default() -> Self {
        Self { cells: vec![0; KINDS * (LEVELS * BUCKETS) as usize], run: Run::default() }
    }
}

impl Sketch {
    /// Makes this the sketch of a model that has also learned what `other`'s has. Any order and grouping of merges
    /// gives the same bytes, and so does repeating one.
    pub fn merge(&mut self, other: &Self) {
        for (cell, other) in self.cells.iter_mut().zip(&other.cells) {
            *cell = (*cell).max(*other);
        }
        self.run.0 = self.run.0.max(other.run.0);
    }

    /// Whether it has seen no decision with an outcome.
    pub fn is_empty(&self) -> bool {
        self.used() == 0
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, event: &Event) {
        if let Label::Outcome(outcome) = event.label {
            self.add_decision(event, outcome);
        }
    }

    fn add_decision(&mut self, event: &Event, outcome: Outcome) {
        if let Some(digest) = Digest::of(event, outcome.action) {
            self.add_digest(digest, outcome);
        }
    }

    #[inline]
    pub(crate) fn add_digest(&mut self, digest: Digest, outcome: Outcome) {
        for (kind, hash) in self.run.advance(digest, outcome).into_iter().enumerate() {
            if let Some(cell) = cell_of(kind, hash).and_then(|cell| self.cells.get_mut(cell)) {
                *cell = fingerprint(hash);
            }
        }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        self.run.0.put(out);
        for cell in &self.cells[..self.used()] {
            cell.put(out);
        }
    }

    pub(crate) fn read(&mut self, section: &mut ByteReader) -> Result<(), FileError> {
        self.run = Run(section.get()?);
        // The empty cells at the end are not stored.
        for cell in &mut self.cells {
            *cell = section.get().unwrap_or(0);
        }
        Ok(())
    }

    /// The number of cells up to the last that is not empty.
    fn used(&self) -> usize {
        self.cells.iter().rposition(|cell| *cell != 0).map_or(0, |last| last + 1)
    }
}

impl Run {
    /// Moves on by an event that has an outcome, and returns its hash and that of the run that it ends.
    #[inline(always)]
    pub fn hashes(&mut self, event: &Event) -> Option<[u64; KINDS]> {
        let Label::Outcome(outcome) = event.label else { return None };
        Some(self.advance(Digest::of(event, outcome.action)?, outcome))
    }

    #[inline(always)]
    fn advance(&mut self, digest: Digest, outcome: Outcome) -> [u64; KINDS] {
        // Adding 0 makes the two zeros one.
        let cost = (outcome.cost + 0.0).to_bits().wrapping_add(outcome.action);
        let label = u64::from(cost) << 32 | u64::from(outcome.probability.to_bits());
        let context = (digest.context ^ label).wrapping_mul(MULTIPLIER);
        let hash = context.rotate_left(32).wrapping_add(digest.action).wrapping_mul(MULTIPLIER);
        self.0 = (self.0 << 1).wrapping_add(hash ^ hash >> 32);
        [hash, self.0]
    }
}

impl Digest {
    /// The actions that were not taken are left out, since hashing them would cost more than all the rest.
    #[inline(always)]
    pub fn of(event: &Event, action: u32) -> Option<Self> {
        // Numbered actions share one row.
        let taken = (action as usize).min(event.actions.len().checked_sub(1)?);
        let (indices, values) = event.actions.features(taken);
        let context = hash_features(event.shared.indices, event.shared.values);
        Some(Self { context, action: hash_features(indices, values) })
    }
}

/// Where a hash of this kind is kept, if anywhere.
#[inline]
pub(crate) fn cell_of(kind: usize, hash: u64) -> Option<usize> {
    let level = hash.leading_zeros().checked_sub(FIRST_LEVELS[kind])?.min(LEVELS - 1);
    let bucket = (hash >> 32) as u32 % BUCKETS;
    Some((level * BUCKETS + bucket) as usize * KINDS + kind)
}

/// What a cell keeps of a hash. It is never 0.
#[inline]
pub(crate) fn fingerprint(hash: u64) -> u32 {
    (hash ^ hash >> 32) as u32 | 1
}

/// A hash that is a sum, so that the order of an object's keys does not matter. Most indices are hashes already.
#[inline(always)]
fn hash_features(indices: &[u32], values: &[f32]) -> u64 {
    // A bare value adds nothing, so an object has the hash of its text.
    let factor = |bits: u32| bits | u32::from(bits != 0);
    let term = |(index, value): (&u32, &f32)| u64::from(!index) * u64::from(factor(value.to_bits()));
    indices.iter().zip(values).map(term).fold(0, u64::wrapping_add)
}
