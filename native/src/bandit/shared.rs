//! A bandit's learner, as threads share it.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use leveret_core::{Learner, LearnerHolder, Workspace};

use crate::util::sync::lock;

/// A handle to a learner that many threads can read at once, each with a workspace of its own.
#[derive(Clone)]
pub(super) struct SharedLearner(Arc<RwLock<LearnerWithPool>>);

/// A workspace suits only the learner that it was made for, so the two are replaced together.
struct LearnerWithPool {
    learner: Learner,
    workspaces: Pool<Workspace>,
}

impl From<Learner> for SharedLearner {
    fn from(learner: Learner) -> Self {
        Self(Arc::new(RwLock::new(LearnerWithPool { learner, workspaces: Pool::default() })))
    }
}

impl LearnerHolder for SharedLearner {
    fn read<R>(&self, work: impl FnOnce(&Learner, &mut Workspace) -> R) -> R {
        let LearnerWithPool { learner, workspaces } = &*self.0.read().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = workspaces.take_or(|| Workspace::new(learner));
        let result = work(learner, &mut workspace);
        workspaces.put_back(workspace);
        result
    }

    fn write<R>(&self, work: impl FnOnce(&mut Learner, &mut Workspace) -> R) -> R {
        let LearnerWithPool { learner, workspaces } =
            &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = workspaces.take_or(|| Workspace::new(learner));
        let result = work(learner, &mut workspace);
        workspaces.put_back(workspace);
        result
    }

    fn replace(&self, learner: Learner) {
        let mut other = LearnerWithPool { learner, workspaces: Pool::default() };
        // The old learner is freed after the lock is.
        std::mem::swap(&mut *self.0.write().unwrap_or_else(PoisonError::into_inner), &mut other);
    }
}

/// Buffers for reuse. It grows to one for each thread that has needed one at the same time.
pub(super) struct Pool<T> {
    /// Boxed, because a workspace is kilobytes, and moves in and out at every call.
    idle: Mutex<Vec<Box<T>>>,
}

impl<T> Pool<T> {
    pub fn take_or(&self, make: impl FnOnce() -> T) -> Box<T> {
        let idle = lock(&self.idle).pop();
        idle.unwrap_or_else(|| Box::new(make()))
    }

    pub fn put_back(&self, item: Box<T>) {
        lock(&self.idle).push(item);
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { idle: Mutex::default() }
    }
}
