//! What a call can do to a bandit while it has the lock, and all that others have stored is known.

use leveret_core::{Error, EventBatch};

use super::error::StoreError;
use super::tables::{Head, Tables};
use crate::bandit::engine::{Engine, Ledger};
use crate::bandit::settings::{Acknowledgement, Settings};

/// The milliseconds for which no window ends while clients are catching up after an outage. They try more often.
pub(super) const GRACE: u64 = 10_000;
/// A client that is always late must not hold up the log, so a grace comes only this long after the last.
const TIME_BETWEEN_GRACES: u64 = 50_000;

pub(crate) struct Turn<'a> {
    pub ledger: &'a mut Ledger,
    pub now: u64,
    pub(super) engine: &'a Engine,
    pub(super) tables: &'a mut Tables,
    pub(super) head: &'a mut Head,
    pub(super) is_deleted: bool,
}

impl Turn<'_> {
    /// The settings in force.
    pub fn settings(&self) -> Settings {
        let own: Settings = serde_json::from_str(&self.head.settings).unwrap_or_default();
        own.laid_over(self.engine.options).into()
    }

    /// Replaces the settings that the bandit has in place of the server's.
    pub fn configure(&mut self, settings: Settings) -> Result<(), Error> {
        self.engine.configure(self.ledger, &settings.laid_over(self.engine.options))?;
        self.head.settings = serde_json::json!(settings).to_string();
        Ok(())
    }

    /// Takes a client's events, of which none counts twice.
    pub fn receive(&mut self, batch: EventBatch) -> Result<Acknowledgement, StoreError> {
        let mut answer = Acknowledgement { time: self.now, settings: self.settings(), unknown: Vec::new() };
        if batch.is_empty() {
            return Ok(answer);
        }
        let client = batch.client();
        let mark = self.tables.mark(&self.head.name, client)?;
        let received = self.ledger.receive(batch, mark, self.now);
        if received.mark != mark {
            self.tables.set_mark(&self.head.name, client, received.mark, self.now)?;
        }
        self.head.has_clients = true;
        if received.has_overdue && self.now > self.head.grace + TIME_BETWEEN_GRACES {
            self.head.grace = self.now + GRACE;
        }
        answer.unknown = received.unknown;
        Ok(answer)
    }

    /// Removes the bandit with its log.
    pub fn delete(&mut self) {
        self.is_deleted = true;
    }
}
