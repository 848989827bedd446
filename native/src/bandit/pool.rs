//! Buffers for reuse, of which a thread mostly gets back its own, still in its core's cache.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::util::sync::lock;

const SHELVES: usize = 16;

thread_local! {
    static SHELF: usize = {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        THREADS.fetch_add(1, Relaxed) % SHELVES
    };
}

pub(super) struct Pool<T> {
    shelves: [Shelf<T>; SHELVES],
}

/// It has a cache line of its own. The items are boxed, because a workspace is kilobytes, and moves at every call.
#[repr(align(128))]
struct Shelf<T>(Mutex<Vec<Box<T>>>);

impl<T> Pool<T> {
    pub fn take_or(&self, make: impl FnOnce() -> T) -> Box<T> {
        let idle = lock(self.own_shelf()).pop();
        idle.unwrap_or_else(|| Box::new(make()))
    }

    pub fn put_back(&self, item: Box<T>) {
        lock(self.own_shelf()).push(item);
    }

    fn own_shelf(&self) -> &Mutex<Vec<Box<T>>> {
        &self.shelves[SHELF.with(|shelf| *shelf)].0
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { shelves: std::array::from_fn(|_| Shelf(Mutex::default())) }
    }
}
