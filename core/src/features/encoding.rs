//! How an event's rows become the context and actions that a model scores.

use alloc::boxed::Box;

use super::context::{ContextFinder, ContextParts};
use super::interact::Product;
use super::{CONSTANT_HASH, Decision};
use crate::config::{Config, ModelKind};
use crate::data::{Batch, Event, FeatureName, FieldId, Row};
use crate::util::error::Fault;
use crate::util::limits::MAX_TERMS;
use crate::util::namespace;

/// Tells the field of numbered actions from those of namespaces and their n-grams, whose numbers are lower.
const ACTION_FIELD: u32 = 1 << 16;

/// The rows that a model scores for an event.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ActionEncoding {
    /// The event's own.
    AsGiven,
    /// The event's own, under `--interact`.
    Product(Product),
    /// For each numbered action on offer, a copy of the example that is moved in the table, as in Vowpal Wabbit.
    Copies(Copies),
    /// The example as the context, and for each numbered action on offer one feature whose index is its number.
    OneHot { actions: u32 },
    /// The event's own, except that a context which is repeated in each action becomes the shared row.
    CommonContext(ContextParts),
}

/// The working memory of an [`ActionEncoding`].
#[derive(Debug, Clone, Default)]
pub(crate) struct EncodingBuffers {
    /// The rows of the decision at hand, when they are not the event's own.
    pub rows: Batch,
    context: ContextFinder,
}

/// See [`ActionEncoding::Copies`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Copies {
    actions: u32,
    /// The heads that each action has.
    heads: u32,
    has_constant: bool,
}

impl ActionEncoding {
    pub fn new(config: &Config) -> Self {
        let numbered = config.task().numbered_actions();
        if config.model_kind() == ModelKind::Auto {
            let parts = if config.infers_types() { ContextParts::Fields } else { ContextParts::Namespaces };
            return numbered.map_or(Self::CommonContext(parts), |actions| Self::OneHot { actions });
        }
        if let Some(actions) = numbered.filter(|_| !config.is_legacy()) {
            return Self::Copies(Copies {
                actions,
                heads: config.heads() as u32,
                has_constant: !config.noconstant,
            });
        }
        match &config.interact {
            Some(pair) => Self::Product(Product {
                left: pair.0[0],
                right: pair.0[1],
                mask: u32::MAX.unbounded_shr(32 - config.bits() + config.head_bits()),
            }),
            None => Self::AsGiven,
        }
    }

    /// The indices that a model may have a feature of the event under.
    pub fn indices_of(self, index: u32) -> impl Iterator<Item = u32> {
        let copies = if let Self::Copies(copies) = self { Some(copies) } else { None };
        let actions = copies.map_or(1, |copies| copies.actions);
        (0..actions).map(move |action| copies.map_or(index, |copies| copies.moved(index, action)))
    }

    /// Whether [`Self::encode`] can find a fault.
    pub fn can_fail(&self) -> bool {
        matches!(self, Self::Product(_) | Self::Copies(_))
    }

    /// The event's decision. Rows that are not the event's own are built in `buffers`, with names if it `keeps_names`.
    #[inline]
    pub fn encode<'a>(
        &self,
        event: &Event<'a>,
        keeps_names: bool,
        buffers: &'a mut EncodingBuffers,
    ) -> Result<Decision<'a>, Box<Fault>> {
        let EncodingBuffers { rows, context } = buffers;
        match *self {
            Self::Product(product) if cfg!(feature = "linear") => product.apply(&Decision::of(event), rows),
            Self::Copies(copies) if cfg!(feature = "linear") => copies.encode(event, keeps_names, rows),
            Self::OneHot { actions } => Ok(one_hot(event, actions, rows)),
            Self::CommonContext(parts) => Ok(context.find(parts, event, rows)),
            _ => Ok(Decision::of(event)),
        }
    }
}

impl Copies {
    /// A feature's index in an action's copy. Its low bits make way for the action and its heads.
    #[inline(always)]
    fn moved(self, index: u32, action: u32) -> u32 {
        let block = (u64::from(self.actions) * u64::from(self.heads) + 1).next_power_of_two();
        let shift = self.heads.next_power_of_two().ilog2();
        (index << shift & !(block - 1) as u32).wrapping_add(action.wrapping_mul(self.heads))
    }

    /// The rows hold their bias and their final hashes, so they take a `FeatureConfig` with no constant and no shift.
    fn encode<'a>(
        self,
        event: &Event,
        keeps_names: bool,
        rows: &'a mut Batch,
    ) -> Result<Decision<'a>, Box<Fault>> {
        const LIMIT: usize = 4 * MAX_TERMS;
        let example = &event.actions.get(0);
        if (example.len() + 1).saturating_mul(self.actions as usize) > LIMIT {
            return Err(Fault::TooLarge { what: "the number of features times actions", limit: LIMIT }.into());
        }
        let has_names = keeps_names && example.names.len() == example.len();
        rows.clear();
        for action in event.offered(self.actions) {
            let moved = |index: u32| self.moved(index, action);
            let first = rows.indices().len();
            rows.extend(example, 0..example.len());
            for index in rows.indices_from(first) {
                *index = moved(*index);
            }
            for span in example.spans {
                rows.end_span_at(span.namespace, span.end);
            }
            if self.has_constant {
                rows.push(moved(CONSTANT_HASH), 1.0);
                if has_names {
                    rows.push_name(FeatureName::new(b"", b"Constant", b""));
                }
                rows.end_span(namespace::CONSTANT);
            }
            rows.end_row(example.tag);
        }
        Ok(Decision { shared: Row::default(), actions: rows.rows() })
    }
}

fn one_hot<'a>(event: &Event<'a>, actions: u32, rows: &'a mut Batch) -> Decision<'a> {
    rows.clear();
    for action in event.offered(actions) {
        rows.push(action, 1.0);
        rows.push_field(FieldId::unnamed_category(ACTION_FIELD));
        rows.end_span(namespace::DEFAULT);
        rows.end_row(&[]);
    }
    Decision { shared: event.actions.get(0), actions: rows.rows() }
}
