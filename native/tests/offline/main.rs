//! `leveret join` of rewards, and `leveret eval`.
#![cfg(feature = "cli")]

mod eval;
mod join;
#[path = "../support/mod.rs"]
mod support;

use support::Folder;
