//! Running the command line in a folder.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leveret"));
    command.args(arguments.split_whitespace()).current_dir(folder).stdin(Stdio::null());
    command
}

/// Runs the command, checks whether it `succeeds`, and returns its standard output and then its standard error.
#[track_caller]
pub fn run(folder: &Path, arguments: &str, succeeds: bool) -> String {
    let output = command(folder, arguments).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.success(), succeeds, "{arguments}: {said}");
    said
}

/// A folder to run commands in.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        command(self.0.path(), arguments)
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        run(self.0.path(), arguments, true)
    }

    #[track_caller]
    pub fn fail(&self, arguments: &str) -> String {
        run(self.0.path(), arguments, false)
    }
}
