//! Which rows are trained on, and in what order.
//!
//! The rows are dealt into subsets. A visit to a subset begins with a pass over all of it, which shows how hard each
//! row is. Its other passes cover only the hard end. A pass is one batch, or is cut into several.

use alloc::{vec, vec::Vec};

use crate::model::net::draws::{Draws, Purpose};
use crate::model::net::lists::{MISFIT, get_into, get_list, put_list};
use crate::model::net::{NetOptions, Samples};
use crate::util::bytes::{Field, Reader};
use crate::util::error::FileError;
use crate::util::sort::rank_of;

/// A row's pivot rises by this in each pass that leaves it out, so that none is forgotten.
const AGEING: f32 = 1.0 / 256.0;
/// Passes for which triage sets a row aside.
const REST: u32 = 500;

#[derive(Debug, Clone)]
struct Rules {
    seed: u64,
    subsets: usize,
    batch_size: Option<usize>,
    passes_per_visit: u64,
    /// The passes over which the hard end shrinks from the whole subset to its share.
    narrowing: u64,
    hard_fraction: f32,
    /// For negatives and positives.
    triage: [f32; 2],
    first_triage: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct Sampler {
    rules: Rules,
    /// The row of each entry. Balancing gives a row several entries. Negatives come first.
    rows: Vec<u32>,
    first_positive: u32,
    /// For each entry, how badly it was scored in the pass that last had it, and that pass.
    urgencies: Vec<f32>,
    seen: Vec<u32>,
    /// The entries, of which each subset is a run.
    deck: Vec<u32>,
    /// The subset's negatives and positives, each with the highest pivot first when last sorted.
    ranked: [Vec<u32>; 2],
    /// The passes begun, the entries of the last, and its batches that have been handed out.
    passes: u64,
    queue: Vec<u32>,
    served: usize,
    keys: Vec<u64>,
}

impl Sampler {
    /// `rows` are those to train on, so no copy that balancing makes can be among those that validate.
    pub fn new(samples: &Samples, rows: &[u32], options: &NetOptions) -> Self {
        let mut classes = [0, 1]
            .map(|class| rows.iter().copied().filter(|row| samples.class(*row) == class).collect::<Vec<_>>());
        let (is_sgd, ranks) = (options.is_sgd(), options.has_priorities());
        let balance = options.balance.unwrap_or(if is_sgd { 0.4 } else { 0.1 });
        let floor = (f64::from(balance) * classes[0].len().max(classes[1].len()) as f64) as usize;
        for class in classes.iter_mut().filter(|class| class.len() < floor) {
            *class = class.iter().copied().cycle().take(floor).collect();
        }
        let rows = classes.concat();
        let rules = Rules {
            seed: options.seed.unwrap_or(0),
            subsets: (rows.len() / options.subset_size.unwrap_or(60_000) as usize).max(1),
            batch_size: options.batch_size.map(|size| size as usize).or((!is_sgd || !ranks).then_some(128)),
            passes_per_visit: if !ranks {
                1
            } else if is_sgd {
                64
            } else {
                4
            },
            narrowing: if is_sgd { 192 } else { 0 },
            hard_fraction: options.hard_fraction.unwrap_or(if is_sgd { 0.08 } else { 0.2 }),
            triage: [options.negative_triage.unwrap_or(0.0005), options.positive_triage.unwrap_or(0.0001)],
            first_triage: if is_sgd && options.batch_size.is_none() { options.last_batch() / 5 } else { 16 },
        };
        let (urgencies, seen, first_positive) =
            (vec![0.0; rows.len()], vec![0; rows.len()], classes[0].len() as u32);
        let (deck, ranked, queue, keys) = Default::default();
        Self { rules, rows, first_positive, urgencies, seen, deck, ranked, passes: 0, queue, served: 0, keys }
    }

    /// The rows in most batches.
    pub fn usual_batch(&self) -> usize {
        let subset = self.subset_size();
        self.rules.batch_size.unwrap_or((subset as f32 * self.rules.hard_fraction) as usize).clamp(1, subset)
    }

    /// No batch has more rows.
    pub fn largest_batch(&self) -> usize {
        self.rules.batch_size.unwrap_or(usize::MAX).min(self.subset_size() + 1)
    }

