//! Runs over data: online, in minibatches, by L-BFGS, and averaged across learners.
//!
//! A run is the one pass loop, [`fit`]. It takes events from a [`BatchSource`], has a [`TrainingMethod`] learn them,
//! keeps its state in a [`Training`], and tells a [`Callback`], which can stop it.

mod callback;
mod source;
mod tally;
mod training;

mod pass_loop;

mod online;
mod stream;
mod workspace;

#[doc(hidden)]
pub mod average;
pub mod bfgs;
pub mod dense;
pub mod minibatch;
pub(crate) mod net;

pub use callback::{Callback, EventInfo, PassInfo, PredictionFormats, PredictionText, ProgressInfo};
#[doc(hidden)]
pub use online::Selection;
#[doc(hidden)]
pub use pass_loop::{TrainingMethod, fit};
pub use source::{BatchSource, DatasetSource, Fetched, Position, SingleBatch, TextSource};
pub use stream::Stream;
#[doc(hidden)]
pub use tally::{Split, Tally};
#[doc(hidden)]
pub use training::PassVerdict;
pub use training::Training;
