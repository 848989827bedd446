//! From a row's features to the terms of a linear model: n-grams, products and crosses.

mod crosses;
mod encoding;
mod interact;
mod rewrite;
mod terms;

pub(crate) use crosses::{Crosses, Patterns, count_cross};
pub(crate) use encoding::ActionEncoding;
pub(crate) use rewrite::Rewriter;
pub(crate) use terms::{Piece, Runs, Terms, for_each_piece};

use crate::config::Config;
use crate::data::{Batch, Event, Row, Rows};
use crate::util::namespace::NamespaceSet;

/// The hash of the bias feature.
pub(crate) const CONSTANT_HASH: u32 = 11_650_396;

/// What a learner makes of any row.
#[derive(Debug, Clone)]
pub(crate) struct FeatureConfig {
    /// Hashes are shifted by this, to leave room for interleaved models.
    pub shift: u32,
    pub constant: bool,
    pub ignore_linear: NamespaceSet,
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

/// Actions in one context.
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
    #[inline]
    pub fn of(event: &Event<'a>) -> Self {
        Self { shared: event.shared, actions: event.actions }
    }

    /// The decision whose context is the first of `rows`, and whose actions are the others.
    #[inline]
    pub fn of_rows(batch: &'a Batch) -> Self {
        let rows = batch.rows();
        Self { shared: rows.get(0), actions: rows.slice(1..rows.len()) }
    }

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
