//! `--redefine`, `--ignore`, `--keep`, `--ngram` and `--skips`, which change each row before it is learned.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::config::{Config, PerNamespace};
use crate::data::{Batch, Event, FeatureName, FieldId, Row};
use crate::util::error::Fault;
use crate::util::limits::{MAX_GRAM, MAX_TERMS};
use crate::util::namespace::NamespaceSet;

/// An n-gram's hash is the hash of all but its last feature times this, plus the last one's.
const GRAM_FACTOR: u32 = 27_942_141;

/// Moves and drops the namespaces of rows, and adds n-grams to them.
#[derive(Debug, Clone)]
pub(crate) struct Rewriter {
    /// Where each namespace moves to, if any does. What follows is about the namespaces after that.
    targets: Option<Box<[u8; 256]>>,
    ignored: NamespaceSet,
    /// The n-grams of each namespace.
    grams: Box<[GramLimits; 256]>,
    /// Whether the n-grams are given fields.
    keeps_fields: bool,
}

/// The working memory of a [`Rewriter`].
#[derive(Debug, Clone, Default)]
pub(crate) struct RewriteBuffers {
    /// The row at hand, once its namespaces have moved.
    moved: Batch,
    rows: Batch,
}

/// Which n-grams a namespace gets.
#[derive(Debug, Clone, Copy, Default)]
struct GramLimits {
    /// The most features in an n-gram.
    length: u8,
    /// The most features that an n-gram may leave out between its first and its last.
    skips: u8,
}

impl Rewriter {
    /// The rewriter that `config` asks for, or `None` if rows stay as they are.
    pub fn new(config: &Config) -> Option<Self> {
        let ignored = if config.keep.is_empty() {
            config.ignore
        } else {
            (0..=u8::MAX).collect::<NamespaceSet>().difference(config.keep)
        };
        let grams = Box::new(core::array::from_fn(|namespace| GramLimits {
            length: count_for(&config.ngram, namespace as u8),
            skips: count_for(&config.skips, namespace as u8),
        }));
        let keeps_fields = config.needs_fields();
        let targets = (!config.redefine.is_empty())
            .then(|| Box::new(core::array::from_fn(|namespace| config.redefined(namespace as u8))));
        let changes_rows = targets.is_some() || !ignored.is_empty() || !config.ngram.is_empty();
        changes_rows.then_some(Self { targets, ignored, grams, keeps_fields })
    }

    /// The namespaces of the input that are dropped.
    pub fn ignored(&self) -> NamespaceSet {
        let is_ignored = |namespace: &u8| {
            self.ignored.contains(
                self.targets.as_ref().map_or(*namespace, |targets| targets[usize::from(*namespace)]),
            )
        };
        (0..=u8::MAX).filter(is_ignored).collect()
    }

    /// The event with its rows rewritten.
    pub fn rewrite<'a>(
        &self,
        event: &Event<'a>,
        buffers: &'a mut RewriteBuffers,
    ) -> Result<Event<'a>, Box<Fault>> {
        let RewriteBuffers { moved, rows: batch } = buffers;
        batch.clear();
        for row in event.context_and_actions().chain(event.slots.rows.iter()) {
            let row = self.targets.as_ref().map_or(row, |targets| move_namespaces(&row, targets, moved));
            self.rewrite_row(&row, batch)?;
        }
        let rows = batch.rows();
        let first_slot = 1 + event.actions.len();
        let mut rewritten = Event { shared: rows.get(0), actions: rows.slice(1..first_slot), ..*event };
        rewritten.slots.rows = rows.slice(first_slot..rows.len());
        Ok(rewritten)
    }

    fn rewrite_row(&self, row: &Row, batch: &mut Batch) -> Result<(), Box<Fault>> {
        for span in row.spans.iter().filter(|span| !self.ignored.contains(span.namespace)) {
            batch.extend(row, span.range());
            let limits = self.grams[usize::from(span.namespace)];
            let mut words = *row;
            let mut range = span.range();
            let nonzero;
            if self.keeps_fields && limits.length > 1 {
                nonzero = without_bare_values(row, range);
                words = nonzero.rows().get(0);
                range = 0..words.len();
            }
            for length in 2..=usize::from(limits.length).min(range.len()) {
                let first = batch.indices().len();
                add_grams(&words, range.clone(), length, limits.skips.into(), batch)?;
                if self.keeps_fields {
                    batch.set_fields_from(first, gram_field(span.namespace, length));
                }
            }
            batch.end_span(span.namespace);
        }
        batch.end_row(row.tag);
        Ok(())
    }
}

/// A copy of `row` in `batch`, with each namespace moved to its target.
fn move_namespaces<'a>(row: &Row, targets: &[u8; 256], batch: &'a mut Batch) -> Row<'a> {
    batch.clear();
    for span in row.spans {
        batch.extend(row, span.range());
        batch.end_span(targets[usize::from(span.namespace)]);
    }
    batch.end_row(row.tag);
    batch.rows().get(0)
}

/// One row with some of a row's features, less the [bare values](crate::data::FieldKind::Category) among them.
fn without_bare_values(row: &Row, features: Range<usize>) -> Batch {
    let mut nonzero = Batch::default();
    for at in features.filter(|at| row.values[*at] != 0.0) {
        nonzero.extend(row, at..at + 1);
    }
    nonzero.end_span(0);
    nonzero.end_row(&[]);
    nonzero
}

/// The last of a flag's counts that applies to a namespace, or 0.
fn count_for(counts: &[PerNamespace], namespace: u8) -> u8 {
    let last = counts.iter().rfind(|given| given.namespace.is_none_or(|named| named == namespace));
    last.map_or(0, |given| given.count as u8)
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
    let max_offset = (length - 1 + skips).min(span.len() - 1);
    loop {
        let starts = span.start..span.end - offsets[length - 1];
        if batch.indices().len() + starts.len() > MAX_TERMS {
            return Err(Fault::TOO_MANY_TERMS.into());
        }
        let first = batch.indices().len();
        batch.extend_values(row.indices[starts.clone()].iter().copied(), starts.clone().map(|_| 1.0));
        for offset in &offsets[1..] {
            let members = &row.indices[starts.start + offset..];
            for (hash, index) in batch.indices_from(first).iter_mut().zip(members) {
                *hash = hash.wrapping_mul(GRAM_FACTOR).wrapping_add(*index);
            }
        }
        // A row has no names unless its parser keeps them.
        for start in starts.start..starts.end.min(row.names.len()) {
            batch.push_name(gram_name(&row.names[start..], offsets));
        }
        let Some(advanced) = (1..length).rfind(|&at| offsets[at] + (length - 1 - at) < max_offset) else {
            return Ok(());
        };
        offsets[advanced] += 1;
        for at in advanced + 1..length {
            offsets[at] = offsets[at - 1] + 1;
        }
    }
}

/// The field of a namespace's n-grams of one length.
fn gram_field(namespace: u8, length: usize) -> FieldId {
    FieldId::unnamed_category((length as u32) << 8 | u32::from(namespace))
}

/// The name of the n-gram whose members are at these `offsets` in `names`.
fn gram_name(names: &[FeatureName], offsets: &[usize]) -> FeatureName {
    let members: Vec<&str> = offsets.iter().map(|&offset| names[offset].name.as_str()).collect();
    FeatureName { namespace: names[0].namespace.clone(), name: members.join("^"), ..FeatureName::default() }
}
