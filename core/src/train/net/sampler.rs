//! Priority sampling: which rows are trained on, and in what order.
//!
//! The rows are shuffled into subsets, which are visited in turn. A visit begins with a pass over the whole subset,
//! which shows how hard each row is. Each class is then ranked by a priority that BBTools calls the pivot:
//!
//! ```text
//! pivot = the row's difficulty when it was last trained on + (passes since then) / 256
//! ```
//!
//! The visit's other passes take the hard end: rows from the top of the two rankings by turns. A pass is one batch, or
//! is cut into several. Uniform sampling is the same with visits of one pass.

use alloc::{vec, vec::Vec};

use crate::model::net::lists::{MISFIT, get_into, get_list, put_list};
use crate::model::net::rng::{CounterRng, Stream};
use crate::model::net::{NetOptions, Samples};
use crate::util::bytes::{ByteReader, Field};
use crate::util::error::FileError;
use crate::util::sort::to_sort_key;

/// A row's pivot rises by this in each pass that leaves it out, so that no row is forgotten.
const AGEING: f32 = 1.0 / 256.0;
/// The number of passes for which triage sets a row aside.
const TRIAGE_PASSES: u32 = 500;
/// The period of the pattern by which passes sort the rankings anew or draw at random.
const CYCLE: u64 = 8;

/// The source of a run's batches.
///
/// It works on entries, each of which stands for a row. Balancing gives a row of the rarer class several.
#[derive(Debug, Clone)]
pub(super) struct Sampler {
    settings: SamplerSettings,
    /// The row of each entry. The negatives come first.
    rows: Vec<u32>,
    first_positive: u32,
    /// How badly each entry was scored in the pass that last had it.
    difficulties: Vec<f32>,
    /// The pass that last had each entry. For an entry that triage has set aside, it is in the future.
    last_passes: Vec<u32>,
    /// All entries in random order. Each subset is a stretch of it.
    shuffled: Vec<u32>,
    /// The subset's entries of each class, with the highest pivot first when they were last sorted.
    negatives: Ranking,
    positives: Ranking,
    /// The number of passes that have begun.
    passes: u64,
    /// The entries of the present pass.
    queue: Vec<u32>,
    /// The number of its batches that have been handed out.
    served: usize,
    /// Room for sorting.
    keys: Vec<u64>,
}

/// The entries of one batch, with the row of each.
#[derive(Default)]
pub(super) struct SampledBatch {
    pub entries: Vec<u32>,
    pub rows: Vec<u32>,
}

/// The options of sampling, with their defaults filled in.
#[derive(Debug, Clone)]
struct SamplerSettings {
    seed: u64,
    subsets: usize,
    /// The most rows in a batch. Without it, a batch is a whole pass.
    batch_size: Option<usize>,
    passes_per_visit: u64,
    /// The passes over which the hard end shrinks from the whole subset to `hard_fraction` of it.
    narrowing_passes: u64,
    hard_fraction: f32,
    /// The passes that go by before triage begins.
    triage_delay: u64,
}

/// One class of the subset, from its hardest entry down.
#[derive(Debug, Clone)]
struct Ranking {
    entries: Vec<u32>,
    /// The share at the top that is set aside as likely mislabelled.
    triage: f32,
}

impl Sampler {
    /// Makes a sampler of the `rows` to train on, so no copy that balancing makes can be a validation row.
    pub fn new(samples: &Samples, rows: &[u32], options: &NetOptions) -> Self {
        let (positives, negatives): (Vec<u32>, Vec<u32>) =
            rows.iter().partition(|row| samples.is_positive(**row));
        let balance = options.balance.unwrap_or(if options.is_sgd() { 0.4 } else { 0.1 });
        let least = (f64::from(balance) * negatives.len().max(positives.len()) as f64) as usize;
        let mut rows = Vec::new();
        rows.extend(negatives.iter().cycle().take(negatives.len().max(least)));
        let first_positive = rows.len() as u32;
        rows.extend(positives.iter().cycle().take(positives.len().max(least)));
        Self {
            settings: SamplerSettings::new(options, rows.len()),
            first_positive,
            difficulties: vec![0.0; rows.len()],
            last_passes: vec![0; rows.len()],
            rows,
            shuffled: Vec::new(),
            negatives: Ranking { entries: Vec::new(), triage: options.negative_triage.unwrap_or(0.0005) },
            positives: Ranking { entries: Vec::new(), triage: options.positive_triage.unwrap_or(0.0001) },
            passes: 0,
            queue: Vec::new(),
            served: 0,
            keys: Vec::new(),
        }
    }

