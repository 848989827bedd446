//! Text, JSON, typed values, tables and `.lvd` files, to and from a [`Batch`](crate::data::Batch).

mod cursor;
mod dataset;
mod infer;
mod label_adapter;
mod label_builder;
mod lvd;
mod object;
mod parser;
pub(crate) mod reader;
mod row_cache;
pub(crate) mod table;
mod text;
pub(crate) mod unjoined;
mod word;
mod write;

use alloc::boxed::Box;

pub(crate) use infer::{is_ambiguous_date, is_id_name, is_sure_timestamp, plainest};
#[doc(hidden)]
pub use label_adapter::LabelAdapter;
pub(crate) use label_builder::check_choice;
pub use lvd::{DatasetReader, DatasetWriter, Origin};
pub(crate) use object::EntryParser;
#[doc(hidden)]
pub use object::PaddedText;
pub use object::Tape;
pub(crate) use object::{hex_digit, name_action, name_hash, push_json_number, push_string};
pub use parser::Parser;
pub use reader::{Format, TextReader};
pub use table::actions::ActionTable;
pub use table::columns::{ArrayInterface, Column, Element, NumericColumns, NumericFeature};
#[doc(hidden)]
pub use table::columns::{Cell, Cells, ColumnReader, Heading, RowRange, Unreadable};
#[doc(hidden)]
pub use table::csv::count_table_lines;
pub(crate) use table::csv::implied_decimal_mark;
pub use table::csv::{Csv, DecimalMark};
pub use table::multislot::{Instance, Merger, Rejection, Schema, Slot, SlotRows, SlotType};
pub use write::TextWriter;

pub use crate::data::roles::{Role, Roles};

use crate::util::error::Fault;
use crate::util::limits::MAX_EVENT_BYTES;
use cursor::Cursor;

/// Checks the length of the text of one event.
pub(crate) fn check_event_size(bytes: usize) -> Result<(), Box<Fault>> {
    if bytes > MAX_EVENT_BYTES {
        return Err(Fault::TooLarge { what: "the event's size in bytes", limit: MAX_EVENT_BYTES }.into());
    }
    Ok(())
}

/// The largest float whose square is finite. The update squares every value.
pub(crate) const LARGEST_VALUE: f32 = 1.844_674_3e19;

/// Whether a learner can take `value`: it is not NaN, and its square is finite.
#[inline(always)]
pub(crate) fn is_usable(value: f32) -> bool {
    value.abs() <= LARGEST_VALUE
}
