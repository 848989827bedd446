//! A whole source in memory.

use alloc::vec::Vec;
use core::ops::{Bound, Range, RangeBounds};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Batch, ParseStats, SourceInfo};
use crate::util::error::{Error, Fault};

/// The size, as [`Batch::size_before`] counts it, of a piece that stays in a core's own cache while it is
/// learned or stored.
const PIECE_SIZE: usize = 1 << 14;

/// Events in compressed sparse row form, for any learner that takes their [`Shape`](super::Shape).
///
/// It counts in events, so a slice, a shuffle or a partition never splits a group or a decision.
///
/// ```
/// use leveret_core::data::Dataset;
/// use leveret_core::format::Format;
/// use leveret_core::Config;
///
/// let text = b"1:2 qid:7 0:1.5 3:0\n0:0.5 qid:7 2:-1 # note\n1 qid:9\n";
/// let dataset = Dataset::parse(text, Format::Libsvm, &Config::default())?;
///
/// let batch = dataset.batch();
/// assert_eq!(batch.row_offsets().collect::<Vec<_>>(), [0, 2, 3, 3]);
/// assert_eq!((batch.indices(), batch.values()), (&[0, 3, 2][..], &[1.5, 0.0, -1.0][..]));
/// assert_eq!(batch.event_offsets().collect::<Vec<_>>(), [0, 2, 3]);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dataset {
    pub(crate) batch: Batch,
    pub(crate) source_info: SourceInfo,
    pub(crate) parse_stats: ParseStats,
}

impl Dataset {
    /// The number of events: rows, or groups or decisions if there are any.
    pub fn len(&self) -> usize {
        self.batch.len()
    }

    /// Whether there is no event.
    pub fn is_empty(&self) -> bool {
        self.batch.is_empty()
    }

    /// All the events, with their offsets, indices, values and labels.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// How the source was read.
    pub fn source_info(&self) -> SourceInfo {
        self.source_info
    }

    /// The counts of the lines that were read into it, and of the events that were skipped.
    pub fn parse_stats(&self) -> &ParseStats {
        &self.parse_stats
    }

    /// Adds another dataset's events, which must have the same shape and hashing.
    pub fn append(&mut self, other: &Self) -> Result<(), Error> {
        self.push(&other.batch, other.source_info, other.parse_stats.clone())
    }

    /// Adds the next piece of a source. Its lines count on from those before it.
    pub fn push(&mut self, batch: &Batch, source_info: SourceInfo, stats: ParseStats) -> Result<(), Error> {
        if !batch.is_empty() {
            self.join_source(source_info).map_err(|fault| fault.at(batch.event(0).line()))?;
        }
        self.batch.extend_events(batch, 0..batch.len(), self.parse_stats.lines);
        self.parse_stats.append(stats);
        Ok(())
    }

    /// Makes room to grow `factor`-fold, if there is that much memory. Returns where the large arrays now
    /// are, for a caller that can back them with huge pages.
    #[doc(hidden)]
    pub fn reserve_for_growth(&mut self, factor: f64) -> impl Iterator<Item = Range<*const u8>> + use<> {
        self.batch.reserve_for_growth(factor).into_iter()
    }

    /// A copy of some of the events. What the range has past the end is left out.
    #[must_use]
    pub fn slice(&self, events: impl RangeBounds<usize>) -> Self {
        let end = match events.end_bound() {
            Bound::Included(last) => last.saturating_add(1).min(self.len()),
            Bound::Excluded(end) => self.len().min(*end),
            Bound::Unbounded => self.len(),
        };
        let start = match events.start_bound() {
            Bound::Included(start) => *start,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        self.gather(core::iter::once(start.min(end)..end))
    }

    /// A copy in an order that depends only on `seed` and the number of events.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let mut order: Vec<usize> = (0..self.len()).collect();
        // Fisher-Yates. The high half of the product maps a 64-bit draw to 0..=last.
        for last in (1..order.len()).rev() {
            let draw = xxh3_64_with_seed(&(last as u64).to_le_bytes(), seed);
            order.swap(last, ((u128::from(draw) * (last as u128 + 1)) >> 64) as usize);
        }
        self.gather(order.into_iter().map(|event| event..event + 1))
    }

    /// Copies of `parts` consecutive runs of events, whose lengths differ by at most 1.
    pub fn partition(&self, parts: usize) -> impl ExactSizeIterator<Item = Self> {
        let start = move |part: usize| (self.len() as u128 * part as u128 / parts as u128) as usize;
        (0..parts).map(move |part| self.slice(start(part)..start(part + 1)))
    }

    /// Copies of the events, `size` at a time and at least one; the last may have fewer. A learner takes them
    /// after a [`LabelAdapter`](crate::format::LabelAdapter).
    pub fn batches(&self, size: usize) -> Batches<'_> {
        Batches { dataset: self, size: size.max(1), next: 0 }
    }

    /// Takes note of the source of events that are to be added. It fails if they cannot join those here.
    pub(crate) fn join_source(&mut self, source_info: SourceInfo) -> Result<(), Fault> {
        self.source_info = if self.is_empty() { source_info } else { self.source_info.join(source_info)? };
        Ok(())
    }

    /// Replaces the content of `batch` with copies of some events.
    pub(crate) fn copy_to(&self, events: Range<usize>, batch: &mut Batch) {
        batch.clear();
        batch.extend_events(&self.batch, events, 0);
    }

    /// Splits the events into runs of about [`PIECE_SIZE`].
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        core::iter::from_fn(move || {
            let start = end;
            let limit = self.batch.size_before(start) + PIECE_SIZE;
            while end < self.len() && self.batch.size_before(end) < limit {
                end += 1;
            }
            (start < end).then_some(start..end)
        })
    }

    /// A dataset with copies of these runs of events.
    fn gather(&self, runs: impl Iterator<Item = Range<usize>>) -> Self {
        let mut batch = Batch::default();
        for events in runs {
            batch.extend_events(&self.batch, events, 0);
        }
        Self { batch, source_info: self.source_info, parse_stats: ParseStats::default() }
    }
}

/// An iterator over copies of a dataset's events, which [`Dataset::batches`] returns.
#[derive(Debug, Clone)]
pub struct Batches<'a> {
    dataset: &'a Dataset,
    size: usize,
    next: usize,
}

impl Batches<'_> {
    /// As [`Iterator::next`], into a batch whose memory is used again. Returns whether there were any events.
    pub fn next_into(&mut self, batch: &mut Batch) -> bool {
        let start = self.next;
        self.next = start.saturating_add(self.size).min(self.dataset.len());
        self.dataset.copy_to(start..self.next, batch);
        !batch.is_empty()
    }
}

impl Iterator for Batches<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        self.next_into(&mut batch).then_some(batch)
    }
}

/// The size of a dataset, counted a batch at a time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of rows: examples, members of groups, contexts, actions and slots.
    pub rows: u64,
    /// The highest id or hash plus 1, or `u64::MAX` if that is more.
    pub columns: u64,
    /// The number of features stored, counting a table's explicit zeros.
    pub nonzeros: u64,
    /// The number of groups or decisions. A row that stands alone counts as one.
    pub groups: u64,
}

impl Summary {
    /// Counts another batch.
    pub fn add(&mut self, batch: &Batch) {
        self.columns = batch.ids().map(|id| id.saturating_add(1)).fold(self.columns, u64::max);
        self.rows += batch.rows().len() as u64;
        self.nonzeros += batch.indices().len() as u64;
        self.groups += batch.len() as u64;
    }
}
