//! Events in memory: the [`Batch`] that every format fills and every learner reads, and a whole [`Dataset`].

mod batch;
mod dataset;
mod field;
pub(crate) mod hash;
mod parse_stats;
mod ranked;
pub(crate) mod roles;
mod source_info;
mod table_schema;

pub use batch::{Batch, Event, Label, Outcome, Row, Rows};
pub(crate) use batch::{
    BulkLoader, EventHeader, FeatureName, ListedAction, LoggedDecision, Notes, Reading, RowHeader, Slot,
    Span, digest,
};
pub use dataset::{Batches, Dataset, Summary};
pub(crate) use field::{FieldId, FieldKind, MAX_CODE_QUANTITY, code_index};
pub(crate) use hash::FeatureHasher;
pub use parse_stats::ParseStats;
pub use ranked::Ranked;
pub(crate) use ranked::Rankings;
pub(crate) use roles::{Role, Roles};
pub use source_info::{Shape, SourceInfo};
pub(crate) use table_schema::TableSchema;
