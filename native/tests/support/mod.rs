//! Running the command line in a folder.

use std::path::Path;
use std::process::{Command, Stdio};

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leveret"));
    command.args(arguments.split_whitespace()).current_dir(folder).stdin(Stdio::null());
    command
}

/// Standard output, then standard error.
#[track_caller]
pub fn run(folder: &Path, arguments: &str, succeeds: bool) -> String {
    let output = command(folder, arguments).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.success(), succeeds, "{arguments}: {said}");
    said
}
