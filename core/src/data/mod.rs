//! Datasets, and the sources that are not a learner's own text: libsvm, CSV, MultiSlot, columns and `.lvd`.
//!
//! A [`Reader`] fills a [`Batch`](crate::Batch) from any text format, a [`Dataset`] holds a whole source in
//! memory, and a [`Fit`] makes the events of either what one learner takes. `docs/data.md` has the formats.

mod dataset;

pub use dataset::{Batches, Dataset, Summary};

pub use crate::batch::{DatasetReader, DatasetWriter, Origin, Reading, Shape};
pub use crate::format::fit::Fit;
pub use crate::format::reader::{Format, Reader};
pub use crate::format::table::columns::{ArrayInterface, Column, Element, NumericColumns, NumericFeature};
pub use crate::format::table::csv::{Csv, DecimalMark};
pub use crate::format::table::multislot::{Instance, Merger, Rejection, Schema, Slot, SlotRows, SlotType};
pub use crate::format::table::roles::{Role, Roles};
pub use crate::format::write::TextWriter;
