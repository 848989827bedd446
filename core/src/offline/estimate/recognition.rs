//! Whether a model was trained on the log, to judge by its [`Sketch`].
//!
//! An event of the sketch may turn up in the log by chance, if the same thing happened twice. The log shows how
//! likely that is: as likely as one of its own events is to turn up in the rest of it (Good, 1953). The model is
//! recognised if the log has far more of the sketch's events than that chance explains.
//!
//! A sketch has [`KINDS`] of hashes, those of single events and those of runs of events. Each kind is tested alone.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::findings::Diagnostic;
use crate::learner::sketch::{KINDS, Sketch, cell_of, fingerprint};

/// The most distinct hashes whose repeats are counted.
const MAX_SAMPLED_HASHES: usize = 1 << 14;
/// A hash that the log has more often than this would be in any log, and is evidence of nothing.
const MAX_RARE_COUNT: u8 = 8;
/// The chance of a false alarm is at most `exp(-MIN_EVIDENCE)`.
const MIN_EVIDENCE: f64 = 12.0;

/// Counts how often the log repeats its own hashes of one kind, in a sample of bounded size.
#[derive(Debug, Clone)]
pub(super) struct RepeatCounter {
    /// How often each hash below `limit` has occurred.
    counts: BTreeMap<u64, u8>,
    /// It is halved whenever the sample grows too large.
    limit: u64,
    /// The number of all hashes, sampled or not.
    total: u64,
}

/// Counts how often the log has hit each cell of one model's sketch.
#[derive(Debug, Clone)]
pub(super) struct SketchHits {
    counts: Vec<u8>,
    /// For each kind of hash, the line of its latest hit.
    last_lines: [u64; KINDS],
}

impl Default for RepeatCounter {
    fn default() -> Self {
        Self { counts: BTreeMap::new(), limit: u64::MAX, total: 0 }
    }
}

impl RepeatCounter {
    pub fn add(&mut self, hash: u64) {
        self.total += 1;
        if hash >= self.limit {
            return;
        }
        let count = self.counts.entry(hash).or_default();
        *count = count.saturating_add(1);
        if self.counts.len() > MAX_SAMPLED_HASHES {
            self.limit /= 2;
            self.counts.split_off(&self.limit);
        }
    }

    /// The number of sampled events whose hash is rare in the rest of the log, and occurs at least `min_count` times.
    fn rare_events(&self, min_count: u8) -> f64 {
        let counts = self.counts.values().filter(|count| (min_count..=MAX_RARE_COUNT + 1).contains(*count));
        counts.map(|count| f64::from(*count)).sum()
    }
}

impl SketchHits {
    pub fn new(sketch: &Sketch) -> Self {
        Self { counts: vec![0; sketch.cells.len()], last_lines: [0; KINDS] }
    }

    /// Looks for the `hashes` of the event on `line` in the sketch.
    pub fn add(&mut self, sketch: &Sketch, hashes: [u64; KINDS], line: u64) {
        for (kind, hash) in hashes.into_iter().enumerate() {
            if let Some(cell) = cell_of(kind, hash)
                && sketch.cells[cell] == fingerprint(hash)
            {
                self.counts[cell] = self.counts[cell].saturating_add(1);
                self.last_lines[kind] = line;
            }
        }
    }

    /// [`Diagnostic::TrainedOnLog`], if the hits of either kind are too many for chance.
    pub fn diagnostic(&self, sketch: &Sketch, repeats: &[RepeatCounter; KINDS]) -> Option<Diagnostic> {
        let mut is_recognised = false;
        for (kind, repeats) in repeats.iter().enumerate() {
            let cells = sketch.cells.iter().zip(&self.counts).skip(kind).step_by(KINDS);
            let rare_cells = cells.filter(|(cell, count)| **cell != 0 && **count <= MAX_RARE_COUNT);
            let trials = rare_cells.clone().count() as f64;
            let hits = rare_cells.filter(|(_, count)| **count > 0).count() as f64;

            // The chance of a hit is an upper bound on the log's rate of repeats, plus that of equal fingerprints.
            let repeated = repeats.rare_events(2);
            let repeat_rate = (repeated + 4.0 * libm::sqrt(repeated) + 2.0) / (repeats.rare_events(1) + 2.0);
            let collision_rate = repeats.total as f64 / f64::from(i32::MAX) / trials;
            if chernoff_exponent(hits, trials, repeat_rate + collision_rate) > MIN_EVIDENCE {
                // In a log that repeats itself, the last hit could be there by chance.
                if repeated == 0.0 {
                    return Some(Diagnostic::TrainedOnLog { last_line: Some(self.last_lines[kind]) });
                }
                is_recognised = true;
            }
        }
        is_recognised.then_some(Diagnostic::TrainedOnLog { last_line: None })
    }
}

/// The `x` for which `exp(-x)` bounds the probability of `k` or more `hits` in `n` `trials` of `chance` `p`:
/// `k ln(k / (n p)) + (n - k) ln((n - k) / (n (1 - p)))`, or 0 if `k` is no more than is expected.
fn chernoff_exponent(hits: f64, trials: f64, chance: f64) -> f64 {
    let term = |count: f64, probability: f64| {
        if count > 0.0 { count * libm::log(count / (trials * probability)) } else { 0.0 }
    };
    if hits > trials * chance { term(hits, chance) + term(trials - hits, 1.0 - chance) } else { 0.0 }
}