    /// Whether the next batch begins a pass.
    pub fn is_between_passes(&self) -> bool {
        self.served >= self.batches_in_pass()
    }

    /// The entries in a subset.
    pub fn subset_size(&self) -> usize {
        self.rows.len() / self.rules.subsets
    }

    /// Replaces `entries` and `rows` with those of the next batch.
    pub fn next_batch(&mut self, entries: &mut Vec<u32>, rows: &mut Vec<u32>) {
        if self.is_between_passes() {
            self.begin_pass();
        }
        // Batches of even size, since a small last one would make a step as large as any other.
        let start =
            |batch: usize| (self.queue.len() as u64 * batch as u64 / self.batches_in_pass() as u64) as usize;
        entries.clear();
        entries.extend_from_slice(&self.queue[start(self.served)..start(self.served + 1)]);
        rows.clear();
        rows.extend(entries.iter().map(|entry| self.rows[*entry as usize]));
        self.served += 1;
    }

    #[inline]
    pub fn record(&mut self, entry: u32, urgency: f32) {
        let entry = entry as usize;
        (self.urgencies[entry], self.seen[entry]) = (urgency, self.seen[entry].max(self.passes as u32));
    }

    fn batches_in_pass(&self) -> usize {
        self.queue.len().div_ceil(self.rules.batch_size.unwrap_or(usize::MAX))
    }

    fn begin_pass(&mut self) {
        let (pass, Rules { passes_per_visit, narrowing, hard_fraction, batch_size, .. }) =
            (self.passes, self.rules.clone());
        let mut draws = Draws::new(self.rules.seed, Purpose::Order, pass);
        (self.passes, self.served) = (pass + 1, 0);
        self.queue.clear();
        if pass % passes_per_visit == 0 {
            return self.begin_visit(pass / passes_per_visit);
        }
        // Few pivots change in a pass, so most passes sort only the leading part, or nothing.
        match pass % 8 {
            _ if pass % passes_per_visit == 1 => self.rank_anew(),
            5 => self.sort(1.0),
            1 => self.sort(6.0 * hard_fraction),
            3 | 7 => self.sort(3.0 * hard_fraction),
            _ => {}
        }
        let ([negatives, positives], subset) = (&self.ranked, self.ranked[0].len() + self.ranked[1].len());
        let wide = narrowing.saturating_sub(pass) as f32 / narrowing.max(1) as f32;
        let size = (subset as f32 * (hard_fraction + (1.0 - hard_fraction) * wide)) as usize;
        let size = size.max(batch_size.unwrap_or(4)).min(subset);
        if pass % 8 == 4 {
            let any = |at: usize| negatives.get(at).unwrap_or_else(|| &positives[at - negatives.len()]);
            return self.queue.extend((0..size).map(|_| any(draws.below(subset))));
        }
        let interleaved =
            (0..subset).flat_map(|place| negatives.get(place).into_iter().chain(positives.get(place)));
        self.queue.extend(interleaved.take(size));
        if self.batches_in_pass() > 1 {
            draws.shuffle(&mut self.queue);
        }
    }

    fn begin_visit(&mut self, visit: u64) {
        let (subsets, count) = (self.rules.subsets as u64, self.rows.len());
        if visit.is_multiple_of(subsets) || self.deck.is_empty() {
            self.deck.clear();
            self.deck.extend(0..count as u32);
            Draws::new(self.rules.seed, Purpose::Deal, visit / subsets).shuffle(&mut self.deck);
        }
        let start = |subset: u64| (count as u64 * subset / subsets) as usize;
        self.queue.extend_from_slice(&self.deck[start(visit % subsets)..start(visit % subsets + 1)]);
        self.ranked.iter_mut().for_each(Vec::clear);
        if self.rules.passes_per_visit > 1 {
            self.queue
                .iter()
                .for_each(|entry| self.ranked[usize::from(*entry >= self.first_positive)].push(*entry));
        }
    }

    /// After a pass over the whole subset. The very hardest rows are likely mislabelled, and are set aside.
    fn rank_anew(&mut self) {
        self.sort(1.0);
        if self.passes > self.rules.first_triage {
            for (class, share) in self.ranked.iter_mut().zip(self.rules.triage) {
                let count = (libm::roundf(share * class.len() as f32) as usize).min(class.len());
                class[..count]
                    .iter()
                    .for_each(|entry| self.seen[*entry as usize] = (self.passes as u32).saturating_add(REST));
                class.rotate_left(count);
            }
        }
    }

