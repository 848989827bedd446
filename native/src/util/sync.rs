//! Locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing that can panic runs under this crate's locks, so what they guard is always whole.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
