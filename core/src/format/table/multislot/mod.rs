//! PaddlePaddle's MultiSlot: `[1 id] [1 content]`, then `count value...` for each slot of a schema.
//!
//! Lines become compact records, which can be merged by id before they become rows.

mod merge;
mod record;
mod rows;
mod schema;
mod text;

pub use merge::{Merger, Rejection};
pub use record::Instance;
pub use rows::SlotRows;
pub use schema::{Schema, Slot, SlotType};