    /// Sorts that share of each class by falling pivot, and equal pivots by entry.
    fn sort(&mut self, share: f32) {
        for class in &mut self.ranked {
            let length = (libm::ceilf(share * class.len() as f32) as usize).min(class.len());
            let key = |entry: &u32| {
                let age = self.passes as i64 - i64::from(self.seen[*entry as usize]);
                u64::from(!rank_of(self.urgencies[*entry as usize] + age as f32 * AGEING)) << 32
                    | u64::from(*entry)
            };
            self.keys.clear();
            self.keys.extend(class[..length].iter().map(key));
            self.keys.sort_unstable();
            class.iter_mut().zip(&self.keys).for_each(|(entry, key)| *entry = *key as u32);
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        [self.passes, self.served as u64].into_iter().for_each(|count| count.put(out));
        put_list(out, self.urgencies.iter().copied());
        for list in [&self.seen, &self.ranked[0], &self.ranked[1], &self.queue] {
            put_list(out, list.iter().copied());
        }
    }

    /// Goes on from where a sampler of the same rows and options wrote its state.
    pub fn read(&mut self, state: &mut Reader) -> Result<(), FileError> {
        (self.passes, self.served) = (state.get()?, state.get::<u64>()? as usize);
        get_into(state, &mut self.urgencies)?;
        get_into(state, &mut self.seen)?;
        (self.ranked, self.queue) = ([get_list(state)?, get_list(state)?], get_list(state)?);
        let is_entry = |entry: &u32| (*entry as usize) < self.rows.len();
        let is_ranked = self.passes.is_multiple_of(self.rules.passes_per_visit)
            || self.ranked.iter().any(|class| !class.is_empty());
        let fits = self.passes < 1 << 60
            && is_ranked
            && self.ranked.iter().flatten().chain(&self.queue).all(is_entry);
        if fits { Ok(()) } else { Err(MISFIT) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::net::setup::split;

    /// Rows below `positives` are positive.
    fn samples(rows: usize, positives: usize) -> Samples {
        let targets = (0..rows).map(|row| f32::from(row < positives)).collect();
        Samples::new(vec![0.0; rows], 1).and_then(|samples| samples.with_targets(targets)).unwrap()
    }

    /// The rows of each pass, when a row is as hard as its number is high.
    fn passes(samples: &Samples, rows: &[u32], flags: &str, count: usize) -> Vec<Vec<u32>> {
        let mut sampler = Sampler::new(samples, rows, &flags.parse().unwrap());
        let mut passes = vec![Vec::new(); count + 1];
        while sampler.passes <= count as u64 {
            let (mut entries, mut rows) = (Vec::new(), Vec::new());
            sampler.next_batch(&mut entries, &mut rows);
            entries.iter().zip(&rows).for_each(|(entry, row)| sampler.record(*entry, *row as f32 / 1000.0));
            passes[sampler.passes as usize - 1].extend(rows);
        }
        passes.iter_mut().for_each(|rows| rows.sort_unstable());
        passes.truncate(count);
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
        assert_eq!((visits[0].len(), rows), (333, all));
        assert_ne!(visits[3], visits[0]);
    }

    #[test]
    fn triage_sets_the_very_hardest_aside() {
        let all: Vec<u32> = (0..1000).collect();
        let passes = passes(&samples(1000, 500), &all, "--negative_triage 0.01 --positive_triage 0", 20);
        assert_eq!(
            (passes[1].last(), passes[17].last(), passes[19].last()),
            (Some(&999), Some(&994), Some(&994))
        );
        assert!(passes[17].contains(&499));
    }

    #[test]
    fn balancing_repeats_only_training_rows() {
        let samples = samples(1000, 50);
        let [training, validation] = split(&samples, &NetOptions::default());
        assert_eq!((validation.len(), validation.iter().filter(|row| **row < 50).count()), (100, 5));
        let rows = &passes(&samples, &training, "--balance 0.5", 1)[0];
        assert_eq!(rows.iter().filter(|row| **row < 50).count(), 855 / 2);
        assert!(rows.iter().all(|row| !validation.contains(row)));
    }
}
