//! `leveret join` of rewards, and `leveret eval`.
#![cfg(feature = "cli")]

mod eval;
mod join;
mod replay;
#[path = "../support/mod.rs"]
mod support;

use support::Folder;
