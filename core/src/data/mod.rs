//! Events in memory: the [`Batch`] that every format fills and every learner reads, and a whole [`Dataset`].

mod batch;
mod dataset;
pub(crate) mod hash;
mod parse_stats;
mod source_info;

pub use batch::{Batch, Event, Label, Outcome, Row, Rows};
pub(crate) use batch::{BulkLoader, EventHeader, FeatureName, RowHeader, Slot, Span};
pub use dataset::{Batches, Dataset, Summary};
pub(crate) use hash::FeatureHasher;
pub use parse_stats::ParseStats;
pub use source_info::{Shape, SourceInfo};

impl<'a> Rows<'a> {
    #[deprecated(note = "use row_headers")]
    #[inline]
    pub(crate) fn grades(&self) -> &'a [RowHeader] {
        self.row_headers()
    }
}

impl Dataset {
    #[doc(hidden)]
    #[deprecated(note = "use source_info")]
    pub fn reading(&self) -> SourceInfo {
        self.source_info()
    }

    #[doc(hidden)]
    #[deprecated(note = "use parse_stats")]
    pub fn input(&self) -> &ParseStats {
        self.parse_stats()
    }
}
