//! Long calls that Ctrl-C can stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

/// How often Python's signal handlers get their turn.
const PERIOD: Duration = Duration::from_millis(20);
/// That of a process's first thread, which the engine's recursion is known to fit in.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of its own, without the GIL. If a signal's handler raises an exception, that sets the flag
/// that `work` is given, and is the result once `work` has returned.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    let is_stopped = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (running, has_ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _running = running;
                work(is_stopped)
            })?;
            let mut signal = Ok(());
            while signal.is_ok() && has_ended.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                signal = Python::attach(|py| py.check_signals());
            }
            is_stopped.store(signal.is_err(), Relaxed);
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            signal.map(|()| result)
        })
    })
}