    /// Returns the number of rows in most batches.
    pub fn usual_batch(&self) -> usize {
        let subset = self.subset_size();
        let hard_end = (subset as f32 * self.settings.hard_fraction) as usize;
        self.settings.batch_size.unwrap_or(hard_end).clamp(1, subset)
    }

    /// Returns a number of rows that no batch exceeds.
    pub fn largest_batch(&self) -> usize {
        self.settings.batch_size.unwrap_or(usize::MAX).min(self.subset_size() + 1)
    }

    /// Returns the number of entries in a subset. Some have one more.
    pub fn subset_size(&self) -> usize {
        self.rows.len() / self.settings.subsets
    }

    /// Returns whether the next batch begins a pass.
    pub fn is_between_passes(&self) -> bool {
        self.served >= self.batches_in_pass()
    }

    /// Replaces `batch` with the next one.
    pub fn next_batch(&mut self, batch: &mut SampledBatch) {
        if self.is_between_passes() {
            self.begin_pass();
        }
        // The batches are of even size, since a small last one would make a step as large as any other.
        let start =
            |batch: usize| (self.queue.len() as u64 * batch as u64 / self.batches_in_pass() as u64) as usize;
        batch.entries.clear();
        batch.entries.extend_from_slice(&self.queue[start(self.served)..start(self.served + 1)]);
        batch.rows.clear();
        batch.rows.extend(batch.entries.iter().map(|entry| self.rows[*entry as usize]));
        self.served += 1;
    }

    /// Notes how badly an entry was scored in the present pass.
    #[inline]
    pub fn record(&mut self, entry: u32, difficulty: f32) {
        let entry = entry as usize;
        self.difficulties[entry] = difficulty;
        self.last_passes[entry] = self.last_passes[entry].max(self.passes as u32);
    }

