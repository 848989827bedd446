//! Large tables, which keep only the slots in use.
//!
//! Data seldom uses more than a small part of a large table, but scatters that over all its pages. So such a table
//! starts compact: each slot that is written gets the next free place, and a [`Directory`] says which. Time and memory
//! then follow the data, and not `-b`. Once many slots are in use, each moves to the place of its own number.
//!
//! The kernels are given places for hashes, so both forms do the same arithmetic and give the same bits.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::directory::Directory;
use super::{Layout, Weights};
use crate::kernel::{FAVOURS_SPEED, LANES, NO_PLACE, PaddedTerms, Places};

/// A smaller table takes only milliseconds to clear.
const MIN_BITS: u32 = 22;
/// The weights of a larger table miss every cache, which costs as much as a lookup does.
const MAX_CACHED_BITS: u32 = 24;
/// Larger groups fill whole pages by themselves.
const MAX_GROUP_BITS: u32 = 8;

impl Weights {
    /// Makes a table compact that nothing has been written to, if that suits it. The terms' hashes are shifted left
    /// by `shift`.
    pub(super) fn make_compact(&mut self, shift: u32) {
        let Layout { bits, heads, initial_weight, initial_state, .. } = self.layout;
        let starts_at_zero = initial_weight.to_bits() == 0 && initial_state.to_bits() == 0;
        let has_groups = shift <= MAX_GROUP_BITS && heads <= 1 << shift;
        if FAVOURS_SPEED && bits >= MIN_BITS && starts_at_zero && has_groups {
            self.directory = Directory::new(bits, shift);
        }
    }

    /// Whether scoring a decision's actions is quicker once the table is spread. That reads many slots that are not
    /// in use, and cannot fetch them ahead.
    pub(super) fn scores_quicker_when_spread(&self) -> bool {
        self.layout.bits <= MAX_CACHED_BITS
    }

    /// Notes that decisions with so many terms were scored, and spreads the table once their lookups have cost about as
    /// much as clearing it does.
    #[inline]
    pub(super) fn count_scored(&mut self, terms: usize) {
        let Some(directory) = &mut self.directory else { return };
        directory.scored_terms = directory.scored_terms.saturating_add(terms);
        if directory.scored_terms > self.table.len() / 2 && self.scores_quicker_when_spread() {
            self.spread();
        }
    }

    /// The memory that a compact table can come to use: its weights, its states and its directory.
    pub(super) fn compact_memory(&self) -> Option<[&[f32]; 3]> {
        let directory = self.directory()?;
        let places = directory.capacity();
        Some([&self.table[..places], &self.state[..places * self.layout.state_width], directory.memory()])
    }

    /// The directory, while the table is compact.
    #[inline(always)]
    pub(super) fn directory(&self) -> Option<&Directory> {
        self.directory.as_ref().filter(|_| FAVOURS_SPEED)
    }

    /// See [`Self::directory`].
    #[inline(always)]
    pub(super) fn places(&self) -> Option<Places<'_>> {
        self.directory().map(Directory::places)
    }

    /// Where a slot is to be read.
    #[inline]
    pub(super) fn place_of(&self, slot: usize) -> usize {
        let Some(directory) = self.directory() else { return slot };
        let head = slot % directory.group_len();
        directory.places().find((slot - head) as u32) as usize + head
    }

    /// Where a slot is to be written.
    #[inline]
    pub(super) fn claim(&mut self, slot: usize) -> usize {
        if FAVOURS_SPEED && let Some(directory) = &mut self.directory {
            let head = slot % directory.group_len();
            match directory.find_or_insert((slot - head) as u32) {
                Some(place) => return place as usize + head,
                None => self.spread(),
            }
        }
        slot
    }

    /// The number of places up to the last that may have been written.
    #[inline]
    pub(super) fn places_in_use(&self) -> usize {
        self.directory().map_or(self.table.len(), Directory::end)
    }

    /// Moves each slot to the place of its own number, if the table is compact.
    pub fn spread(&mut self) {
        let Some(directory) = self.directory.take().filter(|_| FAVOURS_SPEED) else { return };
        let move_groups = |floats: &mut [f32], width: usize| {
            let compact = floats[..directory.end() * width].to_vec();
            floats[..compact.len()].fill(0.0);
            let len = directory.group_len() * width;
            for (slot, place) in directory.groups() {
                floats[slot * width..][..len].copy_from_slice(&compact[place * width..][..len]);
            }
        };
        move_groups(&mut self.table, 1);
        move_groups(&mut self.state, self.layout.state_width);
    }
}

/// The places of an example's terms in a compact table, which are looked up once for its scores and updates.
#[derive(Debug, Clone, Default)]
pub(super) struct TermPlaces {
    places: Vec<[u32; LANES]>,
    progress: Progress,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Unknown,
    /// They have been looked up, and some may be [`NO_PLACE`].
    Found,
    /// Each term has a place of its own.
    Claimed,
}

impl TermPlaces {
    /// Forgets the places, since the terms have changed.
    #[inline(always)]
    pub fn forget(&mut self) {
        self.progress = Progress::Unknown;
    }

    /// `terms` with their places for hashes, to read the table by.
    #[inline(always)]
    pub fn find<'a>(
        &'a mut self,
        level: Level,
        weights: &Weights,
        terms: PaddedTerms<'a>,
    ) -> PaddedTerms<'a> {
        let Some(directory) = weights.directory() else { return terms };
        if self.progress == Progress::Unknown {
            self.look_up(level, directory, terms);
        }
        PaddedTerms { hashes: &self.places, ..terms }
    }

    /// Gives each term a place of its own, so that the table may also be written by what [`Self::find`] returns.
    #[inline(always)]
    pub fn claim(&mut self, level: Level, weights: &mut Weights, terms: PaddedTerms) {
        if weights.directory().is_some() && self.progress != Progress::Claimed {
            self.find(level, weights, terms);
            self.claim_missing(weights, terms);
        }
    }

    fn look_up(&mut self, level: Level, directory: &Directory, terms: PaddedTerms) {
        let places = directory.places();
        self.places.resize(terms.hashes.len(), [NO_PLACE; LANES]);
        dispatch!(level, simd => for (found, hashes) in self.places.iter_mut().zip(terms.hashes) {
            *found = places.find_lanes(simd, hashes);
        });
        self.progress = Progress::Found;
    }

    fn claim_missing(&mut self, weights: &mut Weights, terms: PaddedTerms) {
        const STRETCH: usize = u64::BITS as usize;
        self.progress = Progress::Claimed;
        let Some(directory) = &mut weights.directory else { return };
        let hashes = terms.hashes.as_flattened()[..terms.len].chunks(STRETCH);
        for (hashes, places) in hashes.zip(self.places.as_flattened_mut()[..terms.len].chunks_mut(STRETCH)) {
            // New terms come at random, so a branch on each term would often be mispredicted.
            let mut missing = places.iter().rfold(0, |bits, place| bits << 1 | u64::from(*place == NO_PLACE));
            while missing != 0 {
                let term = missing.trailing_zeros() as usize;
                missing &= missing - 1;
                match directory.find_or_insert(hashes[term]) {
                    Some(place) => places[term] = place,
                    None => return weights.spread(),
                }
            }
        }
    }
}
