//! `--minibatch`: a linear model that scores many examples with the same weights, and then takes one step.
//!
//! Events become examples, which a [`Backend`] takes in and learns: [`Cpu`] here, or a device in `leveret-gpu`.
//! A [`Trainer`] works out each step, so that all backends take the same ones, and puts the result back in an
//! ordinary [`Learner`](crate::Learner).

mod backend;
mod cpu;
mod cpu_kernels;
mod example_builder;
mod examples;
mod extent_builder;
mod feed;
mod layout;
mod objective;
mod reader;
mod schedule;
mod table;
mod trainer;

pub use backend::{Backend, Store};
pub use cpu::Cpu;
pub use trainer::{Prepared, Trainer};
#[doc(hidden)]
pub use {
    examples::{Examples, Extent, Target},
    extent_builder::ExtentBuilder,
    feed::{Chunk, Feed, Residency},
    layout::{Crossing, Layout},
    objective::Objective,
    schedule::Step,
    table::{Cell, WeightTable},
};
