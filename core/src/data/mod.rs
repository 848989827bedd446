//! Events in memory: the [`Batch`] that every format fills and every learner reads, and a whole [`Dataset`].

mod batch;
mod dataset;
mod field;
pub(crate) mod hash;
mod parse_stats;
mod source_info;

pub use batch::{Batch, Event, Label, Outcome, Row, Rows};
pub(crate) use batch::{BulkLoader, EventHeader, FeatureName, RowHeader, Slot, Span};
pub use dataset::{Batches, Dataset, Summary};
pub(crate) use field::{FieldId, FieldKind};
pub(crate) use hash::FeatureHasher;
pub use parse_stats::ParseStats;
pub use source_info::{Shape, SourceInfo};
