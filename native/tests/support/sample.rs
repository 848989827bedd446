//! A folder with the sample log.

use crate::support::Folder;

pub const SAMPLE: &str = include_str!("../../../examples/news.vw");

impl Folder {
    /// With the sample log as `log`.
    pub fn new() -> Self {
        let folder = Self::empty();
        folder.write("log", SAMPLE);
        folder
    }

    /// The model that a run saves.
    #[track_caller]
    pub fn model(&self, arguments: &str) -> Vec<u8> {
        self.run(&format!("{arguments} -f result.lvr"));
        self.read("result.lvr")
    }
}
