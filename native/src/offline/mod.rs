//! Work on logs after the fact.

pub mod eval;
pub(crate) mod join;
#[cfg(feature = "page")]
pub mod page;
