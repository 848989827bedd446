//! Bandits that are kept in SQLite or PostgreSQL, which any number of processes may share.
//!
//! A store holds what the one in IndexedDB does: a checkpoint, and a journal of the engine's changes since.

mod database;
mod error;
mod job;
mod log;
mod replica;
mod tables;
mod turn;
mod upkeep;
mod writer;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use leveret_core::{Error, Warning};

pub(crate) use database::Location;
pub(crate) use error::StoreError;
pub(crate) use job::Call;
pub(crate) use log::LogReader;
pub(crate) use replica::Handle;
pub(crate) use turn::Turn;
pub(crate) use writer::StoreOptions;

use super::engine::{Engine, Ledger};
use crate::util::sync::lock;
use job::Job;
use writer::{Shared, Writer};

/// The most calls that may wait to be stored, and their bytes. One call may have more.
const MAX_CALLS: usize = 1024;
const MAX_BYTES: usize = 64 << 20;

/// The line to a store's thread. Dropping it waits until every call is answered.
pub(crate) struct Store {
    shared: Arc<Shared>,
    thread: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

/// The one bandit of a store that a [`Bandit`](super::Bandit) has opened.
pub(super) struct StoredBandit {
    store: Store,
    name: String,
}

impl Store {
    /// Connects, and loads the bandits.
    pub fn open(options: StoreOptions) -> Result<Self, Error> {
        let shared = Arc::<Shared>::default();
        let own_shared = Arc::clone(&shared);
        let (sender, jobs) = mpsc::channel();
        let (report, opened) = mpsc::channel();
        // PostgreSQL's client must not be started inside the caller's async runtime, if there is one.
        let thread =
            thread::Builder::new().name("leveret-store".into()).spawn(move || {
                match Writer::open(options, own_shared) {
                    Ok(writer) => {
                        _ = report.send(Ok(()));
                        writer.run(&jobs);
                    }
                    Err(error) => _ = report.send(Err(error)),
                }
            })?;
        opened.recv().unwrap_or_else(|_| Err(stopped()))?;
        Ok(Self { shared, thread: Some((sender, thread)) })
    }

    /// Has `work` run in a transaction, and then gives `answer` its result, or why it was not stored.
    pub fn submit<R: Send + 'static>(
        &self,
        call: Call,
        work: impl FnOnce(&mut Turn) -> Result<R, StoreError> + Send + 'static,
        answer: impl FnOnce(Result<R, StoreError>) + Send + 'static,
    ) {
        if !is_name(&call.bandit) {
            return answer(Err(StoreError::BadName));
        }
        if self.is_full() {
            return answer(Err(StoreError::Busy));
        }
        self.shared.calls.fetch_add(1, Relaxed);
        self.shared.bytes.fetch_add(call.bytes, Relaxed);
        if let Some((sender, _)) = &self.thread
            && let Err(mpsc::SendError(job)) = sender.send(Job::new(call, work, answer))
        {
            job.work.answer(Err(stopped()));
        }
    }

    /// Whether a further call would be refused.
    pub fn is_full(&self) -> bool {
        self.shared.calls.load(Relaxed) >= MAX_CALLS || self.shared.bytes.load(Relaxed) >= MAX_BYTES
    }

    /// Why calls fail at present, if they do.
    pub fn failure(&self) -> Option<StoreError> {
        let has_stopped = self.thread.as_ref().is_none_or(|(_, thread)| thread.is_finished());
        lock(&self.shared.failure).clone().or_else(|| has_stopped.then(stopped))
    }

    /// A bandit that is loaded. One that another process has just made is so only after a call.
    pub fn bandit(&self, name: &str) -> Option<Arc<Handle>> {
        lock(&self.shared.bandits).get(name).cloned()
    }

    pub fn bandits(&self) -> BTreeMap<String, Arc<Handle>> {
        lock(&self.shared.bandits).clone()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

impl StoredBandit {
    /// Puts what the store has under `name` in `engine`, or if it has nothing, stores the engine's bandit there.
    pub fn open(
        location: Location,
        name: String,
        keep: Option<Duration>,
        engine: Arc<Engine>,
    ) -> Result<Self, Error> {
        let store = Store::open(StoreOptions {
            location,
            keep,
            max_bandits: usize::MAX,
            only: Some(name.clone()),
            make_engine: Box::new(move || Ok(Arc::clone(&engine))),
        })?;
        let bandit = Self { store, name };
        bandit.call(true, |_, _| {})?;
        Ok(bandit)
    }

    /// Makes a change, and waits until it is stored.
    pub fn change<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Ledger, u64) -> R + Send + 'static,
    ) -> Result<R, Error> {
        self.call(false, work)
    }

    pub fn warning(&self) -> Option<Warning> {
        self.store.bandit(&self.name)?.warning()
    }

    fn call<R: Send + 'static>(
        &self,
        creates: bool,
        work: impl FnOnce(&mut Ledger, u64) -> R + Send + 'static,
    ) -> Result<R, Error> {
        let (sender, answer) = mpsc::sync_channel(1);
        let call = Call { creates, ..Call::to(&self.name) };
        self.store.submit(
            call,
            |turn| Ok(work(turn.ledger, turn.now)),
            move |result| _ = sender.send(result),
        );
        Ok(answer.recv().unwrap_or_else(|_| Err(stopped()))?)
    }
}

fn is_name(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
}

fn stopped() -> StoreError {
    StoreError::Failed("its thread has stopped".into())
}
