//! One learner of several, and its way through the data from sync to sync.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, Range};

use leveret_core::{
    Callback, Error, Event, EventInfo, Learner, ParseStats, PassInfo, Position, PredictionFormats,
    PredictionText, ProgressInfo, Scratch, Selection, Tally, Training, Use,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::input::{Delivery, Pause, ReplicaInput};
use super::predictions::Recorder;
use crate::parallel::Progress;
use crate::train::options::FitOptions;
use crate::train::source::advise_huge_pages;

/// The events of each replica before the first sync of a growing schedule.
const FIRST_SYNC: u64 = 128;
/// With more replicas than this, such a schedule grows no more slowly.
const SLOWEST_GROWTH: u64 = 10;

/// One of the learners that share a run.
pub(super) struct Replica<'a> {
    pub learner: &'a mut Learner,
    pub state: ReplicaState,
    /// Whether the callback has asked for the run to stop.
    pub is_stopping: bool,
    scratch: &'a mut Scratch,
    input: &'a mut dyn ReplicaInput,
    callback: &'a mut (dyn Callback + Send),
    share: Share,
    schedule: Schedule,
    /// Whether L-BFGS takes over after the first pass.
    is_warming_up: bool,
    /// The numbers in the pass of the events of the batch at hand, or `None` before the pass has begun.
    batch: Option<Range<u64>>,
    position: Position,
    /// The positions in the batch of the events that the replica is about to learn.
    picks: Vec<u32>,
}

/// All that a replica must remember besides the model, to go on from a sync. Checkpoints store the fields in this
/// order.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct ReplicaState {
    /// The run with the sums of this replica's own events.
    pub training: Training,
    /// The run with the sums of all replicas, as of the last sync.
    pub total: Training,
    /// The events of this pass that have gone by, whoever has learned them.
    events_passed: u64,
    /// The syncs that were due among those events.
    syncs_in_pass: u64,
    /// Why the replica learns no more: until the others have also come to the end of the pass, or for ever.
    halt: Option<Pause>,
    /// The syncs of the whole run.
    pub syncs: u64,
}

/// When the replicas sync within a pass.
#[derive(Debug, Clone, Copy)]
enum Schedule {
    Never,
    /// After each so many events of all replicas.
    Every(NonZeroU64),
    /// Whenever those have grown by one part in the number of replicas. The default policy's replicas would otherwise
    /// each correct the same error in full, and their sum would overshoot.
    Growing,
}

/// A replica's place among all, and which events that gives it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Share {
    rank: usize,
    count: usize,
    assignment: Assignment,
}

/// The rule for which of the events of its input a replica learns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Assignment {
    /// Each has its own data, and learns all of it. The events count as if they had been given out round-robin, so
    /// that syncs fall where they then would.
    OwnData,
    /// All have the same data. Of N, number i mod N learns event i.
    RoundRobin,
    /// All have the same data, and a hash of an event's number says who learns it.
    Random { seed: u64 },
}

/// What came of [`Replica::learn`].
pub(super) struct Stretch {
    pub pause: Pause,
    pub has_events: bool,
}

/// What a sync is the end of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SyncKind {
    MidPass,
    PassEnd,
    /// A callback has stopped the run.
    Stop,
}

/// Something besides the callback that is shown each event, with its prediction made.
pub(super) type EventHook<'a> = &'a mut dyn FnMut(&mut EventInfo) -> Result<(), Error>;

impl<'a> Replica<'a> {
    /// Makes a replica that has seen nothing, unless the learner cannot be averaged.
    pub fn new(
        learner: &'a mut Learner,
        scratch: &'a mut Scratch,
        input: &'a mut dyn ReplicaInput,
        callback: &'a mut (dyn Callback + Send),
        share: Share,
        options: &FitOptions,
    ) -> Result<Self, Error> {
        let mut schedule = Schedule::Never;
        if share.count > 1 && !learner.config().testonly {
            learner.config().check_use(Use::Averaging)?;
            learner.mark_shared_history();
            if learner.blocks() == 0 {
                schedule = Schedule::Growing;
            }
        }
        let total = Training::new(learner);
        let mut training = total.clone();
        if share.rank > 0 {
            training.replace_tally(&Tally::default());
        }
        let is_warming_up = options.bfgs().is_some();
        // A model that knows something needs no warm-up.
        let halt = (is_warming_up && learner.weights_in_use() > 0).then_some(Pause::Finished);
        Ok(Self {
            learner,
            state: ReplicaState { training, total, events_passed: 0, syncs_in_pass: 0, halt, syncs: 0 },
            is_stopping: false,
            scratch,
            input,
            callback,
            share,
            schedule: options.sync_every.map_or(schedule, Schedule::Every),
            is_warming_up,
            batch: None,
            position: Position::default(),
            picks: Vec::new(),
        })
    }

