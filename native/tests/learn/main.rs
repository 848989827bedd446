//! Learning through the command line and the crate.

mod bandit;
#[path = "../../../core/tests/engine/counting.rs"]
mod counting;
mod files;
mod fit;
mod minibatch;
mod product;
mod runs;
#[path = "../support/sample.rs"]
mod sample;
mod sdk;
#[path = "../support/mod.rs"]
mod support;

use sample::SAMPLE;
use support::Folder;

const BANDIT: &str = "--cb_explore_adf -q UA";
