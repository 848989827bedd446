//! A call on its way through the store's thread: it is run inside a transaction, and answered after it.

use super::error::StoreError;
use super::turn::Turn;

pub(super) struct Job {
    pub call: Call,
    pub work: Box<dyn Work>,
}

/// What the store must know of a call before it is run.
#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub bandit: String,
    /// Whether it makes a bandit that does not exist.
    pub creates: bool,
    /// About how much memory it holds while it waits.
    pub bytes: usize,
}

pub(super) trait Work: Send {
    /// An error is the database's, and undoes the transaction.
    fn run(&mut self, turn: &mut Turn) -> Result<(), StoreError>;

    fn answer(self: Box<Self>, stored: Result<(), StoreError>);
}

struct Closures<W, A, R> {
    work: Option<W>,
    result: Option<R>,
    answer: A,
}

impl Call {
    /// A small call to a bandit that must exist.
    pub fn to(bandit: &str) -> Self {
        Self { bandit: bandit.into(), creates: false, bytes: 0 }
    }
}

impl Job {
    pub fn new<R: Send + 'static>(
        call: Call,
        work: impl FnOnce(&mut Turn) -> Result<R, StoreError> + Send + 'static,
        answer: impl FnOnce(Result<R, StoreError>) + Send + 'static,
    ) -> Self {
        Self { call, work: Box::new(Closures { work: Some(work), result: None, answer }) }
    }
}

impl<W, A, R> Work for Closures<W, A, R>
where
    W: FnOnce(&mut Turn) -> Result<R, StoreError> + Send,
    A: FnOnce(Result<R, StoreError>) + Send,
    R: Send,
{
    fn run(&mut self, turn: &mut Turn) -> Result<(), StoreError> {
        self.result = self.work.take().map(|work| work(turn)).transpose()?;
        Ok(())
    }

    fn answer(self: Box<Self>, stored: Result<(), StoreError>) {
        (self.answer)(stored.and(self.result.ok_or(StoreError::NoBandit)));
    }
}
