//! Passes over data, of which as much as fits stays where it is learned.

use alloc::vec::Vec;

use super::backend::Store;
use super::examples::Extent;
use super::reader::{ExampleReader, SeenEvents};
use crate::explore::Logged;
use crate::learner::{Learner, Totals};
use crate::train::callback::Callback;
use crate::train::source::BatchSource;
use crate::train::tally::Split;
use crate::train::training::Training;
use crate::util::error::Error;

/// Whole minibatches, except at the end of the data, that a backend has loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chunk<L> {
    /// The examples, as the backend holds them.
    pub loaded: L,
    /// The extent of each minibatch.
    pub extents: Vec<Extent>,
    /// The sums over the events among them that have no label, and so no example.
    unlabelled: Totals,
}

impl<L> Chunk<L> {
    /// Makes a chunk of examples that did not come through a [`Feed`].
    pub fn new(loaded: L, extents: Vec<Extent>) -> Self {
        Self { loaded, extents, unlabelled: Totals::default() }
    }

    /// The sums over the chunk's events, all but their loss.
    pub fn totals(&self) -> Split<Totals> {
        let mut totals = Split { learned: self.unlabelled, held_out: Totals::default() };
        for extent in &self.extents {
            totals.combine(&extent.totals);
        }
        totals
    }
}

/// How much of the data stays with the backend from pass to pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Residency {
    /// All of it, and it is an error if the backend has no room.
    All,
    /// Less than this many bytes, and less still if the backend fills up sooner.
    UpTo(usize),
}

/// Cuts data into chunks and has them loaded. The first pass reads it all, and later ones only if some of it could
/// not stay.
#[derive(Debug)]
pub struct Feed<L> {
    reader: ExampleReader,
    /// How much more may stay.
    residency: Residency,
    /// The first chunks of the data, which stay.
    resident: Vec<Chunk<L>>,
    /// The latest of the other chunks.
    streamed: Option<Chunk<L>>,
    /// Whether `resident` is all the data.
    is_resident: bool,
    /// The number of chunks of this pass so far.
    chunks: usize,
}

impl<L> Feed<L> {
    /// Makes a feed of minibatches of `size` for the learner as it is.
    pub fn new(learner: &Learner, size: usize, residency: Residency) -> Self {
        Self::resuming(learner, learner.learned.logged[0], SeenEvents::of(learner), size, residency)
    }

    /// Makes a feed that goes on from counts that are kept apart from the learner.
    pub(super) fn resuming(
        learner: &Learner,
        logged: Logged,
        seen: SeenEvents,
        size: usize,
        residency: Residency,
    ) -> Self {
        let reader = ExampleReader::new(learner, logged, seen, size);
        Self { reader, residency, resident: Vec::new(), streamed: None, is_resident: false, chunks: 0 }
    }

    /// Whether the passes from here on read nothing.
    pub fn is_resident(&self) -> bool {
        self.is_resident
    }

    /// Whether the callback has ended the data where it was.
    pub fn is_stopped(&self) -> bool {
        self.reader.is_stopped()
    }

    /// The next chunk, or `None` at the end of a pass. `training` says which events are held out, and is told what has
    /// been read. The callback is told of each batch that is read.
    pub async fn next(
        &mut self,
        learner: &Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        store: &mut impl Store<Loaded = L>,
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<Option<&Chunk<L>>, Error> {
        let mut has_chunk = self.chunks < self.resident.len();
        if !self.is_resident {
            if self.chunks == 0 {
                self.reader.rewind();
            }
            has_chunk = self.reader.read_chunk(learner, training, source, callback)?;
        }
        self.reader.report_input(training);
        if !has_chunk {
            self.is_resident = self.resident.len() == self.chunks;
            self.chunks = 0;
            self.reader.end_pass();
            return Ok(None);
        }
        self.chunks += 1;
        if self.chunks > self.resident.len() {
            self.load(store).await?;
        }
        Ok(self.resident.get(self.chunks - 1).or(self.streamed.as_ref()))
    }

    /// Notes in the learner which events it has seen.
    pub fn store_seen(&self, learner: &mut Learner) {
        self.seen().store(learner);
    }

    pub(super) fn seen(&self) -> &SeenEvents {
        &self.reader.seen
    }

    pub(super) fn into_resident(self) -> Vec<Chunk<L>> {
        self.resident
    }

    /// Has the store take in the examples that were read last.
    async fn load<S: Store<Loaded = L>>(&mut self, store: &mut S) -> Result<(), Error> {
        let extents = self.reader.extents();
        let examples = &mut self.reader.examples;
        if let Residency::UpTo(room) = &mut self.residency {
            *room = room.saturating_sub(examples.bytes().max(1));
        }
        let mut spare = self.streamed.take().map(|chunk| chunk.loaded);
        let loaded = loop {
            let can_make_room = self.residency != Residency::All && !self.resident.is_empty();
            match store.load(examples, &extents, spare.take()).await {
                Err(error) if S::is_full(&error) && can_make_room => {
                    self.resident.truncate(self.resident.len() * 3 / 4);
                    self.residency = Residency::UpTo(0);
                }
                loaded => break loaded?,
            }
        };
        let chunk = Chunk { loaded, extents, unlabelled: self.reader.unlabelled };
        if self.residency == Residency::UpTo(0) {
            self.streamed = Some(chunk);
        } else {
            self.resident.push(chunk);
        }
        Ok(())
    }
}
