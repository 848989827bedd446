//! Work on logs after the fact: evaluating policies, and reports.

pub mod eval;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
