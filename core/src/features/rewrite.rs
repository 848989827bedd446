//! `--ignore`, `--keep`, `--ngram` and `--skips`, which change each row before it is learned.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::config::{Config, PerNamespace};
use crate::data::{Batch, Event, FeatureName, Row};
use crate::util::error::Fault;
use crate::util::limits::{MAX_GRAM, MAX_TERMS};
use crate::util::namespace::NamespaceSet;

/// An n-gram's hash is the hash of all but its last feature times this, plus the last one's.
const GRAM_FACTOR: u32 = 27_942_141;

#[derive(Debug, Clone)]
pub(crate) struct Rewriter {
    ignored: NamespaceSet,
    /// The longest n-gram and the most skips, for each namespace.
    grams: Box<[[u8; 2]; 256]>,
}

impl Rewriter {
    /// `None` if rows stay as they are.
    pub fn new(config: &Config) -> Option<Self> {
        let ignored = match config.keep.is_empty() {
            true => config.ignore,
            false => (0..=u8::MAX).collect::<NamespaceSet>().without(config.keep),
        };
        let mut grams = Box::new([[0; 2]; 256]);
        for (field, counts) in [&config.ngram, &config.skips].into_iter().enumerate() {
            for &PerNamespace { namespace, count } in counts {
                let namespaces = namespace.map_or(0..=255, |one| usize::from(one)..=usize::from(one));
                grams[namespaces].iter_mut().for_each(|gram| gram[field] = count as u8);
            }
        }
        (!ignored.is_empty() || !config.ngram.is_empty()).then_some(Self { ignored, grams })
    }

    pub fn ignored(&self) -> NamespaceSet {
        self.ignored
    }

    /// The event with its rows rewritten into `batch`.
    pub fn rewrite<'a>(&self, event: &Event<'a>, batch: &'a mut Batch) -> Result<Event<'a>, Box<Fault>> {
        batch.clear();
        for row in [event.shared].into_iter().chain(event.actions.iter()).chain(event.slots.rows.iter()) {
            self.rewrite_row(&row, batch)?;
        }
        let (rows, slots) = (batch.rows(), 1 + event.actions.len());
        let mut rewritten = Event { shared: rows.get(0), actions: rows.slice(1..slots), ..*event };
        rewritten.slots.rows = rows.slice(slots..rows.len());
        Ok(rewritten)
    }

    fn rewrite_row(&self, row: &Row, batch: &mut Batch) -> Result<(), Box<Fault>> {
        for span in row.spans.iter().filter(|span| !self.ignored.contains(span.namespace)) {
            batch.extend(row, span.range());
            let [longest, skips] = self.grams[usize::from(span.namespace)].map(usize::from);
            for length in 2..=longest.min(span.range().len()) {
                add_grams(row, span.range(), length, skips, batch)?;
            }
            batch.end_span(span.namespace);
        }
        batch.end_row(row.tag);
        Ok(())
    }
}

/// Adds the n-grams of one length, a pattern of gaps at a time.
fn add_grams(
    row: &Row,
    span: Range<usize>,
    length: usize,
    skips: usize,
    batch: &mut Batch,
) -> Result<(), Box<Fault>> {
    // How far each member is from the first.
    let mut offsets: [usize; MAX_GRAM as usize] = core::array::from_fn(|at| at);
    let offsets = &mut offsets[..length];
    let reach = (length - 1 + skips).min(span.len() - 1);
    loop {
        let starts = span.start..span.end - offsets[length - 1];
        if batch.indices().len() + starts.len() > MAX_TERMS {
            return Err(Fault::TOO_MANY_TERMS.into());
        }
        let first = batch.indices().len();
        batch.extend_values(row.indices[starts.clone()].iter().copied(), starts.clone().map(|_| 1.0));
        for offset in &offsets[1..] {
            for (hash, index) in
                batch.indices_from(first).iter_mut().zip(&row.indices[starts.start + offset..])
            {
                *hash = hash.wrapping_mul(GRAM_FACTOR).wrapping_add(*index);
            }
        }
        for (start, first) in row.names.iter().enumerate().take(starts.end).skip(starts.start) {
            let name = offsets
                .iter()
                .map(|offset| row.names[start + offset].name.as_str())
                .collect::<Vec<_>>()
                .join("^");
            batch.push_name(FeatureName {
                namespace: first.namespace.clone(),
                name,
                ..FeatureName::default()
            });
        }
        let Some(moving) = (1..length).rfind(|&at| offsets[at] + (length - 1 - at) < reach) else {
            return Ok(());
        };
        offsets[moving] += 1;
        (moving + 1..length).for_each(|at| offsets[at] = offsets[at - 1] + 1);
    }
}
