//! Loading that goes on in the background.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{io, panic, thread};

use crate::Error;

/// Work that goes on in the background. Dropping it calls the work off.
#[derive(Debug)]
pub struct Preload<T> {
    /// If the thread could not be started, [`Self::wait`] says so.
    thread: io::Result<thread::JoinHandle<Result<T, Error>>>,
    _cancel: CancelOnDrop,
}

/// Sets a flag when it is dropped.
#[derive(Debug)]
struct CancelOnDrop(Arc<AtomicBool>);

impl<T: Send + 'static> Preload<T> {
    /// Starts `work`, which is to end early if the flag that it is given is set.
    pub(super) fn start(work: impl FnOnce(&AtomicBool) -> Result<T, Error> + Send + 'static) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let cancel = CancelOnDrop(Arc::clone(&is_cancelled));
        let thread = thread::Builder::new().name("reader".into()).spawn(move || work(&is_cancelled));
        Self { thread, _cancel: cancel }
    }

    /// Whether [`Self::wait`] would return at once.
    pub fn is_done(&self) -> bool {
        match &self.thread {
            Ok(thread) => thread.is_finished(),
            Err(_) => true,
        }
    }

    /// Waits for the result.
    pub fn wait(self) -> Result<T, Error> {
        let thread = self.thread.map_err(Error::io(Path::new("a reader's thread")))?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
