//! Work on logs after the fact: joining rewards to decisions, and evaluating policies.

pub mod estimate;
pub mod join;

// These follow fields through every layer up to this one.
#[cfg(test)]
mod field_tests;
