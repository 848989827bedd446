//! How a bandit holds its learner: by itself, or in an SDK's lock.

use core::cell::RefCell;

use crate::learner::{Learner, Workspace};

/// Holds a learner, and lends it out with a workspace that was made for it. `work` never calls the holder again.
pub trait LearnerHolder: From<Learner> {
    /// Lends the learner for reading. A holder that threads share lets them do this at the same time.
    fn read<R>(&self, work: impl FnOnce(&Learner, &mut Workspace) -> R) -> R;

    /// Lends the learner for changing.
    fn write<R>(&self, work: impl FnOnce(&mut Learner, &mut Workspace) -> R) -> R;

    /// Puts another learner in its place.
    fn replace(&self, learner: Learner);
}

/// The [`LearnerHolder`] for one thread.
#[derive(Debug)]
pub struct OwnedLearner {
    learner: RefCell<Learner>,
    workspace: RefCell<Workspace>,
}

impl From<Learner> for OwnedLearner {
    fn from(learner: Learner) -> Self {
        Self { workspace: RefCell::new(Workspace::new(&learner)), learner: RefCell::new(learner) }
    }
}

impl LearnerHolder for OwnedLearner {
    fn read<R>(&self, work: impl FnOnce(&Learner, &mut Workspace) -> R) -> R {
        work(&self.learner.borrow(), &mut self.workspace.borrow_mut())
    }

    fn write<R>(&self, work: impl FnOnce(&mut Learner, &mut Workspace) -> R) -> R {
        work(&mut self.learner.borrow_mut(), &mut self.workspace.borrow_mut())
    }

    fn replace(&self, learner: Learner) {
        *self.workspace.borrow_mut() = Workspace::new(&learner);
        *self.learner.borrow_mut() = learner;
    }
}
