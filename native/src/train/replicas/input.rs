//! Where a replica's batches come from.

use std::path::Path;
use std::sync::Arc;

use leveret_core::{Batch, BatchSource, Error, Fetched, Learner, ParseStats, Position, Training};
use serde::{Deserialize, Serialize};

use super::predictions::PredictionLog;
use crate::train::source::OpenSource;

/// A replica's line to the data: a source of its own, or a queue from a dispatcher.
pub(super) trait ReplicaInput: Send {
    /// Asks for a pass.
    fn begin_pass(&mut self) {}

    /// Moves on to the next batch. It does not wait for long if there is none yet.
    fn advance(&mut self) -> Result<Delivery, Error>;

    /// The batch that it last moved on to, and the log for its predictions if they must be put in order.
    fn current(&mut self) -> (&LocatedBatch, Option<&mut PredictionLog>);

    /// Ends this pass and any later one as soon as it can.
    fn stop(&mut self);

    /// Is told that the replicas have been averaged.
    fn on_sync(&mut self, _total: &Training, _learner: &Learner) {}
}

/// What a [`ReplicaInput`] has moved on to.
pub(super) enum Delivery {
    Batch,
    Pending,
    Pause(Pause),
}

/// Why a replica has stopped learning. Checkpoints store it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Pause {
    Sync,
    PassEnd,
    Finished,
}

/// Some of the data's events, with where they came from.
#[derive(Default)]
pub(super) struct LocatedBatch {
    pub batch: Batch,
    pub parsed: ParseStats,
    pub position: Position,
    /// What errors call the input, if it has a name.
    pub name: Option<Arc<Path>>,
}

impl LocatedBatch {
    /// Adds the input's name to an error in one of the events.
    pub fn locate(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
}

/// Takes the batches out of a source, and refuses a pass that has no event.
pub(super) struct BatchReader<'a> {
    source: OpenSource<'a>,
    /// What the parser has said of the pass under way.
    parsed: ParseStats,
    has_events: bool,
    /// Whether a pass may be blank, as one shard of several may.
    may_be_blank: bool,
}

impl<'a> BatchReader<'a> {
    pub fn new(source: OpenSource<'a>) -> Self {
        Self { source, parsed: ParseStats::default(), has_events: false, may_be_blank: false }
    }

    /// Writes the next batch over `located`, if there is one.
    pub fn read(&mut self, located: &mut LocatedBatch) -> Result<Delivery, Error> {
        match self.source.advance()? {
            Fetched::Pending => Ok(Delivery::Pending),
            Fetched::Batch(parsed) => {
                self.source.take_batch(&mut located.batch);
                self.has_events |= !located.batch.is_empty();
                self.parsed.append(parsed.clone());
                located.parsed = parsed;
                located.position = self.source.position();
                located.name = self.source.current_name();
                Ok(Delivery::Batch)
            }
            Fetched::End => {
                let parsed = std::mem::take(&mut self.parsed);
                let is_blank = parsed.malformed + parsed.passed_over == 0;
                if !(std::mem::take(&mut self.has_events) || self.may_be_blank && is_blank) {
                    self.source.check_empty_pass(&parsed)?;
                }
                Ok(Delivery::Pause(Pause::PassEnd))
            }
        }
    }

    /// Whether the source is a pipe whose writer has gone, perhaps in the middle of an event.
    pub fn is_closed_pipe(&self) -> bool {
        self.source.current_log().is_some_and(|log| log.is_closed_pipe())
    }
}

/// The input of a node, which reads its source by itself.
pub(super) struct OwnInput<'a> {
    reader: BatchReader<'a>,
    current: LocatedBatch,
    is_stopped: bool,
}

impl<'a> OwnInput<'a> {
    pub fn new(source: OpenSource<'a>) -> Self {
        let reader = BatchReader { may_be_blank: true, ..BatchReader::new(source) };
        Self { reader, current: LocatedBatch::default(), is_stopped: false }
    }
}

impl ReplicaInput for OwnInput<'_> {
    fn advance(&mut self) -> Result<Delivery, Error> {
        if self.is_stopped {
            return Ok(Delivery::Pause(Pause::PassEnd));
        }
        self.reader.read(&mut self.current)
    }

    fn current(&mut self) -> (&LocatedBatch, Option<&mut PredictionLog>) {
        (&self.current, None)
    }

    fn stop(&mut self) {
        self.is_stopped = true;
    }
}
