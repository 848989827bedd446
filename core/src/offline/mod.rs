//! Work on logs after the fact: joining rewards to decisions, and evaluating policies.

pub mod estimate;
pub mod join;
