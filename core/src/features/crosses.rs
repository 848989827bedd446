//! The crosses among the namespaces of the event at hand, and how many terms they make.

use alloc::boxed::Box;

use super::patterns::{CrossList, Patterns};
use crate::data::{Event, Row};
use crate::util::error::Fault;
use crate::util::limits::MAX_TERMS;
use crate::util::namespace::{NamespaceSet, SLOT, SLOT_ID};

/// [`Patterns`] with their wildcards filled in. A cross with an absent namespace is empty, so one expansion
/// serves every event whose namespaces it covers.
#[derive(Debug, Clone, Default)]
pub(crate) struct Crosses {
    list: CrossList,
    /// The namespaces that the wildcards were filled with.
    covered: NamespaceSet,
    /// The fingerprint of the patterns that were expanded.
    fingerprint: Option<u32>,
    has_longer: bool,
}

impl Crosses {
    /// Gets ready for an event, or refuses it as too large.
    #[inline]
    pub fn prepare(
        &mut self,
        patterns: &Patterns,
        event: &Event,
        permutations: bool,
    ) -> Result<(), Box<Fault>> {
        let slots = &event.slots.rows;
        let mut namespaces = NamespaceSet::default();
        if patterns.has_wildcards {
            namespaces = event.shared.namespaces.union(event.actions.namespaces()).union(slots.namespaces());
            if !slots.is_empty() {
                namespaces.insert(SLOT);
            }
        }
        if self.fingerprint != Some(patterns.fingerprint) || !namespaces.difference(self.covered).is_empty() {
            self.cover(patterns, namespaces)?;
        }
        // The bias and a slot's number are in no row.
        let features = event.shared.len() + event.actions.indices().len() + slots.indices().len() + 2;
        if features > patterns.safe_features && self.max_terms(event, permutations) > MAX_TERMS as f64 {
            return Err(Fault::TOO_MANY_TERMS.into());
        }
        Ok(())
    }

    /// The crosses of two namespaces.
    #[inline]
    pub fn pairs(&self) -> &[[u8; 2]] {
        self.list.pairs()
    }

    /// Whether there is a cross of three or more namespaces.
    #[inline]
    pub fn has_longer(&self) -> bool {
        self.has_longer
    }

    /// The crosses of three or more namespaces.
    pub fn longer(&self) -> impl Iterator<Item = &[u8]> {
        self.list.at_least(3)
    }

    /// All the crosses, the shortest first.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.list.iter()
    }

    /// Expands the patterns for `namespaces`, and also for those covered so far unless that makes too many crosses.
    #[cold]
    fn cover(&mut self, patterns: &Patterns, namespaces: NamespaceSet) -> Result<(), Box<Fault>> {
        let mut covered = namespaces;
        if self.fingerprint == Some(patterns.fingerprint) {
            covered = covered.union(self.covered);
        }
        let list = patterns.expand(covered).or_else(|_| {
            covered = namespaces;
            patterns.expand(covered)
        })?;
        let has_longer = list.at_least(3).next().is_some();
        *self = Self { list, covered, fingerprint: Some(patterns.fingerprint), has_longer };
        Ok(())
    }

    /// The number of terms of an action that had each namespace at its largest.
    #[inline(never)]
    fn max_terms(&self, event: &Event, permutations: bool) -> f64 {
        let mut sizes = [0u32; 256];
        add_largest_sizes(&mut sizes, &mut core::iter::once(event.shared));
        add_largest_sizes(&mut sizes, &mut event.actions.iter());
        add_largest_sizes(&mut sizes, &mut event.slots.rows.iter());
        sizes[usize::from(SLOT)] += event.slots.rows.iter().map(|slot| slot.len() as u32).max().unwrap_or(0);
        sizes[usize::from(SLOT_ID)] += 1;
        let size_of = |namespace: u8| sizes[usize::from(namespace)] as usize;
        let crossed = self.iter().map(|cross| count_cross(cross, permutations, &size_of));
        crossed.chain(sizes.map(f64::from)).sum()
    }
}

/// Adds to each namespace's size the most features that any of `rows` has in it.
fn add_largest_sizes(sizes: &mut [u32; 256], rows: &mut dyn Iterator<Item = Row>) {
    let mut largest = [0; 256];
    for span in rows.flat_map(|row| row.spans) {
        let size = &mut largest[usize::from(span.namespace)];
        *size = (span.end - span.start).max(*size);
    }
    for (size, largest) in sizes.iter_mut().zip(largest) {
        *size += largest;
    }
}

/// The number of terms of a cross whose namespaces have these sizes.
///
/// Without `permutations`, a namespace of `n` features that comes `k` times in a row yields the
/// `n * (n + 1) * ... * (n + k - 1) / k!` combinations with repetition.
#[inline]
pub(crate) fn count_cross(cross: &[u8], permutations: bool, size_of: &dyn Fn(u8) -> usize) -> f64 {
    let mut terms = 1.0;
    let mut repeats = 0.0;
    for (at, &namespace) in cross.iter().enumerate() {
        let is_repeat = !permutations && at > 0 && cross[at - 1] == namespace;
        repeats = if is_repeat { repeats + 1.0 } else { 0.0 };
        terms *= size_of(namespace) as f64 + repeats;
        if is_repeat {
            terms /= repeats + 1.0;
        }
    }
    terms
}
