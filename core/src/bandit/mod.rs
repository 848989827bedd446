//! The loop around a learner: draw an action, remember the decision, and join its reward once.

mod record;
mod stored;

use alloc::{boxed::Box, vec::Vec};

pub use record::{DecisionId, Record};

use crate::config::Config;
use crate::explore::Ranked;
use crate::format::Tape;
use crate::util::error::{ConfigError, Error, Fault};

/// At least this many settled decisions are remembered, to tell a repeated or late reward from an unknown one.
const REMEMBERED: usize = 1 << 15;
/// So that a reward over the smallest probability can still be squared.
const LARGEST_REWARD: f32 = 1e12;

/// How long decisions wait for their rewards, and how many may.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waiting {
    /// In milliseconds. The default is ten minutes.
    pub window: u64,
    /// What silence is worth. The default is 0.
    pub default_reward: f32,
    /// Past this many, the oldest is taken as silence. The default is 100,000.
    pub max_pending: usize,
    /// The same for the memory that they hold, up to 2 GiB. The default is 256 MiB.
    pub max_pending_bytes: usize,
}

impl Default for Waiting {
    fn default() -> Self {
        Self { window: 600_000, default_reward: 0.0, max_pending: 100_000, max_pending_bytes: 256 << 20 }
    }
}

/// What became of a reward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Receipt {
    /// It was joined to its decision, and learned.
    Learned,
    /// The decision has had a reward already.
    Repeated,
    /// The decision has been taken as silence: its window ended, or it was evicted.
    Late,
    /// No such decision was made here, or it was settled too long ago to be remembered.
    Unknown,
}

/// What a bandit has done since it was made or loaded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Decisions that are waiting now.
    pub pending: u64,
    /// Decisions whose reward was learned.
    pub rewarded: u64,
    /// Decisions whose window ended in silence.
    pub expired: u64,
    /// Decisions taken as silence early, to make room. Many of these mean that rewards are being lost.
    pub evicted: u64,
    /// Rewards that were [`Receipt::Repeated`].
    pub repeated: u64,
    /// Rewards that were [`Receipt::Late`].
    pub late: u64,
    /// Rewards that were [`Receipt::Unknown`].
    pub unknown: u64,
}

/// A decision that has stopped waiting.
#[derive(Debug, Clone)]
pub struct Settled {
    /// The decision.
    pub record: Box<Record>,
    /// Its reward, or the default.
    pub reward: f32,
    is_silent: bool,
}

#[derive(Debug, Clone)]
enum State {
    Pending(Box<Record>),
    Rewarded,
    Silent,
}

/// The decisions that wait for a reward. It hands each one back exactly once, for its owner to learn and log.
/// Times are milliseconds since 1970.
#[derive(Debug, Clone)]
pub struct Ledger {
    waiting: Waiting,
    /// By id, and so by time.
    entries: Vec<(DecisionId, State)>,
    /// No entry before this one is pending.
    oldest: usize,
    bytes: usize,
    counts: Counts,
    last_stamp: u64,
    random: u64,
}

impl Config {
    /// Completes the options of a new `Bandit`: it has `--auto`, unless they ask for another policy.
    pub fn suit_bandit(&mut self) {
        self.auto |= !self.cb_explore_adf;
        self.chain_hash = true;
    }

    /// Whether a learner with these options can serve a `Bandit`.
    pub fn check_serves_bandit(&self) -> Result<(), ConfigError> {
        self.check_use(crate::config::Use::Bandit)
    }
}

impl Ledger {
    /// An empty ledger, whose draws and ids follow from `seed`.
    pub fn new(waiting: Waiting, seed: u64) -> Result<Self, Error> {
        check_reward("default reward", waiting.default_reward)?;
        let waiting = Waiting { max_pending_bytes: waiting.max_pending_bytes.min(1 << 31), ..waiting };
        let counts = Counts::default();
        Ok(Self { waiting, entries: Vec::new(), oldest: 0, bytes: 0, counts, last_stamp: 0, random: seed })
    }

    /// What has happened so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Draws one of the actions that a learner ranked for `request`. [`Self::insert`] makes it wait.
    pub fn draw(&mut self, mut ranking: Vec<Ranked>, request: Tape, now: u64) -> Result<Box<Record>, Error> {
        // With 53 bits, even the smallest probability is a true one.
        let total: f64 = ranking.iter().map(|ranked| f64::from(ranked.probability)).sum();
        let mut mark = (self.next_random() >> 11) as f64 / (1u64 << 53) as f64 * total;
        let drawn = ranking.iter().position(|ranked| {
            mark -= f64::from(ranked.probability);
            mark < 0.0
        });
        let Some(&chosen) = ranking.get(drawn.unwrap_or(0)) else { return Err(Fault::NoActions.at(1)) };
        ranking.copy_within(..drawn.unwrap_or(0), 1);
        ranking[0] = chosen;

        let stamp = now << DecisionId::COUNT_BITS;
        self.last_stamp =
            if self.last_stamp >> DecisionId::COUNT_BITS == now { self.last_stamp + 1 } else { stamp };
        let mut id = DecisionId { stamp: self.last_stamp, nonce: self.next_random() ^ self.next_random() };
        // A checkpoint that is loaded under its own seed and a stopped clock would repeat an id.
        while self.find(id).is_ok() {
            id.nonce = self.next_random();
        }
        Ok(Box::new(Record { id, ranking, request }))
    }

