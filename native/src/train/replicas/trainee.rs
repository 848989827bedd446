//! One learner of several, and its way through the data from sync to sync.

use std::num::NonZeroU64;

use leveret_core::{Learner, ParseStats, Scratch, Tally, Training};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Plan;
use super::transcript::Lines;
use crate::Error;
use crate::io::Piece;
use crate::parallel::Progress;
use crate::train::online::Listener;

/// Where a learner's pieces of the data come from.
pub(super) trait Supply: Send {
    /// Asks for a pass.
    fn begin_pass(&mut self) {}

    /// Moves on. It need not wait for long, if it has nothing yet.
    fn advance(&mut self) -> Result<Supplied, Error>;

    /// The piece that it last moved on to, and where its predictions go if they are wanted.
    fn current(&mut self) -> (&Piece, Option<&mut Lines>);

    /// The learners have been averaged.
    fn synced(&mut self, _total: &Training, _learner: &Learner) {}
}

pub(super) enum Supplied {
    Piece,
    NothingYet,
    Pause(Pause),
}

/// Why a learner has stopped learning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Pause {
    Sync,
    PassEnd,
    Finished,
}

/// Which of the events that a learner is supplied with are its own.
#[derive(Debug, Clone, Copy)]
pub(super) enum Picker {
    /// All. They count as if they had been dealt round-robin, so that syncs fall where they then would.
    Own { rank: usize, size: usize },
    /// Every learner is supplied with all events. With a seed, each is drawn for.
    Shared { rank: usize, size: usize, seed: Option<u64> },
}

/// All that a run must remember besides the model, to go on from a sync.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Place {
    /// Of this learner's events, and of all learners' at the last sync.
    pub training: Training,
    pub total: Training,
    /// The events of this pass that have gone by, and the syncs that were due among them.
    passed: u64,
    syncs: u64,
    /// What it answers until the others have also come to the end of the pass, or for ever.
    pub halt: Option<Pause>,
    /// Every sync of the run.
    pub round: u64,
}

/// A learner of this process, with what follows it. A job's mapper holds the lock while the job runs.
pub(super) type Seat<'a> = std::sync::Mutex<(Trainee<'a>, &'a mut (dyn Listener + Send))>;

pub(super) struct Trainee<'a> {
    pub learner: &'a mut Learner,
    pub scratch: &'a mut Scratch,
    pub supply: &'a mut dyn Supply,
    pub place: Place,
    /// Whether L-BFGS takes over after the first pass.
    is_warming_up: bool,
    picker: Picker,
    sync_every: Option<NonZeroU64>,
    /// Counted as `passed` is: where the piece at hand starts and ends.
    piece: Option<std::ops::Range<u64>>,
    picks: Vec<u32>,
}

impl<'a> Trainee<'a> {
    pub fn new(
        (learner, scratch): (&'a mut Learner, &'a mut Scratch),
        supply: &'a mut dyn Supply,
        picker: Picker,
        plan: &Plan,
    ) -> Self {
        let (total, Picker::Own { rank, size } | Picker::Shared { rank, size, .. }) =
            (Training::new(learner), picker);
        let mut training = total.clone();
        if rank > 0 {
            training.replace_tally(&Tally::default());
        }
        if size > 1 && !learner.config().testonly {
            learner.inherit(None);
        }
        let halt = (plan.bfgs.is_some() && learner.weights_in_use() > 0).then_some(Pause::Finished);
        let place = Place { training, total, passed: 0, syncs: 0, halt, round: 0 };
        let (is_warming_up, sync_every) = (plan.bfgs.is_some(), plan.sync_every);
        Self {
            learner,
            scratch,
            supply,
            place,
            is_warming_up,
            picker,
            sync_every,
            piece: None,
            picks: Vec::new(),
        }
    }

    /// Learns up to the next sync, and returns whether it had any event.
    pub fn learn(
        &mut self,
        listener: &mut dyn Listener,
        progress: &mut Progress,
    ) -> Result<(Pause, bool), Error> {
        let mut has_learned = false;
        loop {
            progress.check()?;
            let (due, Place { passed, halt, .. }) = (self.due(), &self.place);
            if let Some(pause) = *halt {
                return Ok((pause, has_learned));
            } else if *passed >= due {
                self.place.syncs += 1;
                return Ok((Pause::Sync, has_learned));
            }
            let Some(piece) = self.piece.clone() else {
                self.supply.begin_pass();
                self.piece = Some(0..0);
                continue;
            };
            if *passed < piece.end {
                has_learned |= self.feed(piece.start, piece.end.min(due), listener)?;
                continue;
            }
            match self.supply.advance()? {
                Supplied::Piece => self.take_up(piece.end, listener)?,
                Supplied::NothingYet => {}
                Supplied::Pause(Pause::Sync) => return Ok((Pause::Sync, has_learned)),
                Supplied::Pause(pause) => self.place.halt = Some(pause),
            }
        }
    }

