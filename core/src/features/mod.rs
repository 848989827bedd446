//! From a row's features to the terms of a linear model: n-grams, products and crosses.

mod combinations;
mod context;
mod crosses;
mod encoding;
mod interact;
mod patterns;
mod rewrite;
mod terms;

pub(crate) use combinations::{Combination, Combinations};
pub(crate) use crosses::{Crosses, count_cross};
pub(crate) use encoding::{ActionEncoding, EncodingBuffers};
pub(crate) use patterns::Patterns;
pub(crate) use rewrite::{RewriteBuffers, Rewriter};
pub(crate) use terms::Terms;

use core::ops::Range;

use crate::config::Config;
use crate::data::{Batch, Event, Row, Rows};
use crate::kernel::Sparse;
use crate::util::namespace::{self, NamespaceSet};

/// The hash of the bias feature.
pub(crate) const CONSTANT_HASH: u32 = 11_650_396;

/// The options that say how a row's features become terms.
#[derive(Debug, Clone)]
pub(crate) struct FeatureConfig {
    /// Hashes are shifted left by this, to leave room for the interleaved heads.
    pub shift: u32,
    /// Whether each example gets the bias feature.
    pub constant: bool,
    /// The namespaces whose features count only in crosses.
    pub ignore_linear: NamespaceSet,
    /// Whether a namespace that is crossed with itself yields each combination in every order.
    pub permutations: bool,
}

impl FeatureConfig {
    pub fn new(config: &Config) -> Self {
        // Copies for numbered actions have their bias and their final hashes already.
        let has_final_rows = matches!(ActionEncoding::new(config), ActionEncoding::Copies(_));
        Self {
            shift: if has_final_rows { 0 } else { config.head_bits() },
            constant: !has_final_rows && !config.noconstant,
            ignore_linear: config.ignore_linear,
            permutations: config.permutations,
        }
    }
}

/// One action in its context, or a plain example with nothing shared.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Example<'a> {
    pub own: Row<'a>,
    pub shared: Row<'a>,
}

impl<'a> Example<'a> {
    /// An example of one row, with nothing shared.
    #[inline(always)]
    pub fn alone(own: Row<'a>) -> Self {
        Self { own, shared: Row::default() }
    }

    /// Visits the features in Vowpal Wabbit's order: the action's namespaces, the bias if there is a `constant`, and
    /// then the context's. A namespace that both have is one, with the action's features first.
    pub fn for_each_segment(&self, constant: bool, visit: &mut dyn FnMut(u8, Segment)) {
        let Self { own, shared } = self;
        for span in own.spans {
            visit(span.namespace, Segment::Features { row: own, range: span.range() });
            if shared.namespaces.contains(span.namespace) {
                visit(span.namespace, Segment::Features { row: shared, range: shared.find(span.namespace) });
            }
        }
        if constant {
            visit(namespace::CONSTANT, Segment::Constant);
        }
        for span in shared.spans.iter().filter(|span| !own.namespaces.contains(span.namespace)) {
            visit(span.namespace, Segment::Features { row: shared, range: span.range() });
        }
    }
}

/// Consecutive features of an example that are in one namespace.
pub(crate) enum Segment<'a> {
    Features {
        row: &'a Row<'a>,
        range: Range<usize>,
    },
    /// The bias feature.
    Constant,
}

/// A row's features, as the kernels take them.
#[inline(always)]
pub(crate) fn sparse<'a>(row: &Row<'a>) -> Sparse<'a> {
    Sparse { hashes: row.indices, values: row.values }
}

/// A context, and the actions that are on offer in it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Decision<'a> {
    pub shared: Row<'a>,
    pub actions: Rows<'a>,
}

impl<'a> Event<'a> {
    /// The tag of the event's first line, which is printed beside its prediction.
    pub fn tag(&self) -> &'a [u8] {
        Decision::of(self).first_tag()
    }
}

impl<'a> Decision<'a> {
    /// The event's own rows.
    #[inline]
    pub fn of(event: &Event<'a>) -> Self {
        Self { shared: event.shared, actions: event.actions }
    }

    /// The decision whose context is the batch's first row, and whose actions are the others.
    #[inline]
    pub fn of_rows(batch: &'a Batch) -> Self {
        let rows = batch.rows();
        Self { shared: rows.get(0), actions: rows.slice(1..rows.len()) }
    }

    /// One of the actions, with the context.
    #[inline]
    pub fn example(&self, action: usize) -> Example<'a> {
        Example { own: self.actions.get(action), shared: self.shared }
    }

    /// The tag of the first line: the shared one, if there is one.
    pub fn first_tag(&self) -> &'a [u8] {
        match self.actions.iter().next() {
            Some(first) if self.shared.tag.is_empty() && self.shared.is_empty() => first.tag,
            _ => self.shared.tag,
        }
    }
}
