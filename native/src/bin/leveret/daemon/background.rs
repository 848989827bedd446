//! Going into the background, by running the same command again with `--foreground`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, process};

use anyhow::{Result, anyhow, bail};

/// Starts the daemon, and returns once it listens.
pub fn start() -> Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("--foreground").args(env::args_os().skip(1)).stdin(Stdio::null()).stdout(Stdio::piped());
    // In a group of its own, it gets neither the terminal's Ctrl-C nor its hang-up.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut daemon = command.spawn().map_err(|error| anyhow!("the daemon could not be started: {error}"))?;

    for line in daemon.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines()) {
        let line = line?;
        _ = crate::terminal::print(format!("{line}\n"));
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
