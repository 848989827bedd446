//! A pipe or a terminal, on which a read can be called off.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Reads `file`, or standard input. Once `stop` is set, a read that would wait fails instead.
#[cfg(unix)]
pub(crate) fn stream(file: Option<File>, stop: Option<&Arc<AtomicBool>>) -> io::Result<Box<dyn Read + Send>> {
    use std::os::fd::AsFd;
    use std::sync::atomic::Ordering::Relaxed;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    struct Stoppable(File, Arc<AtomicBool>);

    impl Read for Stoppable {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
            while !self.1.load(Relaxed) {
                match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&PATIENCE)) {
                    Ok(0) | Err(rustix::io::Errno::INTR) => {}
                    _ => return self.0.read(buffer),
                }
            }
            Err(io::Error::other("the run was stopped"))
        }
    }

    let Some(stop) = stop else { return Ok(plain(file)) };
    // `Stdin` has a buffer, whose bytes `poll` would not see.
    let file = file.map_or_else(|| io::stdin().as_fd().try_clone_to_owned().map(File::from), Ok)?;
    Ok(Box::new(Stoppable(file, Arc::clone(stop))))
}

/// Here Ctrl-C itself ends a read of the console, and ends the writer of a pipe.
#[cfg(not(unix))]
pub(crate) fn stream(file: Option<File>, _: Option<&Arc<AtomicBool>>) -> io::Result<Box<dyn Read + Send>> {
    Ok(plain(file))
}

fn plain(file: Option<File>) -> Box<dyn Read + Send> {
    match file {
        Some(file) => Box::new(file),
        None => Box::new(io::stdin()),
    }
}
