//! Work on logs after the fact: evaluating policies, and reports.

pub mod eval;
pub mod explain;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
mod table;
