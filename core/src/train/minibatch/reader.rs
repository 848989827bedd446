//! Reading a source into chunks of examples.

use alloc::vec::Vec;

use super::example_builder::ExampleBuilder;
use super::examples::{Examples, Extent};
use crate::data::{Batch, Event, Label, Outcome, ParseStats};
use crate::explore::Logged;
use crate::features::FeatureConfig;
use crate::learner::{Catalogue, InputProfile, Learner, Report, Sketch, Totals};
use crate::train::callback::{Callback, ProgressInfo};
use crate::train::source::{BatchSource, Fetched, append_input};
use crate::train::training::Training;
use crate::util::error::{Error, Fault};

/// The bytes of examples in a chunk, which are enough that starting threads or a submission for each costs little.
const CHUNK_BYTES: usize = 32 << 20;

/// The first events of a run that are kept, for the learner to look at.
const KEPT_EVENTS: usize = 64;

/// What a learner notes of the events that it has seen, for its warnings and for evaluations.
#[derive(Debug, Clone)]
pub(super) struct SeenEvents {
    sketch: Sketch,
    profile: InputProfile,
    catalogue: Catalogue,
    /// The first events, with their notes.
    first: Batch,
    unlabelled_rows: u64,
}

impl SeenEvents {
    pub fn of(learner: &Learner) -> Self {
        Self {
            sketch: learner.sketch.clone(),
            profile: learner.profile,
            catalogue: learner.conventions.catalogue.clone(),
            first: Batch::default(),
            unlabelled_rows: 0,
        }
    }

    pub fn store(&self, learner: &mut Learner) {
        learner.sketch.clone_from(&self.sketch);
        learner.profile = self.profile;
        learner.conventions.catalogue.clone_from(&self.catalogue);
        learner.inspector.unlabelled_rows = self.unlabelled_rows;
        learner.look_at(&self.first);
    }
}

/// Reads a source, and makes examples of it a chunk at a time.
#[derive(Debug)]
pub(super) struct ExampleReader {
    /// The examples of the chunk that was read last.
    pub examples: Examples,
    /// The sums over that chunk's events that have no label.
    pub unlabelled: Totals,
    pub seen: SeenEvents,
    /// The number of examples in a minibatch.
    size: usize,
    builder: ExampleBuilder,
    /// The counts when the first pass began. Each pass starts from them, so that all have the same examples.
    first_logged: Logged,
    is_first_pass: bool,
    is_stopped: bool,
    cursor: Cursor,
}

/// How far a pass has come.
#[derive(Debug, Default)]
struct Cursor {
    /// The number of events in the source's batch.
    batch_events: usize,
    /// The next event of that batch.
    event: usize,
    /// The next row of that event, if it is a group.
    row: usize,
    /// The events of the pass that have been read whole.
    events_read: u64,
    /// Whether any batch of the pass has had an event, even one that was then skipped.
    has_parsed_events: bool,
    input: ParseStats,
    is_over: bool,
}

impl ExampleReader {
    pub fn new(learner: &Learner, logged: Logged, seen: SeenEvents, size: usize) -> Self {
        Self {
            examples: Examples::default(),
            unlabelled: Totals::default(),
            seen,
            size,
            builder: ExampleBuilder::new(logged, FeatureConfig::new(&learner.config)),
            first_logged: logged,
            is_first_pass: true,
            is_stopped: false,
            cursor: Cursor::default(),
        }
    }

    pub fn rewind(&mut self) {
        self.cursor = Cursor::default();
        self.builder.logged = self.first_logged;
    }

