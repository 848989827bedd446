//! The engine of Leveret: contextual bandits and online learning, with no I/O, clock, threads or globals.
//!
//! Most programs want the `leveret` crate, which adds those. This one needs only an allocator. Start at
//! [`Learner`].

#![cfg_attr(not(test), no_std)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// The layers, of which each imports only those before it.
mod util;

mod kernel;

mod config;

pub mod data;

pub mod format;

mod features;

mod model;

mod explore;

mod learner;

mod persist;

pub mod parallel;

mod train;

mod bandit;

mod offline;

pub use fearless_simd::Level;

pub use bandit::*;
pub use config::{CbType, ClassNames, Config, HashMode, Link, LossFunction, Namespaces, PerNamespace};
pub use data::{Batch, Event, Label, Outcome, ParseStats, Row, Rows};
pub use explore::Ranked;
pub use format::{Parser, Tape};
pub use learner::top as ranking;
pub use learner::{
    Actions, FieldImportance, Learner, PredictState, Prediction, Report, Scratch, Totals, Warning,
};
pub use model::{Contribution, RewardEstimate};
pub use offline::{estimate, explain};
pub use persist::ModelFormat;
pub use train::*;
#[cfg(feature = "std")]
pub use util::error::IoError;
pub use util::error::{ConfigError, Error, Fault, FileError, GpuError};
pub use util::limits;

// What only the sibling crates need.
#[doc(hidden)]
pub use {
    config::{OptionInfo, Use, ValueKind},
    learner::{Choice, Input, PredictionColumns, PredictionForm, PredictionRow, Sketch, Workspace},
    model::Audit,
    offline::join,
    util::{bytes::Sink, namespace::NamespaceSet},
};

/// A dense feed-forward net, and its training. `docs/net.md` is the manual.
pub mod net {
    pub use crate::model::net::*;
    pub use crate::train::net::*;
}
