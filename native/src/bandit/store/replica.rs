//! One process's copy of a stored bandit: a snapshot, with the journal's entries since.
//!
//! Calls change the copy before they are stored. If their transaction then fails, the copy is loaded anew, so it never
//! keeps what the store lacks.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use leveret_core::Warning;

use super::error::StoreError;
use super::job::Job;
use super::tables::{Head, LogRow, Snapshot, Tables, for_each_change};
use super::turn::{GRACE, Turn};
use super::upkeep::Upkeep;
use crate::bandit::engine::{Engine, Ledger};
use crate::bandit::observer::Unstored;
use crate::bandit::settings::Settings;
use crate::util::sync::lock;

/// How often windows are ended while no call comes, in milliseconds.
const EXPIRY_PERIOD: u64 = 200;
/// With connected bandits, a window stays open this much longer, for the rewards that are on their way.
const CLIENT_LAG: u64 = 1000;
/// For each so many bytes of calls, a transaction ends as many windows as one call of a plain bandit would.
const BYTES_PER_EXPIRY_STEP: usize = 64 << 10;

/// What other threads have of a stored bandit.
pub(crate) struct Handle {
    pub engine: Arc<Engine>,
    /// Why its model cannot follow the flags, if it cannot.
    refusal: Mutex<Option<String>>,
}

pub(super) struct Replica {
    pub handle: Arc<Handle>,
    /// The head as of the last entry that the copy has. It is `None` while the copy must be loaded.
    known: Option<Head>,
    /// How long the log is to be kept from now on, if this process has been told.
    keep: Option<u64>,
    upkeep: Upkeep,
    /// What the transaction under way has done.
    unstored: Unstored,
    /// Whether the last transaction has left learning or expiries that were due.
    is_behind: bool,
    next_expiry: u64,
    /// No window ends before this time, since connected bandits may hold rewards that they could not send.
    grace: u64,
}

/// How a bandit's part of a transaction has ended.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct TurnEnd {
    pub is_deleted: bool,
    pub needs_scrub: bool,
}

impl Handle {
    pub fn warning(&self) -> Option<Warning> {
        lock(&self.refusal).clone().map(|cause| Warning::StoredFlags { cause })
    }

    /// The bandit's own warnings, and then the store's.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.engine.with_ledger(|ledger, _| ledger.warnings());
        warnings.extend(self.warning());
        warnings
    }
}

impl Replica {
    pub fn new(engine: Arc<Engine>, keep: Option<Duration>) -> Self {
        Self {
            handle: Arc::new(Handle { engine, refusal: Mutex::default() }),
            known: None,
            keep: keep.map(|keep| keep.as_millis().min(i64::MAX as u128) as u64),
            upkeep: Upkeep::new(),
            unstored: Unstored::default(),
            is_behind: false,
            next_expiry: 0,
            grace: 0,
        }
    }

    /// Whether it has work that no call has asked for.
    pub fn is_due(&self) -> bool {
        let Some(head) = &self.known else { return false };
        let engine = &self.handle.engine;
        let now = engine.now();
        self.upkeep.is_due(head, now)
            || self.is_behind
            || now >= self.next_expiry && engine.with_ledger(|ledger, _| ledger.counts().pending > 0)
    }

    /// Brings the copy to where `head` says that the journal ends. Without the bandit's lock, that can fail because
    /// another process has swept up meanwhile.
    pub fn catch_up(&mut self, tables: &mut Tables, head: &Head) -> Result<(), StoreError> {
        if self.known.as_ref() == Some(head) {
            return Ok(());
        }
        let engine = Arc::clone(&self.handle.engine);
        let can_follow = |known: &Head| {
            known.generation == head.generation && (head.trimmed..=head.newest).contains(&known.newest)
        };
        let known = self.known.take().filter(can_follow);
        engine.with_ledger(|ledger, now| {
            let settings: Settings = serde_json::from_str(&head.settings).map_err(StoreError::unreadable)?;
            engine.configure(ledger, &settings.laid_over(engine.options)).map_err(StoreError::unreadable)?;
            let position = match known {
                Some(known) => known.newest,
                None => self.load(tables, head, ledger, now)?,
            };
            self.replay(tables, head, ledger, position)
        })?;
        self.known = Some(head.clone());
        Ok(())
    }

    /// Runs `jobs`, ends the windows that are due, and writes it all. The bandit must be locked, and the copy caught up.
    pub fn take_turn(
        &mut self,
        tables: &mut Tables,
        stored: &Head,
        jobs: &mut [Job],
    ) -> Result<TurnEnd, StoreError> {
        let engine = Arc::clone(&self.handle.engine);
        let mut head = Head { keep: self.keep.unwrap_or(stored.keep), ..stored.clone() };
        let end = engine.with_ledger(|ledger, now| {
            let replacements = engine.model.holder().replacements();
            let mut turn = Turn { ledger, now, engine: &engine, tables, head: &mut head, is_deleted: false };
            jobs.iter_mut().try_for_each(|job| job.work.run(&mut turn))?;
            if turn.is_deleted {
                tables.delete(&head.name)?;
                return Ok(TurnEnd { is_deleted: true, needs_scrub: true });
            }
            self.expire(ledger, &head, jobs.iter().map(|job| job.call.bytes).sum(), now);

            // No change in the journal says that the model is another.
            let is_new_model =
                head.snapshot.entry == 0 || engine.model.holder().replacements() != replacements;
            let wants_snapshot = is_new_model || self.upkeep.wants_snapshot(&head, now);
            self.append(tables, &mut head, ledger, wants_snapshot, now)?;
            if wants_snapshot {
                ledger.forget_before(now.saturating_sub(head.keep));
                let flags = self.flags_of_model(&head, is_new_model);
                self.upkeep
                    .start_snapshot(ledger, Snapshot { entry: head.newest, parts: 0, time: now, flags })?;
            }
            if is_new_model {
                self.upkeep.force_snapshot(tables, ledger, &mut head)?;
            }
            let needs_scrub = self.upkeep.step(tables, ledger, &mut head, now)?;
            Ok::<_, StoreError>(TurnEnd { is_deleted: false, needs_scrub })
        })?;
        if head != *stored && !end.is_deleted {
            tables.update(&head)?;
        }
        self.known = (!end.is_deleted).then_some(head);
        Ok(end)
    }

