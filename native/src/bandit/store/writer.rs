//! The store's thread. It gathers the calls that have come, runs them in one transaction, and answers them once that is
//! committed.
//!
//! A transaction locks each bandit's row, replays what other processes have added to its journal, and only then runs the
//! calls. So the database alone orders all calls, and each sees every one before it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use leveret_core::Error;

use super::database::Location;
use super::error::StoreError;
use super::job::Job;
use super::replica::{Handle, Replica, TurnEnd};
use super::tables::{Head, Tables};
use super::upkeep::STEP_PERIOD;
use crate::bandit::engine::Engine;
use crate::util::sync::lock;

/// How often it looks for what other processes have stored.
const POLL_PERIOD: Duration = Duration::from_millis(100);
/// After a failure, calls fail at once for as long as that took, within these bounds.
const MIN_REST: Duration = Duration::from_millis(200);
const MAX_REST: Duration = Duration::from_secs(2);
/// How long a bandit that cannot be read is left alone, unless it is called.
const UNREADABLE_REST: Duration = Duration::from_secs(30);
/// The most calls of one transaction.
const MAX_JOBS: usize = 512;
/// After a transaction with this many calls, the next starts no sooner than this, so that more calls share its cost.
const CROWD: usize = 4;
const GATHERING_TIME: Duration = Duration::from_millis(1);

pub(crate) struct StoreOptions {
    pub location: Location,
    /// How long a decision stays in the log. Without it, each bandit stays with the time that it has.
    pub keep: Option<Duration>,
    pub max_bandits: usize,
    /// The one bandit that is of interest, unless all are.
    pub only: Option<String>,
    /// Makes the engine of a bandit.
    pub make_engine: Box<dyn Fn() -> Result<Arc<Engine>, Error> + Send>,
}

/// What the thread shares with those that call it.
#[derive(Default)]
pub(super) struct Shared {
    /// The bandits that are loaded.
    pub bandits: Mutex<BTreeMap<String, Arc<Handle>>>,
    /// Why the last transaction failed, if it did.
    pub failure: Mutex<Option<StoreError>>,
    /// The calls that are not answered yet, and their bytes.
    pub calls: AtomicUsize,
    pub bytes: AtomicUsize,
}

pub(super) struct Writer {
    options: StoreOptions,
    shared: Arc<Shared>,
    /// It is `None` after a failure.
    tables: Option<Tables>,
    replicas: BTreeMap<String, Replica>,
    /// When each bandit that cannot be read was last tried.
    unreadable: BTreeMap<String, Instant>,
    next_poll: Instant,
    /// The store is not tried again before this.
    rest_end: Instant,
}

/// One bandit's part of a transaction.
#[derive(Default)]
struct Part {
    jobs: Vec<Job>,
    has_begun: bool,
    end: TurnEnd,
    /// Why its calls were not run.
    refusal: Option<StoreError>,
}

impl Writer {
    /// Connects, and loads the bandits.
    pub fn open(options: StoreOptions, shared: Arc<Shared>) -> Result<Self, StoreError> {
        let mut tables = Tables::open(&options.location)?;
        let mut writer = Self {
            options,
            shared,
            tables: None,
            replicas: BTreeMap::new(),
            unreadable: BTreeMap::new(),
            next_poll: Instant::now(),
            rest_end: Instant::now(),
        };
        writer.poll(&mut tables)?;
        writer.tables = Some(tables);
        Ok(writer)
    }

    /// Serves until the sender is dropped, and every call is answered.
    pub fn run(mut self, jobs: &Receiver<Job>) {
        let mut wake = Instant::now();
        loop {
            let first = match jobs.recv_timeout(wake.saturating_duration_since(Instant::now())) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            // Parts are in the order of their names, so that no two processes can wait for each other's locks.
            let mut parts = BTreeMap::<String, Part>::new();
            for job in first.into_iter().chain(jobs.try_iter()).take(MAX_JOBS) {
                parts.entry(job.call.bandit.clone()).or_default().jobs.push(job);
            }
            let start = Instant::now();
            let result = self.attempt(&mut parts);
            let is_due = |name| self.replicas.get(name).is_some_and(Replica::is_due);
            wake = if parts.keys().any(is_due) { start + STEP_PERIOD } else { self.next_poll }
                .max(self.rest_end);
            let calls: usize = parts.values().map(|part| part.jobs.len()).sum();
            for Part { jobs, refusal, .. } in parts.into_values() {
                for Job { call, work } in jobs {
                    self.shared.calls.fetch_sub(1, Relaxed);
                    self.shared.bytes.fetch_sub(call.bytes, Relaxed);
                    work.answer(result.clone().and(refusal.clone().map_or(Ok(()), Err)));
                }
            }
            if calls >= CROWD {
                thread::sleep(GATHERING_TIME.saturating_sub(start.elapsed()));
            }
        }
    }

