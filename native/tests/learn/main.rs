//! Learning through the command line and the crate.

mod bandit;
mod files;
mod runs;
mod sdk;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

const BANDIT: &str = "--cb_explore_adf -q UA";
const SAMPLE: &str = include_str!("../../../examples/news.vw");

/// A folder to run commands in, with the sample log as `log`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("log", SAMPLE);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        support::command(self.0.path(), arguments)
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        support::run(self.0.path(), arguments, true)
    }

    #[track_caller]
    fn fail(&self, arguments: &str) -> String {
        support::run(self.0.path(), arguments, false)
    }

    /// The model that a run saves.
    #[track_caller]
    fn model(&self, arguments: &str) -> Vec<u8> {
        self.run(&format!("{arguments} -f result.lvr"));
        self.read("result.lvr")
    }
}
