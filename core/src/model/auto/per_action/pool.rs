//! Which actions have a regression of their own: those that keep being on offer.

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

use super::regression::{ActionRegression, UpdateBuffers};
use crate::kernel::{LANES, Lanes};
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// The most actions that have a regression.
pub(super) const MAX_REGRESSIONS: usize = 256;
/// From this many regressions on, a new one replaces one whose action has not been on offer for [`MAX_ABSENCE`] events.
const MIN_TO_REPLACE: usize = 32;
const MAX_ABSENCE: u32 = 1024;
/// In the first events every action seems common. One that proves rare keeps its regression only if that has this many plays.
const MIN_PLAYS_TO_KEEP: f32 = 4.0;
/// The counts of recent offers are halved after this many events.
const HALVING_PERIOD: u32 = 32;
/// The number of counts of recent offers.
const COUNTERS: usize = 1 << 14;

/// The regressions, and the counts that decide which actions get one.
#[derive(Debug, Clone)]
pub(super) struct RegressionPool {
    pub members: Vec<ActionRegression>,
    /// How often each hashed identity has been on offer of late. Each count is a byte, four to a word, lowest first.
    offers: Vec<u32>,
    /// The number of events learned, modulo 2^32.
    pub clock: u32,
}

impl RegressionPool {
    pub fn new() -> Self {
        Self { members: Vec::new(), offers: vec![0; COUNTERS / 4], clock: 0 }
    }

    /// The position of an action's regression. If it has none, but has been on offer in a third of the recent events,
    /// the position that it would get.
    #[inline]
    pub fn position_for(&self, identity: u32) -> Option<usize> {
        if let Some(position) = self.members.iter().position(|member| member.identity == identity) {
            return Some(position);
        }
        // This is the count of an action that is always on offer.
        let recent_events = self.clock.min(HALVING_PERIOD + self.clock % HALVING_PERIOD);
        if 3 * self.offers_of(identity) < recent_events {
            return None;
        }
        let is_absent =
            |member: &ActionRegression| self.clock.wrapping_sub(member.last_offered) > MAX_ABSENCE;
        if self.members.len() >= MIN_TO_REPLACE
            && let Some(position) = self.members.iter().position(is_absent)
        {
            return Some(position);
        }
        (self.members.len() < MAX_REGRESSIONS).then_some(self.members.len())
    }

    /// The action's regression, if it is at `position`.
    #[inline]
    pub fn get(&self, position: usize, identity: u32) -> Option<&ActionRegression> {
        self.members.get(position).filter(|member| member.identity == identity)
    }

    /// The action's regression, which is started at `position` if it is not there.
    pub fn get_or_start(&mut self, position: usize, identity: u32) -> &mut ActionRegression {
        if self.get(position, identity).is_none() {
            let new = ActionRegression::new(identity, self.clock);
            match self.members.get_mut(position) {
                Some(old) => *old = new,
                None => self.members.push(new),
            }
        }
        &mut self.members[position]
    }

    /// Notes that an action is on offer.
    pub fn note_offer(&mut self, identity: u32) {
        if self.offers_of(identity) < 0xff {
            self.offers[identity as usize % COUNTERS / 4] += 1 << (identity % 4 * 8);
        }
        if let Some(member) = self.members.iter_mut().find(|member| member.identity == identity) {
            member.last_offered = self.clock;
        }
    }

    /// Advances the clock, and when that is due halves the counts of offers and drops the regressions of rare actions.
    pub fn end_event(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        if self.clock.is_multiple_of(HALVING_PERIOD) && self.clock != HALVING_PERIOD {
            for counts in &mut self.offers {
                *counts = *counts >> 1 & 0x7f7f_7f7f;
            }
            let mut members = core::mem::take(&mut self.members);
            members.retain(|member| member.plays >= MIN_PLAYS_TO_KEEP || self.offers_of(member.identity) > 1);
            self.members = members;
        }
    }

    /// Takes this event's share of the steps that halve every regression's past once in `half_life` events.
    ///
    /// `vector` is working memory.
    pub fn forget(
        &mut self,
        level: Level,
        half_life: u32,
        vector: &mut Vec<Lanes>,
        buffers: &mut UpdateBuffers,
    ) {
        /// A step costs as much as an event. Regressions that would need more steps than this have few events to a
        /// half-life, and forget more slowly.
        const MAX_STEPS_PER_EVENT: u64 = 4;
        let half_life = u64::from(half_life);
        let dimensions: usize = self.members.iter().map(|member| member.vectors() * LANES).sum();
        let steps_per_half_life = (dimensions as u64).min(MAX_STEPS_PER_EVENT * half_life);
        let steps_before = |event: u64| event * steps_per_half_life / half_life;
        let event = u64::from(self.clock);
        for step in steps_before(event)..steps_before(event + 1) {
            let position = (step % self.members.len() as u64) as usize;
            self.members[position].forget(level, vector, buffers);
        }
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put(&self.clock);
        lists.put_all(&self.offers);
        lists.put(&(self.members.len() as u32));
        for member in &self.members {
            member.write(lists);
        }
    }

    /// Reads a pool whose contexts take this many `vectors`.
    pub fn read(&mut self, lists: &mut ListReader, vectors: usize) -> Result<(), FileError> {
        self.clock = lists.get()?;
        lists.fill(&mut self.offers)?;
        for _ in 0..lists.count(MAX_REGRESSIONS)? {
            self.members.push(ActionRegression::read(lists, vectors)?);
        }
        Ok(())
    }

    #[inline]
    fn offers_of(&self, identity: u32) -> u32 {
        self.offers[identity as usize % COUNTERS / 4] >> (identity % 4 * 8) & 0xff
    }
}
