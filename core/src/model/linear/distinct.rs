//! The distinct features among a decision's actions.
//!
//! Actions share many: a topic, a source, and the name of every number. Each need be crossed with the context
//! only once.

use alloc::{boxed::Box, vec::Vec};
use core::hint::select_unpredictable;
use core::ops::Range;

use crate::data::Rows;
use crate::kernel::{LANES, Table, TableMut};
use crate::util::namespace::NamespaceSet;

#[derive(Debug, Clone)]
pub(super) struct Distinct {
    /// The features' indices, by namespace. Each namespace starts a vector.
    keys: Vec<u32>,
    /// Where each of the actions' features is among those.
    places: Vec<u32>,
    namespaces: Box<[Namespace; 256]>,
    /// By its low bits, the last index that was listed, and its place counted from the first decision ever.
    /// So what earlier decisions left here is told by its place, and needs no clearing.
    listed: Vec<[u32; 2]>,
    /// The places that earlier decisions took.
    past: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Namespace {
    /// In all the actions together.
    features: u32,
    start: u32,
    count: u32,
}

impl Default for Distinct {
    fn default() -> Self {
        let (keys, places, listed) = Default::default();
        Self { keys, places, namespaces: Box::new([Namespace::default(); 256]), listed, past: u32::MAX }
    }
}

impl Distinct {
    /// `present` has the namespaces of `actions`.
    #[inline(always)]
    pub fn count(&mut self, actions: &Rows, present: NamespaceSet) {
        present.iter().for_each(|letter| self.namespaces[usize::from(letter)].features = 0);
        for span in actions.spans() {
            self.namespaces[usize::from(span.namespace)].features += span.end - span.start;
        }
    }

    /// Lists the features that were counted last. Two indices with the same low bits can make each other be listed
    /// twice, which only costs time.
    #[inline(always)]
    pub fn list(&mut self, actions: &Rows, present: NamespaceSet) {
        let (mut indices, spans) = (actions.indices(), actions.spans());
        let mut room = 0;
        for letter in present.iter() {
            let namespace = &mut self.namespaces[usize::from(letter)];
            (namespace.start, namespace.count) = (room, 0);
            room += namespace.features.next_multiple_of(LANES as u32);
        }
        if self.keys.len() < room as usize || self.past.checked_add(room).is_none() {
            self.start_anew(room as usize);
        }
        let (mut listed, mut keys) = (TableMut::new(&mut self.listed), TableMut::new(&mut self.keys));
        let mut places = &mut self.places[..indices.len()];
        for span in spans {
            let namespace = &mut self.namespaces[usize::from(span.namespace)];
            let Namespace { start, mut count, .. } = *namespace;
            let first = self.past + start;
            let length = (span.end - span.start) as usize;
            let (own, own_places);
            ((own, indices), (own_places, places)) = (indices.split_at(length), places.split_at_mut(length));
            // Repeats come at random, so nothing here branches on one.
            for (&index, place) in own.iter().zip(own_places) {
                let entry = listed.at(index, 0);
                let found = select_unpredictable(entry[0] == index, entry[1].wrapping_sub(first), u32::MAX);
                let at = select_unpredictable(found < count, found, count);
                *entry = [index, first + at];
                *place = start + at;
                count += u32::from(found >= count);
            }
            namespace.count = count;
        }
        // Above, each load would wait to learn where this store goes.
        self.places.iter().zip(actions.indices()).for_each(|(place, index)| *keys.at(*place, 0) = *index);
        self.past += room;
    }

    /// How many places there are: a power of two.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.keys.len()
    }

    /// How many features of a namespace the actions have together, with repeats.
    #[inline(always)]
    pub fn features(&self, namespace: u8) -> usize {
        self.namespaces[usize::from(namespace)].features as usize
    }

    /// Which vectors hold a namespace's keys, and those. Their spare lanes hold any index.
    #[inline(always)]
    pub fn keys(&self, namespace: u8) -> (Range<usize>, &[[u32; LANES]]) {
        let Namespace { start, count, .. } = self.namespaces[usize::from(namespace)];
        let vectors = start as usize / LANES..((start + count) as usize).div_ceil(LANES);
        (vectors.clone(), &self.keys.as_chunks().0[vectors])
    }

    /// The sum of some of the actions' `values`, each times what `effects` has in its feature's place.
    #[inline(always)]
    pub fn sum(&self, features: Range<usize>, values: &[f32], effects: Table<f32>) -> f32 {
        let terms = self.places[features.clone()].iter().zip(&values[features]);
        terms.fold(0.0, |sum, (place, value)| sum + effects.get(*place, 0) * value)
    }

    #[cold]
    fn start_anew(&mut self, room: usize) {
        /// More would not stay in the nearer caches.
        const MOST_LISTED: usize = 1 << 13;
        let room = room.max(self.keys.len()).max(LANES).next_power_of_two();
        self.keys.resize(room, 0);
        self.places.resize(room, 0);
        self.listed.clear();
        self.listed.resize(MOST_LISTED.min(2 * room), [0; 2]);
        self.past = 1;
    }
}
