//! Datasets: libsvm, CSV, Parquet, Arrow, MultiSlot, columns in memory and `.lvd`. `docs/data.md` has the formats.
//!
//! A [`Dataset`] holds a source in memory, and a [`Loader`] fills one from files. A [`DataFile`] is converted or
//! summarised without being held. [`Instances`] merges MultiSlot lines by id, on [`ById`], which groups any records.
//!
//! ```
//! use leveret::data::{Dataset, Format, Role, Roles};
//! use leveret::{Config, Learner};
//!
//! let roles = Roles::default().with(Role::Action, "banner").with(Role::Reward, "click").with(Role::Probability, "p");
//! let log = "device,banner,click,p\nphone,1,0,0.5\nphone,2,1,0.5\ndesktop,1,1,0.5\ndesktop,2,0,0.5\n";
//! let dataset = Dataset::parse(log.as_bytes(), Format::Csv(Box::new(roles.into())), &Config::default())?;
//!
//! let mut learner = Learner::new("--cb_explore 2 --passes 5 --holdout_off")?;
//! learner.learn_dataset(&dataset)?;
//! assert_eq!(learner.predict("| device:phone")?.ranking()[0].action, 1);
//! assert_eq!(learner.predict("| device:desktop")?.ranking()[0].action, 0);
//! # Ok::<(), leveret::Error>(())
//! ```

mod by_id;
mod channels;
mod file;
mod instances;
mod loader;
mod preload;
mod readers;
mod rejects;
mod stream;
mod writer;

pub use by_id::{ById, Place, Record, Records, Spill};
pub use channels::ChannelWriter;
pub use file::{DataFile, FileSummary};
pub use instances::{Dropped, Instances, MergeCounts};
pub use leveret_core::data::{Batches, Dataset, Shape, SourceInfo, Summary};
pub use leveret_core::format::{
    ActionTable, ArrayInterface, Column, Csv, DecimalMark, Element, Format, Instance, Rejection, Role, Roles,
    Schema, Slot, SlotType,
};
#[doc(hidden)]
pub use leveret_core::format::{Merger, SlotRows, TextWriter};
pub use loader::{Loader, load_schema};
pub use preload::Preload;
pub(crate) use readers::{Chunk, for_each_chunk};
pub(crate) use rejects::write_reject;
pub(crate) use stream::DataStream;
#[doc(hidden)]
pub use writer::EventFormat;
pub use writer::save_dataset;

#[cfg(feature = "parquet")]
pub use crate::io::table::Table;