    /// Ends a sync, whose learners' sums are `tally`, and with it the pass if all have come to its end.
    pub fn conclude(
        &mut self,
        tally: &Tally,
        ends_pass: bool,
        listener: &mut dyn Listener,
    ) -> Result<(), Error> {
        let own = self.place.training.replace_tally(tally);
        if ends_pass {
            let goes_on = self.place.training.end_pass(self.learner)? && !self.is_warming_up;
            self.rewind();
            self.place.halt = (!goes_on).then_some(Pause::Finished);
            listener.pass_done(&self.place.training, self.learner)?;
        }
        self.place.total = self.place.training.without_model();
        self.place.training.replace_tally(&own);
        self.place.round += 1;
        self.supply.synced(&self.place.total, self.learner);
        Ok(())
    }

    /// Gets ready for a pass with no syncs, in which it only predicts. The first learner's sums go on from the total.
    pub fn begin_passive_pass(&mut self, is_first: bool) {
        self.place.training.clone_from(&self.place.total);
        if !is_first {
            self.place.training.replace_tally(&Tally::default());
        }
        self.sync_every = None;
        self.rewind();
    }

    fn rewind(&mut self) {
        (self.place.passed, self.place.syncs, self.place.halt, self.piece) = (0, 0, None, None);
    }

    /// The events of the pass that go by before the next sync.
    fn due(&self) -> u64 {
        let Some(every) = self.sync_every else { return u64::MAX };
        let of_all = every.get().saturating_mul(self.place.syncs + 1);
        match self.picker {
            Picker::Own { rank, size } => of_all.saturating_sub(rank as u64).div_ceil(size as u64),
            Picker::Shared { .. } => of_all,
        }
    }

    /// Starts on a new piece. A run that resumes has been through some of them already.
    fn take_up(&mut self, start: u64, listener: &mut dyn Listener) -> Result<(), Error> {
        let (piece, training) = (self.supply.current().0, &mut self.place.training);
        self.piece = Some(start..start + piece.batch.len() as u64);
        if start == 0 && training.passes == 0 {
            piece.advise_huge_pages(self.learner, 1);
        }
        if start == self.place.passed && !matches!(self.picker, Picker::Shared { rank: 1.., .. }) {
            training.begin_piece();
            count(training, piece, piece.parsed.clone());
        }
        listener.piece_done(piece.bytes_read, piece.length)
    }

    /// Learns its own among the events from where it is up to `end`, of a piece that begins at `start`.
    fn feed(&mut self, start: u64, end: u64, listener: &mut dyn Listener) -> Result<bool, Error> {
        let (numbers, index) =
            (std::mem::replace(&mut self.place.passed, end)..end, |number: u64| (number - start) as u32);
        self.picks.clear();
        match self.picker {
            Picker::Own { .. } => self.picks.extend(numbers.map(index)),
            Picker::Shared { rank, size, seed: None } => {
                let skipped = (rank + size - (numbers.start % size as u64) as usize) % size;
                self.picks.extend(numbers.skip(skipped).step_by(size).map(index));
            }
            Picker::Shared { rank, size, seed: Some(seed) } => {
                let draw = |number: &u64| u128::from(xxh3_64_with_seed(&number.to_le_bytes(), seed));
                self.picks.extend(
                    numbers.filter(|number| (draw(number) * size as u128) >> 64 == rank as u128).map(index),
                );
            }
        }
        let ((piece, mut lines), training, mut skipped) =
            (self.supply.current(), &mut self.place.training, ParseStats::default());
        training.begin_piece();
        // A prediction lasts until the next one.
        for picks in self.picks.chunks(if lines.is_some() { 1 } else { usize::MAX }) {
            let (before, turns) = (training.pass_events(), (picks.len(), |turn: usize| picks[turn] as usize));
            let learned =
                training.feed_some(self.learner, (&piece.batch, &mut skipped), turns, self.scratch, listener);
            learned.map_err(|error| error.after_lines(piece.lines_before).in_file(&piece.name))?;
            if let Some(lines) = lines.as_mut().filter(|_| training.pass_events() > before) {
                lines.add(
                    start + u64::from(picks[0]),
                    self.learner,
                    &piece.batch.event(picks[0] as usize),
                    self.scratch,
                );
            }
        }
        count(training, piece, skipped);
        Ok(!self.picks.is_empty())
    }
}

/// Pieces may come from several files, so each knows its own place, and the run counts no lines.
fn count(training: &mut Training, piece: &Piece, parsed: ParseStats) {
    let first_malformed = parsed.first_malformed.map(|error| error.after_lines(piece.lines_before));
    training.input.append(ParseStats { lines: 0, first_malformed, ..parsed });
}
