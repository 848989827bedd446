//! Events in memory: the [`Batch`] that every format fills and every learner reads, and a whole [`Dataset`].

pub(crate) mod batch;
mod dataset;
mod parse_stats;
mod source_info;

pub use batch::{Batch, Event, Label, Outcome, Row, Rows};
pub(crate) use batch::{FeatureName, Grade, Header, Slot, Span};
pub use dataset::{Batches, Dataset, Summary};
pub use parse_stats::ParseStats;
pub use source_info::{Shape, SourceInfo};
