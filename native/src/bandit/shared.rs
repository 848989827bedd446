//! A bandit's model, as threads share it.
//!
//! One thread at a time learns, a decision at a time. A thread that chooses while another is inside the bandit reads a
//! recent copy, so that neither waits for the other. A program with one thread always reads the model itself.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::time::{Duration, Instant};

use leveret_core::{LearnerHolder, ServedModel, Workspace};

use super::pool::Pool;
use crate::util::sync::lock;

/// A copy is recent while it lacks less than one in this many of the model's events.
const EVENTS_PER_LACKING: u64 = 8;
/// How long a thread waits for the model before it makes do with a copy that is not recent.
const PATIENCE: Duration = Duration::from_micros(500);

/// A handle to a model that many threads can read at once, each with a workspace of its own.
#[derive(Clone)]
pub(crate) struct SharedModel(Arc<Shared>);

struct Shared {
    model: RwLock<Version>,
    copy: Mutex<Option<Arc<Version>>>,
    /// The number of events that the model has learned.
    events: AtomicU64,
    /// How often it has been lent for changing, and how often another has been put in its place.
    writes: AtomicU64,
    replacements: AtomicU64,
    /// The calls that are under way.
    calls: AtomicUsize,
    /// The threads that wait to read the model. A thread that learns lets them go first.
    waiting: AtomicUsize,
    /// Whether a thread has asked for the copy since it was last renewed.
    wants_copy: AtomicBool,
}

/// A workspace suits only the model that it was made for and its copies, so they are replaced together.
struct Version {
    model: ServedModel,
    workspaces: Arc<Pool<Workspace>>,
}

/// A call that is under way.
pub(super) struct Call<'a>(&'a AtomicUsize);

impl SharedModel {
    pub(super) fn start_call(&self) -> Call<'_> {
        self.0.calls.fetch_add(1, Relaxed);
        Call(&self.0.calls)
    }

    /// How often the model may have changed by learning.
    #[cfg(feature = "server")]
    pub fn writes(&self) -> u64 {
        self.0.writes.load(Relaxed)
    }

    /// How often another model has been put in place.
    #[cfg(feature = "store")]
    pub fn replacements(&self) -> u64 {
        self.0.replacements.load(Relaxed)
    }

    /// Whether no thread is reading or changing the model itself, so that learning would not wait.
    pub fn is_free(&self) -> bool {
        self.0.model.try_write().is_ok()
    }

    /// Whether a thread has asked for the copy since [`Self::renew_copy`].
    pub fn wants_copy(&self) -> bool {
        self.0.wants_copy.load(Relaxed)
    }

    /// Copies the model, unless the copy has all that it has learned.
    pub fn renew_copy(&self) {
        self.0.wants_copy.store(false, Relaxed);
        let version = self.read_model();
        if lock(&self.0.copy).as_ref().is_some_and(|copy| copy.model.events() == version.model.events()) {
            return;
        }
        let finish_copy = version.model.start_copy();
        let workspaces = Arc::clone(&version.workspaces);
        drop(version);
        // Without the memory for a copy, threads read the model itself.
        let Ok(model) = finish_copy() else { return };
        let version = self.read_model();
        if Arc::ptr_eq(&workspaces, &version.workspaces) {
            // The old copy is freed after the locks are.
            let _old = lock(&self.0.copy).replace(Arc::new(Version { model, workspaces }));
            drop(version);
        }
    }

    pub fn drop_copy(&self) {
        let _old = lock(&self.0.copy).take();
    }

    fn read_model(&self) -> RwLockReadGuard<'_, Version> {
        self.0.model.try_read().unwrap_or_else(|_| {
            self.0.waiting.fetch_add(1, Relaxed);
            let version = self.0.model.read().unwrap_or_else(PoisonError::into_inner);
            self.0.waiting.fetch_sub(1, Relaxed);
            version
        })
    }

    fn read_model_within(&self, patience: Duration) -> Option<RwLockReadGuard<'_, Version>> {
        let start = Instant::now();
        self.0.waiting.fetch_add(1, Relaxed);
        let mut version = self.0.model.try_read().ok();
        while version.is_none() && start.elapsed() < patience {
            std::hint::spin_loop();
            version = self.0.model.try_read().ok();
        }
        self.0.waiting.fetch_sub(1, Relaxed);
        version
    }
}

impl From<ServedModel> for SharedModel {
    fn from(model: ServedModel) -> Self {
        Self(Arc::new(Shared {
            events: model.events().into(),
            model: RwLock::new(Version { model, workspaces: Arc::default() }),
            copy: Mutex::default(),
            writes: AtomicU64::new(0),
            replacements: AtomicU64::new(0),
            calls: AtomicUsize::new(0),
            waiting: AtomicUsize::new(0),
            wants_copy: AtomicBool::new(false),
        }))
    }
}

impl LearnerHolder for SharedModel {
    fn read<R>(&self, work: impl FnOnce(&ServedModel, &mut Workspace) -> R) -> R {
        self.read_model().lend(work)
    }

    fn read_recent<R>(&self, work: impl FnOnce(&ServedModel, &mut Workspace) -> R) -> R {
        if self.0.calls.load(Relaxed) <= 1
            && let Ok(version) = self.0.model.try_read()
        {
            return version.lend(work);
        }
        if !self.wants_copy() {
            self.0.wants_copy.store(true, Relaxed);
        }
        let Some(copy) = lock(&self.0.copy).clone() else { return self.read(work) };
        let events = self.0.events.load(Relaxed);
        if events.saturating_sub(copy.model.events()) > events / EVENTS_PER_LACKING
            && let Some(version) = self.read_model_within(PATIENCE)
        {
            return version.lend(work);
        }
        copy.lend(work)
    }

    fn write<R>(&self, work: impl FnOnce(&mut ServedModel, &mut Workspace) -> R) -> R {
        while self.0.waiting.load(Relaxed) > 0 {
            std::thread::yield_now();
        }
        let Version { model, workspaces } =
            &mut *self.0.model.write().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = workspaces.take_or(|| model.workspace());
        let result = work(model, &mut workspace);
        workspaces.put_back(workspace);
        self.0.events.store(model.events(), Relaxed);
        // Only one thread at a time is here.
        self.0.writes.store(self.0.writes.load(Relaxed) + 1, Relaxed);
        result
    }

    fn replace(&self, model: ServedModel) {
        self.0.events.store(model.events(), Relaxed);
        let mut version = self.0.model.write().unwrap_or_else(PoisonError::into_inner);
        // The old model and its copy are freed after the locks are.
        let _old = std::mem::replace(&mut *version, Version { model, workspaces: Arc::default() });
        let _old_copy = lock(&self.0.copy).take();
        self.0.replacements.fetch_add(1, Relaxed);
        drop(version);
    }
}

impl Version {
    fn lend<R>(&self, work: impl FnOnce(&ServedModel, &mut Workspace) -> R) -> R {
        let mut workspace = self.workspaces.take_or(|| self.model.workspace());
        let result = work(&self.model, &mut workspace);
        self.workspaces.put_back(workspace);
        result
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
