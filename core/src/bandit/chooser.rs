//! The part of a bandit that every decision must pass: its random draws, its ids and its holdout.

use alloc::boxed::Box;

use xxhash_rust::xxh64::xxh64;

use super::id::DecisionId;
use super::model::Draw;
use super::offer::{Chosen, Offer};
use super::options::BanditOptions;
use super::own_ids::OwnIds;
use super::record::Record;
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_ID_BYTES;

/// Makes decisions of a model's draws. Its random state is never saved, so that copies of one model draw independently.
#[derive(Debug, Clone)]
pub struct Chooser {
    state: u64,
    /// That of the newest id that it knows. Ids never go back, whatever the clock does.
    last_stamp: u64,
    holdout: f32,
    pub(super) own_ids: OwnIds,
}

/// What is settled about a decision before the model is asked.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// The actions are drawn by these.
    pub(super) bits: u64,
    pub(super) is_holdout: bool,
    /// A hash of the subject, by which the subjects of each arm fall into groups.
    pub(super) cohort: u8,
}

/// The id in a call, with the decision that it stands for.
#[derive(Debug, Clone, Copy)]
pub struct ResolvedId<'a> {
    pub(super) text: &'a str,
    pub(super) decision: Option<DecisionId>,
}

/// What a decision has for the ledger.
#[derive(Debug)]
pub enum Arrival {
    /// It is new.
    Decision(Box<Record>),
    /// It was asked for again, and not as deferred, so it has been shown.
    Activation(DecisionId),
    /// It was asked for again as deferred.
    Nothing,
}

impl Chooser {
    pub(super) fn new(options: &BanditOptions) -> Self {
        Self { state: 0, last_stamp: 0, holdout: options.holdout, own_ids: OwnIds::new(options.waiting) }
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.state = seed;
    }

    /// Takes the holdout and the window of `options`.
    pub fn configure(&mut self, options: &BanditOptions) {
        self.holdout = options.holdout;
        self.own_ids.waiting = options.waiting;
    }

    /// Checks an offer, and settles what is random about its decision.
    pub fn plan(&mut self, offer: &Offer) -> Result<Plan, Error> {
        if offer.count == 0 {
            return Err(Fault::field(b"count", "1 or more").into());
        }
        for (name, text) in [("id", offer.id), ("subject", offer.subject)] {
            if text.is_some_and(|text| text.is_empty() || text.len() > MAX_ID_BYTES) {
                return Err(Fault::field(name.as_bytes(), "of 1 to 1,024 bytes, or left out").into());
            }
        }
        let bits = self.next_bits();
        // The seed is fixed, so that every copy of a bandit holds out the same subjects.
        let subject = offer.subject.or(offer.id).map_or(mix(bits), |subject| xxh64(subject.as_bytes(), 0));
        let is_holdout = ((subject >> 32) as f64) < f64::from(self.holdout) * (1u64 << 32) as f64;
        Ok(Plan { bits, is_holdout, cohort: subject as u8 })
    }

    /// Makes a decision of a draw, unless its own id has one already whose actions are still on offer.
    pub fn decide(&mut self, Draw(mut record): Draw, now: u64) -> (Chosen, Arrival) {
        if let Some(earlier) = self.own_ids.repeat(&record, now) {
            let arrival = if record.is_deferred { Arrival::Nothing } else { Arrival::Activation(earlier.id) };
            return (earlier, arrival);
        }
        self.last_stamp = self.last_stamp.saturating_add(1).max(now << DecisionId::COUNT_BITS);
        record.id = DecisionId { stamp: self.last_stamp, nonce: self.next_bits() ^ self.next_bits() };
        record.time = now;
        self.own_ids.add(&record);
        (record.chosen(), Arrival::Decision(record))
    }

    /// The decision that an id stands for, whether it is a caller's own or the bandit's.
    pub fn resolve<'a>(&self, id: &'a str) -> ResolvedId<'a> {
        ResolvedId { text: id, decision: self.own_ids.find(id).or_else(|| DecisionId::parse(id)) }
    }

    /// The decisions that callers have named, for a checkpoint.
    pub fn own_ids(&self) -> &OwnIds {
        &self.own_ids
    }

    /// Takes note of a decision that another copy has made.
    pub(super) fn learn_of(&mut self, record: &Record) {
        self.follow(record.id);
        self.own_ids.add(record);
    }

    /// Makes later ids come after this one.
    pub(super) fn follow(&mut self, id: DecisionId) {
        self.last_stamp = self.last_stamp.max(id.stamp);
    }

    /// The next output of SplitMix64.
    fn next_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.state)
    }
}

fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
