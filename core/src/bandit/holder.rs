//! How a bandit holds its model: by itself, or in an SDK's lock.

use alloc::string::String;
use core::cell::RefCell;

use xxhash_rust::xxh64::xxh64;

use super::id::push_hex;
use crate::config::Config;
use crate::learner::{Learner, Workspace};
use crate::util::error::Error;

/// A learner that can serve a bandit.
#[derive(Debug)]
pub struct ServedModel {
    pub(super) learner: Learner,
    pub(super) origin: Origin,
}

/// The hash of the file that a model was loaded from, or 0 for one that started with nothing. Learning does not change it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Origin(pub u64);

/// Holds a model, and lends it out with a workspace that was made for it. `work` never calls the holder again.
pub trait LearnerHolder: From<ServedModel> {
    /// Lends the model for reading. A holder that threads share lets them do this at the same time.
    fn read<R>(&self, work: impl FnOnce(&ServedModel, &mut Workspace) -> R) -> R;

    /// [`Self::read`], where a copy that lacks the last moment's learning will do, if that saves waiting.
    fn read_recent<R>(&self, work: impl FnOnce(&ServedModel, &mut Workspace) -> R) -> R {
        self.read(work)
    }

    /// Lends the model for changing.
    fn write<R>(&self, work: impl FnOnce(&mut ServedModel, &mut Workspace) -> R) -> R;

    /// Puts another model in its place.
    fn replace(&self, model: ServedModel);
}

/// The [`LearnerHolder`] for one thread.
#[derive(Debug)]
pub struct OwnedLearner {
    model: RefCell<ServedModel>,
    workspace: RefCell<Workspace>,
}

impl ServedModel {
    /// A workspace for it, or for a copy.
    pub fn workspace(&self) -> Workspace {
        Workspace::new(&self.learner)
    }

    /// The number of events that it has learned.
    pub fn events(&self) -> u64 {
        self.learner.totals().events
    }

    /// The first half of making a copy. The function does the rest, and needs this model no longer.
    pub fn start_copy(&self) -> impl FnOnce() -> Result<Self, Error> + use<> {
        let file = self.learner.snapshot();
        let Self { learner: Learner { level, .. }, origin } = *self;
        let flags = Config { testonly: self.learner.config.testonly, ..Config::default() };
        move || Ok(Self { learner: Learner::load(&file, &flags, level)?, origin })
    }
}

impl Origin {
    pub const NEW: Self = Self(0);

    pub fn of_file(file: &[u8]) -> Self {
        Self(xxh64(file, 0).max(1))
    }

    /// The model's id in logs: 16 hexadecimal digits.
    pub fn spell(self) -> String {
        let mut text = String::new();
        push_hex(self.0, &mut text);
        text
    }
}

impl From<ServedModel> for OwnedLearner {
    fn from(model: ServedModel) -> Self {
        Self { workspace: RefCell::new(model.workspace()), model: RefCell::new(model) }
    }
}

impl LearnerHolder for OwnedLearner {
    fn read<R>(&self, work: impl FnOnce(&ServedModel, &mut Workspace) -> R) -> R {
        work(&self.model.borrow(), &mut self.workspace.borrow_mut())
    }

    fn write<R>(&self, work: impl FnOnce(&mut ServedModel, &mut Workspace) -> R) -> R {
        work(&mut self.model.borrow_mut(), &mut self.workspace.borrow_mut())
    }

    fn replace(&self, model: ServedModel) {
        *self.workspace.borrow_mut() = model.workspace();
        *self.model.borrow_mut() = model;
    }
}
