//! What keeps a bandit's journal short and its contexts from staying: snapshots, and sweeping up behind them.
//!
//! Both are done a little in each transaction, so that no call waits long for them.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::error::StoreError;
use super::tables::{Head, Snapshot, Tables};
use crate::bandit::engine::Ledger;

/// A snapshot is due once the journal has this many bytes, and this many times those of the last snapshot.
const MIN_JOURNAL_BYTES: usize = 32 << 20;
const JOURNAL_PER_SNAPSHOT: usize = 12;
/// The bytes of a part of a snapshot.
const PART_BYTES: usize = 64 << 10;
/// The least time from one step to the next, so that the steps take only a small share of a core.
pub(super) const STEP_PERIOD: Duration = Duration::from_millis(4);

// These are in milliseconds.
const MIN_SNAPSHOT_PERIOD: u64 = 10_000;
const MAX_SNAPSHOT_PERIOD: u64 = 3_600_000;
/// Entries stay this long after the snapshot that has them, so that other processes need not load it.
const TRIM_DELAY: u64 = 5000;
const SWEEP_PERIOD: u64 = 60_000;
/// How long a client may be away, and still not have a batch counted twice.
const CLIENT_MEMORY: u64 = 7 * 86_400_000;

pub(super) struct Upkeep {
    /// The bytes of changes since the snapshot, and those of the last snapshot that was made or loaded here.
    journal_bytes: usize,
    snapshot_bytes: usize,
    /// The position of the snapshot that `journal_bytes` counts from.
    counted_from: u64,
    /// From 1 to 1.25. Each process waits so much longer, so that one makes the snapshot and the others see it.
    hesitation: f64,
    /// The snapshot that is being written.
    draft: Option<Snapshot>,
    next_step: Instant,
    next_sweep: u64,
    /// Whether rows have been deleted since the database was last scrubbed.
    has_deleted: bool,
}

impl Upkeep {
    pub fn new() -> Self {
        Self {
            journal_bytes: 0,
            snapshot_bytes: 0,
            counted_from: 0,
            hesitation: 1.0 + f64::from(RandomState::new().hash_one(()) as u8) / 1024.0,
            draft: None,
            next_step: Instant::now(),
            next_sweep: 0,
            has_deleted: false,
        }
    }

    /// Starts again from a snapshot that has been loaded.
    pub fn restart(&mut self, head: &Head, snapshot_bytes: usize) {
        *self = Self { snapshot_bytes, counted_from: head.snapshot.entry, ..Self::new() };
    }

    /// Counts changes that were read or written.
    pub fn count(&mut self, head: &Head, bytes: usize) {
        if std::mem::replace(&mut self.counted_from, head.snapshot.entry) != head.snapshot.entry {
            self.journal_bytes = 0;
        }
        self.journal_bytes += bytes;
    }

    /// Whether [`Self::step`] has something to do.
    pub fn is_due(&self, head: &Head, now: u64) -> bool {
        self.draft.is_some()
            || now >= self.next_sweep
            || may_trim(head, now)
            || self.wants_snapshot(head, now)
    }

    /// An idle bandit gets snapshots too, since the last one may hold contexts that are to go.
    pub fn wants_snapshot(&self, head: &Head, now: u64) -> bool {
        let age = now.saturating_sub(head.snapshot.time) as f64 / self.hesitation;
        let period = (head.keep / 8).clamp(MIN_SNAPSHOT_PERIOD, MAX_SNAPSHOT_PERIOD);
        let limit = MIN_JOURNAL_BYTES.max(JOURNAL_PER_SNAPSHOT.saturating_mul(self.snapshot_bytes));
        let is_long = self.counted_from == head.snapshot.entry
            && self.journal_bytes as f64 > limit as f64 * self.hesitation;
        self.draft.is_none() && (age >= period as f64 || is_long && age >= MIN_SNAPSHOT_PERIOD as f64)
    }

    /// Starts a snapshot of the ledger as it is after the newest entry, which this process must have written.
    pub fn start_snapshot(&mut self, ledger: &mut Ledger, snapshot: Snapshot) -> Result<(), StoreError> {
        ledger.start_checkpoint().map_err(StoreError::unreadable)?;
        self.draft = Some(snapshot);
        self.snapshot_bytes = 0;
        Ok(())
    }

    /// Writes all of the snapshot that was started, and has every other process load it.
    pub fn force_snapshot(
        &mut self,
        tables: &mut Tables,
        ledger: &mut Ledger,
        head: &mut Head,
    ) -> Result<(), StoreError> {
        while self.draft.is_some() {
            self.write_part(tables, ledger, head)?;
        }
        head.trimmed = head.snapshot.entry;
        self.next_sweep = 0;
        Ok(())
    }

    /// Does a little of what is due. Returns whether the database should be scrubbed after the transaction.
    pub fn step(
        &mut self,
        tables: &mut Tables,
        ledger: &mut Ledger,
        head: &mut Head,
        now: u64,
    ) -> Result<bool, StoreError> {
        if Instant::now() < self.next_step {
            return Ok(false);
        }
        self.next_step = Instant::now() + STEP_PERIOD;
        if may_trim(head, now) {
            head.trimmed = head.snapshot.entry;
            self.next_sweep = 0;
        }
        // Sweeping comes first, since one snapshot may follow another without a pause.
        if now < self.next_sweep {
            self.write_part(tables, ledger, head)?;
        } else {
            let swept =
                tables.sweep(head, now.saturating_sub(head.keep), now.saturating_sub(CLIENT_MEMORY))?;
            self.has_deleted |= swept.has_deleted;
            if !swept.has_more {
                self.next_sweep = now + SWEEP_PERIOD.min(head.keep.max(1000));
                return Ok(std::mem::take(&mut self.has_deleted));
            }
        }
        Ok(false)
    }

    fn write_part(
        &mut self,
        tables: &mut Tables,
        ledger: &mut Ledger,
        head: &mut Head,
    ) -> Result<(), StoreError> {
        // Another process may have finished a later snapshot.
        let Some(mut draft) = self.draft.take().filter(|draft| draft.entry > head.snapshot.entry) else {
            ledger.abandon_checkpoint();
            return Ok(());
        };
        let Some(part) = ledger.continue_checkpoint(PART_BYTES) else {
            head.snapshot = draft;
            return Ok(());
        };
        self.snapshot_bytes += part.len();
        tables.add_part(&head.name, &mut draft, &part)?;
        self.draft = Some(draft);
        Ok(())
    }
}

fn may_trim(head: &Head, now: u64) -> bool {
    head.trimmed < head.snapshot.entry && now >= head.snapshot.time + TRIM_DELAY
}