    /// Runs a transaction, unless one has just failed.
    fn attempt(&mut self, parts: &mut BTreeMap<String, Part>) -> Result<(), StoreError> {
        let start = Instant::now();
        let failure = lock(&self.shared.failure).clone();
        if let Some(failure) = failure.clone().filter(|_| start < self.rest_end) {
            return Err(failure);
        }
        let result = self.transact(parts);
        for (name, part) in parts.iter().filter(|(_, part)| part.has_begun) {
            let Some(replica) = self.replicas.get_mut(name) else { continue };
            if result.is_err() {
                replica.on_rollback();
            } else if part.end.is_deleted {
                self.forget(name);
            } else {
                replica.on_commit();
                self.publish(name);
            }
        }
        if result.is_err() {
            self.rest_end = Instant::now() + start.elapsed().clamp(MIN_REST, MAX_REST);
        } else if failure.is_some() {
            self.replicas.values_mut().for_each(Replica::on_recovery);
        }
        *lock(&self.shared.failure) = result.clone().err();
        result
    }

    /// The connection is put back only after a success, so a failure ends its transaction.
    fn transact(&mut self, parts: &mut BTreeMap<String, Part>) -> Result<(), StoreError> {
        let mut tables = match self.tables.take() {
            Some(tables) => tables,
            None => Tables::open(&self.options.location)?,
        };
        if Instant::now() >= self.next_poll {
            self.poll(&mut tables)?;
        }
        for (name, _) in self.replicas.iter().filter(|(_, replica)| replica.is_due()) {
            parts.entry(name.clone()).or_default();
        }
        if !parts.is_empty() {
            tables.begin()?;
            for (name, part) in parts.iter_mut() {
                self.run_part(&mut tables, name, part)?;
            }
            tables.commit()?;
        }
        if parts.values().any(|part| part.end.needs_scrub) {
            // The calls are stored, whatever comes of this.
            _ = tables.scrub();
        }
        self.tables = Some(tables);
        Ok(())
    }

    /// Catches up with other processes without a lock, so that they need not wait while a bandit is loaded.
    fn poll(&mut self, tables: &mut Tables) -> Result<(), StoreError> {
        let mut heads = tables.heads()?;
        heads.retain(|head| self.options.only.as_ref().is_none_or(|only| *only == head.name));
        let is_gone = |name: &&String| heads.iter().all(|head| head.name != **name);
        for name in self.replicas.keys().filter(is_gone).cloned().collect::<Vec<_>>() {
            self.forget(&name);
        }
        for head in &heads {
            if self.unreadable.get(&head.name).is_none_or(|tried| tried.elapsed() > UNREADABLE_REST) {
                match self.catch_up(tables, head) {
                    Err(error @ StoreError::Failed(_)) => return Err(error),
                    Err(_) => {}
                    Ok(()) => self.publish(&head.name),
                }
            }
        }
        self.next_poll = Instant::now() + POLL_PERIOD;
        Ok(())
    }

    /// An error undoes the transaction. What is wrong with this bandit alone becomes the part's refusal.
    fn run_part(&mut self, tables: &mut Tables, name: &str, part: &mut Part) -> Result<(), StoreError> {
        let creates = part.jobs.iter().any(|job| job.call.creates);
        let head = match self.lock_or_create(tables, name, creates) {
            Ok(head) => head,
            Err(error @ StoreError::Failed(_)) => return Err(error),
            Err(refusal) => {
                part.refusal = Some(refusal);
                return Ok(());
            }
        };
        if let Some(replica) = self.replicas.get_mut(name) {
            part.has_begun = true;
            part.end = replica.take_turn(tables, &head, &mut part.jobs)?;
        }
        Ok(())
    }

    /// Locks a bandit, and catches up with it.
    fn lock_or_create(&mut self, tables: &mut Tables, name: &str, creates: bool) -> Result<Head, StoreError> {
        let mut head = tables.lock(name)?;
        if head.is_none() {
            self.forget(name);
            if creates && tables.heads()?.len() >= self.options.max_bandits {
                return Err(StoreError::TooManyBandits(self.options.max_bandits));
            } else if creates {
                tables.create(name, RandomState::new().hash_one(()))?;
                head = tables.lock(name)?;
            }
        }
        let head = head.ok_or(StoreError::NoBandit)?;
        self.catch_up(tables, &head)?;
        Ok(head)
    }

    fn catch_up(&mut self, tables: &mut Tables, head: &Head) -> Result<(), StoreError> {
        if !self.replicas.contains_key(&head.name) {
            let engine =
                (self.options.make_engine)().map_err(|error| StoreError::Failed(error.to_string()))?;
            self.replicas.insert(head.name.clone(), Replica::new(engine, self.options.keep));
        }
        let result =
            self.replicas.get_mut(&head.name).map_or(Ok(()), |replica| replica.catch_up(tables, head));
        if let Err(StoreError::Unreadable(_)) = result {
            self.unreadable.insert(head.name.clone(), Instant::now());
        } else {
            self.unreadable.remove(&head.name);
        }
        result
    }

    fn publish(&self, name: &str) {
        let mut bandits = lock(&self.shared.bandits);
        if let Some(replica) = self.replicas.get(name).filter(|_| !bandits.contains_key(name)) {
            bandits.insert(name.into(), Arc::clone(&replica.handle));
        }
    }

    fn forget(&mut self, name: &str) {
        self.replicas.remove(name);
        self.unreadable.remove(name);
        lock(&self.shared.bandits).remove(name);
    }
}
