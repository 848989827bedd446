//! The engine of Leveret: contextual bandits and online learning, with no I/O, clock, threads or globals.
//!
//! Most programs want the `leveret` crate, which adds those. This one needs only an allocator. Start at
//! [`Learner`].

#![cfg_attr(not(test), no_std)]
// The npm package is built for size, all but its few hottest functions.
#![cfg_attr(small_wasm, feature(optimize_attribute))]

extern crate alloc;

mod auto;
pub mod average;
mod bandit;
mod batch;
pub mod bfgs;
mod bytes;
mod compact;
mod config;
mod container;
pub mod data;
pub mod dense;
mod error;
pub mod estimate;
mod features;
mod format;
pub mod join;
mod kernel;
mod learner;
pub mod limits;
mod linear;
mod live;
mod math;
pub mod minibatch;
mod model;
#[cfg(feature = "net")]
pub mod net;
mod number;
mod order;
pub mod parallel;
mod random;
pub mod ranking;

pub use fearless_simd::Level;

pub use bandit::Ranked;
pub use batch::{Batch, Event, Label, NamespaceSet, Outcome, Row, Rows};
pub use config::{
    CbType, Config, HashMode, Link, LossFunction, Namespaces, OptionInfo, PerNamespace, ValueKind,
};
pub use error::{ConfigError, Error, Fault, FileError};
pub use format::{Parsed, Parser, Tape};
pub use learner::{
    Actions, Input, Learner, Observer, PredictState, Prediction, Report, Scratch, Stream, Tally, Totals,
    Training, Warning, Workspace,
};
pub use linear::{Audit, Contribution};
pub use live::{Counts, DecisionId, Ledger, Receipt, Record, Settled, Waiting};
pub use model::{ModelFormat, Sink, Sketch};