    /// Appends the state to a paused run. `shuffled` is left out, since it follows from the seed.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.passes.put(out);
        (self.served as u64).put(out);
        put_list(out, self.difficulties.iter().copied());
        for list in [&self.last_passes, &self.negatives.entries, &self.positives.entries, &self.queue] {
            put_list(out, list.iter().copied());
        }
    }

    /// Goes on from where a sampler of the same rows and options wrote its state.
    pub fn read(&mut self, reader: &mut ByteReader) -> Result<(), FileError> {
        self.passes = reader.get()?;
        self.served = reader.get::<u64>()? as usize;
        get_into(reader, &mut self.difficulties)?;
        get_into(reader, &mut self.last_passes)?;
        self.negatives.entries = get_list(reader)?;
        self.positives.entries = get_list(reader)?;
        self.queue = get_list(reader)?;

        let mut entries = self.negatives.entries.iter().chain(&self.positives.entries).chain(&self.queue);
        let are_entries = entries.all(|entry| (*entry as usize) < self.rows.len());
        let is_between_visits = self.passes.is_multiple_of(self.settings.passes_per_visit);
        let can_go_on = self.passes < 1 << 60 && (is_between_visits || self.ranked() > 0);
        if are_entries && can_go_on { Ok(()) } else { Err(MISFIT) }
    }

    fn batches_in_pass(&self) -> usize {
        self.queue.len().div_ceil(self.settings.batch_size.unwrap_or(usize::MAX))
    }

    /// Counts the entries in the rankings, which are those of the subset.
    fn ranked(&self) -> usize {
        self.negatives.entries.len() + self.positives.entries.len()
    }

    /// Fills the queue for the next pass.
    fn begin_pass(&mut self) {
        let SamplerSettings { seed, passes_per_visit, hard_fraction, .. } = self.settings;
        let pass = self.passes;
        self.passes += 1;
        self.served = 0;
        self.queue.clear();
        if pass.is_multiple_of(passes_per_visit) {
            return self.begin_visit(pass / passes_per_visit);
        }

        if pass % passes_per_visit == 1 {
            self.sort_top(1.0);
            self.triage();
        } else {
            // Few pivots change in a pass, so most passes sort only the leading part, or nothing.
            match pass % CYCLE {
                5 => self.sort_top(1.0),
                1 => self.sort_top(6.0 * hard_fraction),
                3 | 7 => self.sort_top(3.0 * hard_fraction),
                _ => {}
            }
        }

        let subset = self.ranked();
        let size = self.settings.hard_end(subset, pass);
        let negatives = &self.negatives.entries;
        let positives = &self.positives.entries;
        let mut rng = CounterRng::new(seed, Stream::Order, pass);
        if pass % CYCLE == 4 {
            // Once in a cycle, the pass is drawn from the whole subset instead.
            let entry_at =
                |index: usize| negatives.get(index).unwrap_or_else(|| &positives[index - negatives.len()]);
            self.queue.extend((0..size).map(|_| entry_at(rng.below(subset))));
        } else {
            let by_turns =
                (0..subset).flat_map(|rank| negatives.get(rank).into_iter().chain(positives.get(rank)));
            self.queue.extend(by_turns.take(size));
            if self.batches_in_pass() > 1 {
                rng.shuffle(&mut self.queue);
            }
        }
    }

    /// Fills the queue with the whole of the next subset. The subsets are drawn anew once all have been visited.
    fn begin_visit(&mut self, visit: u64) {
        let subsets = self.settings.subsets as u64;
        let entries = self.rows.len();
        let subset = visit % subsets;
        if subset == 0 || self.shuffled.is_empty() {
            self.shuffled.clear();
            self.shuffled.extend(0..entries as u32);
            CounterRng::new(self.settings.seed, Stream::Subsets, visit / subsets).shuffle(&mut self.shuffled);
        }
        let start = |subset: u64| (entries as u64 * subset / subsets) as usize;
        self.queue.extend_from_slice(&self.shuffled[start(subset)..start(subset + 1)]);
        self.negatives.entries.clear();
        self.positives.entries.clear();
        if self.settings.passes_per_visit > 1 {
            for &entry in &self.queue {
                let class =
                    if entry < self.first_positive { &mut self.negatives } else { &mut self.positives };
                class.entries.push(entry);
            }
        }
    }

    /// Sorts the leading `share` of each ranking by falling pivot, and equal pivots by entry.
    fn sort_top(&mut self, share: f32) {
        for Ranking { entries, .. } in [&mut self.negatives, &mut self.positives] {
            let length = (libm::ceilf(share * entries.len() as f32) as usize).min(entries.len());
            self.keys.clear();
            self.keys.extend(entries[..length].iter().map(|&entry| {
                let age = self.passes as i64 - i64::from(self.last_passes[entry as usize]);
                let pivot = self.difficulties[entry as usize] + age as f32 * AGEING;
                u64::from(!to_sort_key(pivot)) << 32 | u64::from(entry)
            }));
            self.keys.sort_unstable();
            for (entry, key) in entries.iter_mut().zip(&self.keys) {
                *entry = *key as u32;
            }
        }
    }

    /// Moves the very hardest entries, which are likely mislabelled, to the end of their rankings. Their age becomes
    /// negative, which holds their pivots down for a while.
    fn triage(&mut self) {
        if self.passes <= self.settings.triage_delay {
            return;
        }
        for Ranking { entries, triage } in [&mut self.negatives, &mut self.positives] {
            let count = (libm::roundf(*triage * entries.len() as f32) as usize).min(entries.len());
            for &entry in &entries[..count] {
                self.last_passes[entry as usize] = (self.passes as u32).saturating_add(TRIAGE_PASSES);
            }
            entries.rotate_left(count);
        }
    }
}

