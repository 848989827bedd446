//! Work on logs after the fact: joining rewards to decisions, evaluating policies, and reports.

pub mod eval;
pub(crate) mod join;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
