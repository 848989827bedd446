//! Datasets: libsvm, CSV, MultiSlot, columns in memory and `.lvd`. `docs/data.md` has the formats.
//!
//! A [`Dataset`] holds a source in memory; a [`Loader`] fills one from files, and a [`DataStream`] reads a file of any
//! size. [`Instances`] merges MultiSlot lines by id, on [`ById`], which does so for any records.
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

pub(crate) mod by_id;
mod instances;
mod loader;
mod readers;
mod stream;
mod writer;

pub use instances::{Instances, MergeCounts};
pub use leveret_core::data::{Batches, Dataset, Shape, SourceInfo, Summary};
pub use leveret_core::format::{
    ArrayInterface, Column, Csv, DatasetReader, DatasetWriter, DecimalMark, Element, Format, Instance,
    LabelAdapter, Merger, NumericColumns, NumericFeature, Origin, Reader, Rejection, Role, Roles, Schema,
    Slot, SlotRows, SlotType, TextWriter,
};
pub use loader::{Loader, Preload, load_schema};
pub(crate) use readers::{Chunk, read_all};
pub use stream::DataStream;
pub use writer::{DataWriter, save_dataset};

pub use by_id::{ById, Place, Record, Records, Spill};