impl SamplerSettings {
    /// Under `--optimizer sgd`, the defaults are those of BBTools.
    fn new(options: &NetOptions, entries: usize) -> Self {
        let is_sgd = options.is_sgd();
        let has_priorities = options.has_priorities();
        let default_batch_size = if is_sgd && has_priorities { None } else { Some(128) };
        let passes_per_ranked_visit = if is_sgd { 64 } else { 4 };
        Self {
            seed: options.seed.unwrap_or(0),
            subsets: (entries / options.subset_size.unwrap_or(60_000) as usize).max(1),
            batch_size: options.batch_size.map(|size| size as usize).or(default_batch_size),
            passes_per_visit: if has_priorities { passes_per_ranked_visit } else { 1 },
            narrowing_passes: if is_sgd { 192 } else { 0 },
            hard_fraction: options.hard_fraction.unwrap_or(if is_sgd { 0.08 } else { 0.2 }),
            triage_delay: if is_sgd && options.batch_size.is_none() { options.last_batch() / 5 } else { 16 },
        }
    }

    /// Returns the number of entries that `pass` takes from a subset of this size. It is at least a batch.
    fn hard_end(&self, subset: usize, pass: u64) -> usize {
        let left_to_narrow =
            self.narrowing_passes.saturating_sub(pass) as f32 / self.narrowing_passes.max(1) as f32;
        let share = self.hard_fraction + (1.0 - self.hard_fraction) * left_to_narrow;
        ((subset as f32 * share) as usize).max(self.batch_size.unwrap_or(4)).min(subset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::net::setup::ValidationSplit;

    /// Makes rows of which those below `positives` are positive.
    fn samples(rows: usize, positives: usize) -> Samples {
        let targets = (0..rows).map(|row| f32::from(row < positives)).collect();
        Samples::new(vec![0.0; rows], 1).and_then(|samples| samples.with_targets(targets)).unwrap()
    }

    /// Returns the sorted rows of each pass, when a row is as hard as its number is high.
    fn passes(samples: &Samples, rows: &[u32], flags: &str, count: usize) -> Vec<Vec<u32>> {
        let mut sampler = Sampler::new(samples, rows, &flags.parse().unwrap());
        let mut passes = vec![Vec::new(); count + 1];
        let mut batch = SampledBatch::default();
        while sampler.passes <= count as u64 {
            sampler.next_batch(&mut batch);
            for (entry, row) in batch.entries.iter().zip(&batch.rows) {
                sampler.record(*entry, *row as f32 / 1000.0);
            }
            passes[sampler.passes as usize - 1].extend(&batch.rows);
        }
        passes.truncate(count);
        for rows in &mut passes {
            rows.sort_unstable();
        }
        passes
    }

    #[test]
    fn a_pass_takes_the_hardest_of_each_class_alike_until_one_runs_out() {
        let all: Vec<u32> = (0..1000).collect();
        let passes_with =
            |positives| passes(&samples(1000, positives), &all, "--balance 0 --batch_size 8", 2);
        assert_eq!(passes_with(300), [all.clone(), (200..300).chain(900..1000).collect()]);
        assert_eq!(passes_with(30)[1], (0..30).chain(830..1000).collect::<Vec<_>>());
    }

    #[test]
    fn subsets_share_out_the_rows() {
        let all: Vec<u32> = (0..1000).collect();
        let visits = passes(&samples(1000, 500), &all, "--sampling uniform --subset_size 300", 4);
        let mut rows = visits[..3].concat();
        rows.sort_unstable();
        assert_eq!(rows, all);
        assert_eq!(visits[0].len(), 333);
        assert_ne!(visits[3], visits[0]);
    }

    #[test]
    fn triage_sets_the_very_hardest_aside() {
        let all: Vec<u32> = (0..1000).collect();
        let passes = passes(&samples(1000, 500), &all, "--negative_triage 0.01 --positive_triage 0", 20);
        assert_eq!(passes[1].last(), Some(&999));
        assert_eq!(passes[17].last(), Some(&994));
        assert_eq!(passes[19].last(), Some(&994));
        assert!(passes[17].contains(&499));
    }

    #[test]
    fn balancing_repeats_only_training_rows() {
        let samples = samples(1000, 50);
        let ValidationSplit { training, validation } =
            ValidationSplit::stratified(&samples, &NetOptions::default());
        assert_eq!(validation.len(), 100);
        assert_eq!(validation.iter().filter(|row| **row < 50).count(), 5);
        let rows = &passes(&samples, &training, "--balance 0.5", 1)[0];
        assert_eq!(rows.iter().filter(|row| **row < 50).count(), 855 / 2);
        assert!(rows.iter().all(|row| !validation.contains(row)));
    }
}