    pub fn end_pass(&mut self) {
        self.is_first_pass = false;
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// The extent of each minibatch of the chunk.
    pub fn extents(&self) -> Vec<Extent> {
        self.examples.extents(self.size)
    }

    /// Tells the run what the latest pass over the source has read.
    pub fn report_input(&self, training: &mut Training) {
        training.set_pass_input(self.cursor.events_read, self.cursor.input.clone());
    }

    /// Replaces the chunk with the next, and returns whether there is one. If the callback stops the run, the data ends
    /// where it is.
    pub fn read_chunk(
        &mut self,
        learner: &Learner,
        training: &Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<bool, Error> {
        self.examples.clear();
        self.unlabelled = Totals::default();
        while !self.cursor.is_over && !self.is_full() {
            if self.cursor.event == self.cursor.batch_events {
                self.fetch_batch(training, source, callback)?;
                continue;
            }
            let batch = source.batch();
            while self.cursor.event < self.cursor.batch_events && !self.is_full() {
                if let Err(error) = self.read_example(learner, training, batch) {
                    let error = error.after_lines(source.position().lines_before);
                    self.cursor.input.skip(error, learner.config.skip_malformed)?;
                }
            }
        }
        if self.is_first_pass && self.cursor.is_over && self.cursor.events_read == 0 && !self.is_stopped {
            if !self.cursor.has_parsed_events {
                source.check_empty_pass(&self.cursor.input)?;
            }
            // Even where that is no error online, there is no step to take.
            let first_malformed = self.cursor.input.first_malformed.clone();
            return Err(first_malformed.unwrap_or_else(|| Fault::Empty("the data is empty").into()));
        }
        Ok(!self.examples.is_empty() || self.unlabelled.events > 0)
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.examples.bytes() >= CHUNK_BYTES && self.examples.len().is_multiple_of(self.size)
    }

    fn fetch_batch(
        &mut self,
        training: &Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<(), Error> {
        let cursor = &mut self.cursor;
        let fetched = source.advance();
        // As online, the callback is asked before the batch or its error counts.
        self.is_stopped = callback.on_progress(&ProgressInfo::new(training, source.position()))?.is_break();
        match if self.is_stopped { Fetched::End } else { fetched? } {
            Fetched::Batch(parsed) => {
                cursor.event = 0;
                cursor.batch_events = source.batch().len();
                cursor.has_parsed_events |= cursor.batch_events > 0;
                if self.is_first_pass {
                    self.seen.unlabelled_rows += source.batch().unlabelled_rows();
                    if self.seen.first.is_empty() {
                        self.seen.first.extend_events(
                            source.batch(),
                            0..cursor.batch_events.min(KEPT_EVENTS),
                            0,
                        );
                    }
                }
                append_input(&mut cursor.input, parsed, source.position().lines_before);
            }
            Fetched::Pending => {}
            Fetched::End => cursor.is_over = true,
        }
        Ok(())
    }

    /// Moves on by an event, or by a row of a group, which is a decision that had no other action.
    fn read_example(&mut self, learner: &Learner, training: &Training, batch: &Batch) -> Result<(), Error> {
        let cursor = &mut self.cursor;
        let mut event = batch.event(cursor.event);
        let headers = event.actions.row_headers();
        if let Some(header) = headers.get(cursor.row) {
            let outcome = |label: f32| Label::Outcome(Outcome { action: 0, cost: -label, probability: 1.0 });
            event = Event {
                actions: event.actions.slice(cursor.row..cursor.row + 1),
                label: header.label.map(outcome).unwrap_or_default(),
                weight: header.weight,
                line: header.line,
                ..event
            };
        }
        let ends_event = cursor.row + 1 >= headers.len();
        if ends_event {
            cursor.event += 1;
            cursor.row = 0;
        } else {
            cursor.row += 1;
        }
        let logged = event;
        if event.names_action {
            self.seen.catalogue.add_named(&event)?;
            event = self.seen.catalogue.decision(&event);
        }
        let is_held_out = training.is_held_out(learner, cursor.events_read);
        let terms = self.builder.add(learner, &event, is_held_out, &mut self.examples)?;
        cursor.events_read += u64::from(ends_event);
        if event.label == Label::None {
            self.unlabelled.add(&Report { weight: event.weight, terms: terms as usize, ..Report::default() });
        }
        if self.is_first_pass {
            self.seen.sketch.add(&logged);
            self.seen.profile.add(&event);
        }
        Ok(())
    }
}
