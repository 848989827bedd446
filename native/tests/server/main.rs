//! A `Bandit` that has a store, or is connected to a server.

mod connect;
mod store;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant, UNIX_EPOCH};

use leveret::{Bandit, BanditBuilder};

const ACTIONS: [&str; 3] = ["a", "b", "c"];
const HOUR: Duration = Duration::from_secs(3600);

/// A clock that moves only when it is told to.
#[derive(Clone)]
struct Clock(Arc<AtomicU64>);

impl Clock {
    fn new() -> Self {
        Self(Arc::new(1_800_000_000_000.into()))
    }

    fn advance(&self, time: Duration) {
        self.0.fetch_add(time.as_millis() as u64, SeqCst);
    }

    fn builder(&self) -> BanditBuilder {
        let time = Arc::clone(&self.0);
        Bandit::builder().clock(move || UNIX_EPOCH + Duration::from_millis(time.load(SeqCst)))
    }
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
