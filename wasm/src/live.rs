//! A bandit's calls. Times are milliseconds since 1970.

use leveret_core::{Error, Ledger, Record, Settled, Tape, Waiting};
use wasm_bindgen::prelude::*;

use crate::{Engine, Failure, Pieces, reply};

/// The decisions that wait for their rewards.
#[wasm_bindgen]
pub struct Live {
    ledger: Ledger,
    /// Gets each change that is made here, as `ts/lines.ts` reads it, if anyone is to log or store it.
    changes: Option<Pieces>,
    /// Whether other copies share its journal. Then it takes silences only when told, and up to date with them.
    is_shared: bool,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/bandit.ts")]
impl Live {
    pub fn create(
        seed: u64,
        window: Option<f64>,
        default_reward: Option<f64>,
        max_pending: Option<f64>,
        max_pending_bytes: Option<f64>,
        changes: Option<Pieces>,
        is_shared: bool,
    ) -> Result<Self, Failure> {
        let usual = Waiting::default();
        let waiting = Waiting {
            window: window.map_or(usual.window, |window| window as u64),
            default_reward: default_reward.map_or(usual.default_reward, |reward| reward as f32),
            max_pending: max_pending.map_or(usual.max_pending, |count| count as usize),
            max_pending_bytes: max_pending_bytes.map_or(usual.max_pending_bytes, |bytes| bytes as usize),
        };
        Ok(Self { ledger: Ledger::new(waiting, seed)?, changes, is_shared })
    }

    /// The ranking, and then the id in four parts.
    pub fn choose(&mut self, engine: &mut Engine, request: Vec<u8>, now: f64) -> Result<Vec<f64>, Failure> {
        let mut tape = Tape::default();
        tape.bytes = request;
        let ranking = engine.workspace.rank_request(&engine.learner, &tape)?.to_vec();
        let record = self.ledger.draw(ranking, tape, now as u64)?;
        if !self.is_shared {
            self.settle_silent(engine, now, Some(&record))?;
        }
        if let Some(changes) = &self.changes {
            changes.push(record.change().into());
        }
        let decision = reply::decision(&record);
        self.ledger.insert(record);
        Ok(decision)
    }

    /// The receipt's number.
    pub fn reward(&mut self, engine: &mut Engine, id: &str, reward: f32, now: f64) -> Result<u8, Failure> {
        let receipt = match self.ledger.reward(id, reward, now as u64)? {
            Ok(settled) => self.settle(engine, &settled).map(|()| 0)?,
            Err(receipt) => receipt as u8,
        };
        if !self.is_shared {
            self.settle_silent(engine, now, None)?;
        }
        Ok(receipt)
    }

    pub fn expire(&mut self, engine: &mut Engine, now: f64) -> Result<(), Failure> {
        Ok(self.settle_silent(engine, now, None)?)
    }

    /// Makes a change from the journal.
    pub fn apply(&mut self, engine: &mut Engine, change: &[u8]) -> Result<(), Failure> {
        Ok(self.ledger.apply(change)?.map_or(Ok(()), |settled| learn(engine, &settled))?)
    }

    pub fn checkpoint(&self, model: &[u8]) -> Result<Vec<u8>, Failure> {
        Ok(self.ledger.checkpoint(model)?)
    }

    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<(), Failure> {
        Ok(self.ledger.restore(checkpoint)?)
    }

    /// A field of [`Counts`](leveret_core::Counts), by its position.
    pub fn count(&self, field: usize) -> f64 {
        let of = self.ledger.counts();
        let counts = [of.pending, of.rewarded, of.expired, of.evicted, of.repeated, of.late, of.unknown];
        counts.get(field).map_or(0.0, |count| *count as f64)
    }
}

impl Live {
    fn settle_silent(
        &mut self,
        engine: &mut Engine,
        now: f64,
        incoming: Option<&Record>,
    ) -> Result<(), Error> {
        while let Some(settled) = self.ledger.expire(now as u64, incoming) {
            self.settle(engine, &settled)?;
        }
        Ok(())
    }

    fn settle(&self, engine: &mut Engine, settled: &Settled) -> Result<(), Error> {
        if let Some(changes) = &self.changes {
            changes.push(settled.change().into());
        }
        learn(engine, settled)
    }
}

fn learn(engine: &mut Engine, settled: &Settled) -> Result<(), Error> {
    settled.record.teach(&mut engine.learner, &mut engine.workspace, settled.reward)
}
