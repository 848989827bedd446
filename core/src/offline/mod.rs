//! Work on logs after the fact: joining rewards to decisions, explaining models, and evaluating policies.

mod fields;

pub mod explain;

pub mod estimate;
pub mod join;

// These follow fields through every layer up to this one.
#[cfg(test)]
mod field_tests;