    /// Learns up to the next sync.
    pub fn learn(&mut self, mut hook: Option<EventHook>, progress: &mut Progress) -> Result<Stretch, Error> {
        let mut has_events = false;
        loop {
            progress.check()?;
            let next_sync = self.events_before_next_sync();
            if let Some(pause) = self.state.halt {
                return Ok(Stretch { pause, has_events });
            }
            if self.state.events_passed >= next_sync {
                self.state.syncs_in_pass += 1;
                return Ok(Stretch { pause: Pause::Sync, has_events });
            }
            let Some(batch) = self.batch.clone() else {
                self.input.begin_pass();
                self.batch = Some(0..0);
                continue;
            };
            if self.state.events_passed < batch.end {
                self.learn_events(batch.start, batch.end.min(next_sync), &mut hook)?;
                has_events |= !self.picks.is_empty();
                continue;
            }
            match self.input.advance()? {
                Delivery::Batch => self.begin_batch(batch.end),
                Delivery::Pending => {}
                Delivery::Pause(Pause::Sync) => return Ok(Stretch { pause: Pause::Sync, has_events }),
                Delivery::Pause(pause) => self.state.halt = Some(pause),
            }
            if !self.is_stopping {
                let flow =
                    self.callback.on_progress(&ProgressInfo::new(&self.state.training, self.position))?;
                self.follow(flow);
            }
        }
    }

    /// Ends a sync, at which the sums of all replicas are `tally`.
    pub fn end_sync(&mut self, tally: &Tally, kind: SyncKind) -> Result<(), Error> {
        let own = self.state.training.replace_tally(tally);
        match kind {
            SyncKind::MidPass => {}
            SyncKind::PassEnd => {
                let goes_on = self.state.training.end_pass(self.learner)? && !self.is_warming_up;
                self.rewind();
                self.state.halt = (!goes_on).then_some(Pause::Finished);
            }
            SyncKind::Stop => {
                self.state.training.stop(self.learner);
                self.state.halt = Some(Pause::Finished);
            }
        }
        self.state.total = self.state.training.without_model();
        self.state.training.replace_tally(&own);
        self.state.syncs += 1;
        if kind == SyncKind::PassEnd {
            self.report_pass_end()?;
        }
        self.input.on_sync(&self.state.total, self.learner);
        Ok(())
    }

    /// Tells the callback that all replicas have ended a pass.
    pub fn report_pass_end(&mut self) -> Result<(), Error> {
        let flow = self.callback.on_pass_end(&PassInfo::new(&self.state.total, Some(self.learner)))?;
        self.follow(flow);
        Ok(())
    }

    /// Gets ready for a pass with no syncs, in which it only predicts. The first replica's sums go on from the total.
    pub fn begin_passive_pass(&mut self) {
        self.state.training.clone_from(&self.state.total);
        if self.share.rank > 0 {
            self.state.training.replace_tally(&Tally::default());
        }
        self.schedule = Schedule::Never;
        self.rewind();
    }

    /// Has the input end if the callback has asked for that. The replica still learns what has been delivered, so
    /// that all replicas stop at the same event.
    fn follow(&mut self, flow: ControlFlow<()>) {
        if flow.is_break() {
            self.is_stopping = true;
            self.input.stop();
        }
    }

    fn rewind(&mut self) {
        self.state.events_passed = 0;
        self.state.syncs_in_pass = 0;
        self.state.halt = None;
        self.batch = None;
    }

