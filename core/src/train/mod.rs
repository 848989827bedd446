//! Runs over data: online, in minibatches, by L-BFGS, and averaged across learners.

pub mod average;
pub mod bfgs;
mod dataset;
pub mod dense;
pub mod minibatch;
pub(crate) mod net;
mod stream;
mod tally;
mod training;
mod workspace;

pub use stream::Stream;
pub use tally::Tally;
pub use training::{Observer, Training};