    /// Lets a decision wait, unless it is known already.
    pub fn insert(&mut self, record: Box<Record>) {
        self.enter(record.id, State::Pending(record));
    }

    /// Joins a reward to its decision, or says why not.
    pub fn reward(&mut self, id: &str, reward: f32, now: u64) -> Result<Result<Settled, Receipt>, Error> {
        check_reward("reward", reward)?;
        let at = DecisionId::parse(id).and_then(|id| self.find(id).ok());
        let (count, receipt) = match at.map(|at| (at, &self.entries[at])) {
            Some((at, (id, State::Pending(_)))) if !self.has_ended(*id, now) => {
                self.counts.rewarded += 1;
                return Ok(self.settle(at, reward, false).ok_or(Receipt::Unknown));
            }
            Some((_, (_, State::Rewarded))) => (&mut self.counts.repeated, Receipt::Repeated),
            Some(_) => (&mut self.counts.late, Receipt::Late),
            None => (&mut self.counts.unknown, Receipt::Unknown),
        };
        *count += 1;
        Ok(Err(receipt))
    }

    /// Takes the oldest decision as silence, if its window has ended or there is no room for it beside
    /// `incoming`. Call it until it gives `None`.
    pub fn expire(&mut self, now: u64, incoming: Option<&Record>) -> Option<Settled> {
        while !matches!(self.entries.get(self.oldest)?.1, State::Pending(_)) {
            self.oldest += 1;
        }
        let is_crowded = self.counts.pending as usize + usize::from(incoming.is_some())
            > self.waiting.max_pending
            || self.bytes + incoming.map_or(0, Record::size) > self.waiting.max_pending_bytes;
        match self.has_ended(self.entries[self.oldest].0, now) {
            true => self.counts.expired += 1,
            false if is_crowded => self.counts.evicted += 1,
            false => return None,
        }
        self.settle(self.oldest, self.waiting.default_reward, true)
    }

    fn has_ended(&self, id: DecisionId, now: u64) -> bool {
        now >= id.time().saturating_add(self.waiting.window)
    }

    /// Where the id is, or else where it belongs.
    fn find(&self, id: DecisionId) -> Result<usize, usize> {
        match self.entries.last() {
            Some((last, _)) if *last < id => Err(self.entries.len()),
            Some((last, _)) if *last == id => Ok(self.entries.len() - 1),
            _ => self.entries.binary_search_by(|(other, _)| other.cmp(&id)),
        }
    }

    fn enter(&mut self, id: DecisionId, state: State) {
        let Err(at) = self.find(id) else { return };
        if let State::Pending(record) = &state {
            (self.bytes, self.oldest) = (self.bytes + record.size(), self.oldest.min(at));
            self.counts.pending += 1;
        }
        self.entries.insert(at, (id, state));
    }

    fn settle(&mut self, at: usize, reward: f32, is_silent: bool) -> Option<Settled> {
        let state = &mut self.entries[at].1;
        let closed = match state {
            State::Pending(_) if is_silent => State::Silent,
            State::Pending(_) => State::Rewarded,
            _ => return None,
        };
        let State::Pending(record) = core::mem::replace(state, closed) else { return None };
        self.bytes -= record.size();
        self.counts.pending -= 1;
        // Those that were settled go in bulk, the oldest first, so that each costs little.
        if self.entries.len() - self.counts.pending as usize >= 2 * REMEMBERED {
            let mut dropped = 0;
            self.entries.retain(|(id, state)| {
                let goes = dropped < REMEMBERED && *id != record.id && !matches!(state, State::Pending(_));
                dropped += usize::from(goes);
                !goes
            });
            self.oldest = 0;
        }
        Some(Settled { record, reward, is_silent })
    }

    /// SplitMix64.
    fn next_random(&mut self) -> u64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
}

fn check_reward(name: &str, reward: f32) -> Result<(), Error> {
    match reward.abs() <= LARGEST_REWARD {
        true => Ok(()),
        false => Err(Fault::field(name.as_bytes(), "a number from -1e12 to 1e12").at(1)),
    }
}