    /// The events of the replica's input that go by, from the start of the pass, before the next sync.
    fn events_before_next_sync(&self) -> u64 {
        let syncs = self.state.syncs_in_pass;
        let of_all = match self.schedule {
            Schedule::Never => return u64::MAX,
            Schedule::Every(events) => events.get().saturating_mul(syncs + 1),
            Schedule::Growing => {
                let count = self.share.count as u64;
                let grow = |events: u64, _| events.saturating_add(events / count.min(SLOWEST_GROWTH));
                (0..syncs).fold(FIRST_SYNC * count, grow)
            }
        };
        match self.share.assignment {
            Assignment::OwnData => {
                of_all.saturating_sub(self.share.rank as u64).div_ceil(self.share.count as u64)
            }
            Assignment::RoundRobin | Assignment::Random { .. } => of_all,
        }
    }

    /// Starts on a new batch, whose first event has the number `start` in the pass.
    fn begin_batch(&mut self, start: u64) {
        let (located, _) = self.input.current();
        let training = &mut self.state.training;
        self.batch = Some(start..start + located.batch.len() as u64);
        self.position = located.position;
        if start == 0 && training.passes == 0 {
            advise_huge_pages(self.learner, &located.batch, located.position, 1);
        }
        // A run that resumes has counted some batches already, and of data that all have the first replica counts.
        let is_new = start == self.state.events_passed;
        if is_new && (self.share.rank == 0 || self.share.assignment == Assignment::OwnData) {
            training.begin_pass();
            // Each replica has other lines or the same ones, so the run counts none.
            training
                .add_input(ParseStats { lines: 0, ..located.parsed.clone() }, located.position.lines_before);
        }
    }

    /// Learns its own among the events from where it is up to the number `end`, in a batch that begins at `start`.
    fn learn_events(&mut self, start: u64, end: u64, hook: &mut Option<EventHook>) -> Result<(), Error> {
        self.share.pick(self.state.events_passed..end, start, &mut self.picks);
        self.state.events_passed = end;

        let (located, log) = self.input.current();
        let mut callback: &mut dyn Callback = self.callback;
        let mut recorder;
        if let Some(log) = log {
            recorder = Recorder { log, inner: callback, first_number: start };
            callback = &mut recorder;
        }
        let mut hooked;
        if let Some(hook) = hook {
            hooked = Hooked { hook: *hook, inner: callback };
            callback = &mut hooked;
        }
        let selection = Selection {
            batch: &located.batch,
            position: located.position,
            count: self.picks.len(),
            index_of: |turn: usize| self.picks[turn] as usize,
        };
        self.state.training.begin_pass();
        let learned = self.state.training.learn_selection(self.learner, selection, self.scratch, callback);
        learned.map_err(|error| located.locate(error))
    }
}

impl Assignment {
    /// The share of the replica that has this `rank` among `count`.
    pub fn share(self, rank: usize, count: usize) -> Share {
        Share { rank, count, assignment: self }
    }
}

impl Share {
    /// Writes over `picks` with those of the events `numbers` that are the replica's, counted from the number `start`.
    fn pick(&self, numbers: Range<u64>, start: u64, picks: &mut Vec<u32>) {
        let Self { rank, count, assignment } = *self;
        let index = |number: u64| (number - start) as u32;
        picks.clear();
        match assignment {
            Assignment::OwnData => picks.extend(numbers.map(index)),
            Assignment::RoundRobin => {
                let skipped = (rank + count - (numbers.start % count as u64) as usize) % count;
                picks.extend(numbers.skip(skipped).step_by(count).map(index));
            }
            Assignment::Random { seed } => {
                let draw = |number: &u64| u128::from(xxh3_64_with_seed(&number.to_le_bytes(), seed));
                let is_own = |number: &u64| (draw(number) * count as u128) >> 64 == rank as u128;
                picks.extend(numbers.filter(is_own).map(index));
            }
        }
    }
}

/// A replica's callback while it learns a batch whose events also go to a hook.
struct Hooked<'a> {
    hook: EventHook<'a>,
    inner: &'a mut dyn Callback,
}

impl Callback for Hooked<'_> {
    fn wants_prediction(&self, _: &Training, _: &Event) -> bool {
        true
    }

    fn on_event(&mut self, info: &mut EventInfo) -> Result<(), Error> {
        self.inner.on_event(info)?;
        (self.hook)(info)
    }

    fn prediction_formats(&self) -> PredictionFormats {
        self.inner.prediction_formats()
    }

    fn on_predictions(&mut self, text: &PredictionText) -> Result<(), Error> {
        self.inner.on_predictions(text)
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.inner.flush()
    }
}
