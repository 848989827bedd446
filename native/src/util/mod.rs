//! Locks and memory advice.

pub(crate) mod huge_pages;
pub(crate) mod sync;
