//! `leveret join` of rewards, `leveret eval`, `leveret explain`, and the default policy on other policies' logs.
#![cfg(feature = "cli")]

mod eval;
mod join;
mod questions;
mod replay;
#[path = "../support/mod.rs"]
mod support;
mod training;

use support::Folder;
