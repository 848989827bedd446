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

pub use leveret_core::data::*;

pub use crate::files::by_id::{ById, Place, Record, Records, Spill};
pub use crate::files::data::{
    DataStream, DataWriter, Instances, Loader, MergeCounts, Preload, load_schema, save_dataset,
};
