//! A thread that does what `choose` must not wait for. It starts when it is first needed.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, Thread};
use std::time::Duration;

/// The pause between two rounds, in which work gathers.
const PAUSE: Duration = Duration::from_millis(2);
/// How long a worker sleeps before it has a round without being woken.
const IDLE_TIME: Duration = Duration::from_secs(1);

/// What has a [`Worker`], which ends when this is dropped.
pub(super) trait Task: Send + Sync + 'static {
    fn worker(&self) -> &Worker;

    /// Does what is due. `is_idle` says that nobody has asked for a while.
    fn round(&self, is_idle: bool);
}

#[derive(Default)]
pub(super) struct Worker {
    /// It is `None` if the system has refused a thread.
    thread: OnceLock<Option<Thread>>,
    is_woken: AtomicBool,
}

/// Asks for a round. Without a thread, the work is left to the calls that may wait.
pub(super) fn wake<T: Task>(task: &Arc<T>) {
    let worker = task.worker();
    if worker.is_woken.load(SeqCst) || worker.is_woken.swap(true, SeqCst) {
        return;
    }
    let start = || {
        let task = Arc::downgrade(task);
        let started = thread::Builder::new().name("leveret-bandit".into()).spawn(move || run(&task));
        started.ok().map(|handle| handle.thread().clone())
    };
    if let Some(thread) = worker.thread.get_or_init(start) {
        thread.unpark();
    }
}

fn run<T: Task>(task: &Weak<T>) {
    while let Some(task) = task.upgrade() {
        task.round(!task.worker().is_woken.swap(false, SeqCst));
        drop(task);
        thread::sleep(PAUSE);
        thread::park_timeout(IDLE_TIME);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(Some(thread)) = self.thread.get() {
            thread.unpark();
        }
    }
}