    /// Passes the lines of a transaction that has been committed on to the bandit's own logs.
    pub fn on_commit(&mut self) {
        let logs = &self.handle.engine.logs;
        for (log, lines) in
            [(&logs.decided, &mut self.unstored.decided), (&logs.settled, &mut self.unstored.settled)]
        {
            if let Some(log) = log {
                lines.drain(..).for_each(|line| log.add(line));
            }
        }
        logs.write_later();
    }

    /// Has the copy loaded anew, since it may have changes that the store lacks.
    pub fn on_rollback(&mut self) {
        self.known = None;
    }

    /// Notes that the store is back after a failure.
    pub fn on_recovery(&mut self) {
        self.grace = self.handle.engine.now() + GRACE;
    }

    /// Replaces the copy with the snapshot, and returns that one's position. A new bandit has none, and stays as it is.
    fn load(
        &mut self,
        tables: &mut Tables,
        head: &Head,
        ledger: &mut Ledger,
        now: u64,
    ) -> Result<u64, StoreError> {
        let checkpoint = tables.checkpoint(head)?;
        if !checkpoint.is_empty() {
            let loaded = ledger.model().load_stored(&checkpoint, &head.snapshot.flags);
            let (model, refusal) = loaded.map_err(StoreError::unreadable)?;
            ledger.swap(model);
            ledger.restore(&checkpoint).map_err(StoreError::unreadable)?;
            *lock(&self.handle.refusal) = refusal.map(|refusal| refusal.to_string());
        }
        ledger.observer_mut().unstored = Some(Unstored::default());
        self.unstored = Unstored::default();
        self.upkeep.restart(head, checkpoint.len());
        self.grace = now + GRACE;
        Ok(head.snapshot.entry)
    }

    fn replay(
        &mut self,
        tables: &mut Tables,
        head: &Head,
        ledger: &mut Ledger,
        after: u64,
    ) -> Result<(), StoreError> {
        let mut entries = Vec::new().into_iter();
        for position in after + 1..=head.newest {
            if entries.as_slice().is_empty() {
                entries = tables.entries(&head.name, position - 1)?.into_iter();
            }
            let entry = entries.next().filter(|entry| entry.position == position);
            let entry = entry.ok_or(StoreError::unreadable("an entry of its journal is missing"))?;
            for changes in [&entry.unlogged, &entry.logged] {
                self.upkeep.count(head, for_each_change(changes, |change| ledger.apply(change))?);
            }
        }
        Ok(())
    }

    /// The flags that are laid over the model. One that cannot follow today's still has those of its snapshot.
    fn flags_of_model(&self, head: &Head, is_new_model: bool) -> String {
        let mut refusal = lock(&self.handle.refusal);
        refusal.take_if(|_| is_new_model);
        if refusal.is_some() { head.snapshot.flags.clone() } else { self.handle.engine.model.given_flags() }
    }

    fn expire(&mut self, ledger: &mut Ledger, head: &Head, bytes_of_calls: usize, now: u64) {
        let horizon = match head.has_clients {
            false => now,
            true if now < self.grace.max(head.grace) => 0,
            true => now.saturating_sub(CLIENT_LAG),
        };
        self.is_behind = ledger.expire_some(horizon, 1 + bytes_of_calls / BYTES_PER_EXPIRY_STEP);
        self.next_expiry = now + EXPIRY_PERIOD;
    }

    /// Writes the ledger's changes as an entry. Without any, it writes one only if that `is_needed`.
    fn append(
        &mut self,
        tables: &mut Tables,
        head: &mut Head,
        ledger: &mut Ledger,
        is_needed: bool,
        now: u64,
    ) -> Result<(), StoreError> {
        std::mem::swap(&mut self.unstored, ledger.observer_mut().unstored.get_or_insert_default());
        let Unstored { logged, unlogged, .. } = &mut self.unstored;
        let bytes = logged.len() + unlogged.len();
        if bytes > 0 || is_needed {
            head.newest += 1;
            let default_reward = ledger.waiting().default_reward;
            let row = LogRow { position: head.newest, time: now, default_reward, changes: &logged[..] };
            tables.append(&head.name, unlogged, row)?;
            self.upkeep.count(head, bytes);
        }
        for changes in [logged, unlogged] {
            changes.clear();
            changes.shrink_to(1 << 20);
        }
        Ok(())
    }
}
