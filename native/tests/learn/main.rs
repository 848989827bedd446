//! Learning through the command line and the crate.

mod bandit;
mod files;
mod runs;
mod sdk;
#[path = "../support/mod.rs"]
mod support;

use support::Folder;

const BANDIT: &str = "--cb_explore_adf -q UA";
const SAMPLE: &str = include_str!("../../../examples/news.vw");

impl Folder {
    /// With the sample log as `log`.
    fn new() -> Self {
        let folder = Self::empty();
        folder.write("log", SAMPLE);
        folder
    }

    /// The model that a run saves.
    #[track_caller]
    fn model(&self, arguments: &str) -> Vec<u8> {
        self.run(&format!("{arguments} -f result.lvr"));
        self.read("result.lvr")
    }
}
