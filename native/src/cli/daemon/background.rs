//! Going into the background, by running the same command again with `--foreground`.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::process::{self, Command, Stdio};

use anyhow::{Result, anyhow, bail};

/// How this process was started.
pub struct Relaunch {
    /// The program, with any words that make it Leveret's command.
    pub launcher: Vec<OsString>,
    pub words: Vec<OsString>,
}

/// Starts the daemon, and returns once it listens.
pub fn start(Relaunch { launcher, words }: &Relaunch) -> Result<()> {
    let mut command = Command::new(&launcher[0]);
    command.args(&launcher[1..]).arg("--foreground").args(words).stdin(Stdio::null()).stdout(Stdio::piped());
    // In a group of its own, it gets neither the terminal's Ctrl-C nor its hang-up.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut daemon = command.spawn().map_err(|error| anyhow!("the daemon could not be started: {error}"))?;

    for line in daemon.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines()) {
        let line = line?;
        _ = crate::cli::terminal::print(format!("{line}\n"));
        if line.starts_with(super::LISTENING) {
            return Ok(());
        }
    }
    let status = daemon.wait()?;
    match status.code() {
        // It has said why.
        Some(code @ 1..) => process::exit(code),
        _ => bail!("the daemon ended before it listened, with {status}"),
    }
}
