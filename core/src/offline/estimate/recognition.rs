//! Whether a model was trained on the log, by its [`Sketch`].
//!
//! An event of the sketch may turn up in the log by chance, if the same thing happened twice. The log shows how
//! likely that is: as likely as one of its own events is to turn up in the rest of it (Good, 1953).

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use crate::learner::sketch::{KINDS, Sketch, cell_of, fingerprint};

/// The distinct hashes whose repeats are counted.
const SAMPLE: usize = 1 << 14;
/// What the log has more often than this would be in any log, and is evidence of nothing.
const COMMON: u8 = 8;
/// Minus the logarithm of a bound on the chance of a false alarm.
const CONCLUSIVE: f64 = 12.0;

/// How often the log repeats itself, from the hashes that fall under a limit.
#[derive(Debug, Clone)]
pub(super) struct Repeats {
    counts: BTreeMap<u64, u8>,
    limit: u64,
    hashes: u64,
}

/// The cells of one model's sketch that the log has met.
#[derive(Debug, Clone)]
pub(super) struct Matches {
    counts: Vec<u8>,
    last_lines: [u64; KINDS],
}

/// The model has learned events of the log.
pub(super) struct Recognised {
    /// Where the last of them is, unless chance could have put it there.
    pub last_line: Option<u64>,
}

impl Default for Repeats {
    fn default() -> Self {
        Self { counts: BTreeMap::new(), limit: u64::MAX, hashes: 0 }
    }
}

impl Repeats {
    pub fn add(&mut self, hash: u64) {
        self.hashes += 1;
        if hash >= self.limit {
            return;
        }
        let count = self.counts.entry(hash).or_default();
        *count = count.saturating_add(1);
        if self.counts.len() > SAMPLE {
            self.limit /= 2;
            self.counts.split_off(&self.limit);
        }
    }

    /// The sampled events that are not common, and those of them that the log has again.
    fn events(&self) -> [f64; 2] {
        let from = |least| self.counts.values().filter(move |count| (least..=COMMON + 1).contains(*count));
        [1, 2].map(|least| from(least).map(|count| f64::from(*count)).sum())
    }
}

impl Matches {
    pub fn new(sketch: &Sketch) -> Self {
        Self { counts: vec![0; sketch.cells.len()], last_lines: [0; KINDS] }
    }

    pub fn add(&mut self, sketch: &Sketch, hashes: [u64; KINDS], line: u64) {
        for (kind, hash) in hashes.into_iter().enumerate() {
            if let Some(cell) = cell_of(kind, hash).filter(|cell| sketch.cells[*cell] == fingerprint(hash)) {
                self.counts[cell] = self.counts[cell].saturating_add(1);
                self.last_lines[kind] = line;
            }
        }
    }

    pub fn judge(&self, sketch: &Sketch, repeats: &[Repeats; KINDS]) -> Option<Recognised> {
        let by_kind = repeats.iter().enumerate().filter_map(|(kind, repeats)| {
            let cells = sketch.cells.iter().zip(&self.counts).skip(kind).step_by(KINDS);
            let cells = cells.filter(|(cell, count)| **cell != 0 && **count <= COMMON);
            let trials = cells.clone().count() as f64;
            let hits = cells.filter(|(_, count)| **count > 0).count() as f64;

            let [events, repeated] = repeats.events();
            let collisions = repeats.hashes as f64 / f64::from(i32::MAX) / trials;
            let chance = (repeated + 4.0 * libm::sqrt(repeated) + 2.0) / (events + 2.0) + collisions;
            (surprise(hits, trials, chance) > CONCLUSIVE)
                .then(|| (repeated == 0.0).then_some(self.last_lines[kind]))
        });
        by_kind.reduce(Option::or).map(|last_line| Recognised { last_line })
    }
}

/// The exponent of Chernoff's bound on so many `hits`, if each of the `trials` has this `chance`.
fn surprise(hits: f64, trials: f64, chance: f64) -> f64 {
    let term =
        |count: f64, share: f64| if count > 0.0 { count * libm::log(count / (trials * share)) } else { 0.0 };
    if hits > trials * chance { term(hits, chance) + term(trials - hits, 1.0 - chance) } else { 0.0 }
}
