//! Where what a bandit does is written down: in its logs at once, or with a store, once it is stored.

use leveret_core::{BanditObserver, Change, Record};

use super::log::{Log, Logs};

pub(crate) struct Observer {
    pub(super) logs: Logs,
    /// It is there if the bandit has a store.
    pub(super) unstored: Option<Unstored>,
}

/// What has happened since the store's last transaction.
#[derive(Default)]
pub(super) struct Unstored {
    /// The changes that have a line in the log, and the others. Each is its length as a little-endian `u32`, and its bytes.
    pub logged: Vec<u8>,
    pub unlogged: Vec<u8>,
    /// The lines for the bandit's own logs.
    pub decided: Vec<Vec<u8>>,
    pub settled: Vec<Vec<u8>>,
}

impl BanditObserver for Observer {
    fn decided(&mut self, record: &Record) {
        let held = self.unstored.as_mut().map(|unstored| &mut unstored.decided);
        add_line(self.logs.decided.as_deref(), held, record, None);
    }

    fn settled(&mut self, record: &Record, default_reward: f32) {
        let held = self.unstored.as_mut().map(|unstored| &mut unstored.settled);
        add_line(self.logs.settled.as_deref(), held, record, Some(default_reward));
    }

    fn changed(&mut self, change: Change) {
        let Some(Unstored { logged, unlogged, .. }) = &mut self.unstored else { return };
        let changes = if change.is_logged() { logged } else { unlogged };
        changes.extend([0; 4]);
        let start = changes.len();
        change.write(changes);
        let length = (changes.len() - start) as u32;
        changes[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    fn needs_all_actions(&self) -> bool {
        self.logs.settled.is_some() || self.unstored.is_some()
    }
}

fn add_line(
    log: Option<&Log>,
    held: Option<&mut Vec<Vec<u8>>>,
    record: &Record,
    default_reward: Option<f32>,
) {
    let Some(log) = log else { return };
    let mut line = Vec::with_capacity(record.size());
    record.write_line(default_reward, &mut line);
    line.push(b'\n');
    match held {
        Some(held) => held.push(line),
        None => log.add(line),
    }
}
