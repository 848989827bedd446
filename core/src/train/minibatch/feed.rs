//! Passes over data, of which as much as fits stays where it is learned.

use alloc::vec::Vec;

use super::intake::Intake;
use super::{Examples, Extent};
use crate::data::ParseStats;
use crate::data::{Batch, Event, Label, Outcome};
use crate::explore::Logged;
use crate::learner::Sketch;
use crate::learner::{InputProfile, Learner, Report, Totals};
use crate::train::Training;
use crate::util::error::{Error, Fault};

/// Writes the next piece of the data over a batch, and returns what its parser said. After the last piece it
/// returns `None` once, and then starts anew.
pub trait Source<E>: FnMut(&mut Batch) -> Result<Option<ParseStats>, E> {}

impl<E, F: FnMut(&mut Batch) -> Result<Option<ParseStats>, E>> Source<E> for F {}

impl Batch {
    /// These events, pass after pass. `parsed` is what their parser said.
    pub fn source<'a, E>(&'a self, parsed: &'a ParseStats) -> impl Source<E> + use<'a, E> {
        let mut is_due = false;
        move |piece: &mut Self| {
            is_due = !is_due;
            Ok(is_due.then(|| {
                piece.clone_from(self);
                parsed.clone()
            }))
        }
    }
}

/// Where examples are put to be learned.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait Store {
    /// Examples that have been put there.
    type Loaded;
    /// What can go wrong.
    type Error: From<Error>;

    /// The bytes of examples, as [`Examples::bytes`] counts them, that may stay from pass to pass.
    fn room(&self) -> usize;

    /// Takes in the examples, and may leave any others in their place. `spare` is memory to use again.
    async fn load(
        &mut self,
        examples: &mut Examples,
        extents: &[Extent],
        spare: Option<Self::Loaded>,
    ) -> Result<Self::Loaded, Self::Error>;

    /// Whether the error only means that there is no room for more.
    fn is_full(_error: &Self::Error) -> bool {
        false
    }
}

/// Whole minibatches, except at the end of the data, that have been loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chunk<L> {
    /// The examples.
    pub loaded: L,
    /// One for each minibatch.
    pub extents: Vec<Extent>,
    /// Of the events among them that have no label.
    unlabelled: Totals,
}

impl<L> Chunk<L> {
    /// For examples that did not come through a [`Feed`].
    pub fn new(loaded: L, extents: Vec<Extent>) -> Self {
        Self { loaded, extents, unlabelled: Totals::default() }
    }

    /// The sums over the events that are learned and over those that are held out, all but their loss.
    pub fn totals(&self) -> [Totals; 2] {
        let mut sums = [self.unlabelled, Totals::default()];
        for extent in &self.extents {
            sums.iter_mut().zip(&extent.totals).for_each(|(sum, totals)| sum.combine(totals));
        }
        sums
    }
}

/// Cuts data into chunks. The first pass reads it all, and later ones only if some of it could not stay.
#[derive(Debug)]
pub struct Feed<L> {
    size: usize,
    /// The bytes that may still be kept.
    room: usize,
    pub(super) kept: Vec<Chunk<L>>,
    streamed: Option<Chunk<L>>,
    /// Whether `kept` is all the data.
    is_resident: bool,
    /// The chunks of this pass so far, and the passes before it.
    chunks: usize,
    passes: u32,
    cutter: Cutter,
}

impl<L> Feed<L> {
    /// For minibatches of `size`, of which `room` bytes are kept.
    pub fn new(learner: &Learner, size: usize, room: usize) -> Self {
        let (logged, sketch, seen) = (learner.learned.logged[0], learner.sketch.clone(), learner.profile);
        Self::resuming((logged, sketch, seen), size, room)
    }

    pub(super) fn resuming(
        (logged, sketch, seen): (Logged, Sketch, InputProfile),
        size: usize,
        room: usize,
    ) -> Self {
        let (batch, examples, input, place) = Default::default();
        let cutter =
            Cutter { intake: Intake::new(logged), logged, sketch, seen, batch, examples, input, place };
        Self {
            size,
            room,
            kept: Vec::new(),
            streamed: None,
            is_resident: false,
            chunks: 0,
            passes: 0,
            cutter,
        }
    }

    /// Whether the passes from here on read nothing.
    pub fn is_resident(&self) -> bool {
        self.is_resident
    }

    /// The next chunk, or `None` at the end of a pass. `training` says which events are held out, and at the end
    /// is told what was read.
    pub async fn next<S, E>(
        &mut self,
        (learner, training): (&Learner, &mut Training),
        source: &mut impl Source<E>,
        store: &mut S,
    ) -> Result<Option<&Chunk<L>>, E>
    where
        S: Store<Loaded = L>,
        E: From<Error> + From<S::Error>,
    {
        if self.chunks == 0 {
            training.begin_piece();
            if !self.is_resident {
                self.cutter.rewind();
            }
        }
        let unlabelled = match self.is_resident {
            true => (self.chunks < self.kept.len()).then(Totals::default),
            false => self.cutter.cut((learner, training), source, (self.size, self.passes == 0))?,
        };
        let Some(unlabelled) = unlabelled else {
            self.is_resident = self.kept.len() == self.chunks;
            (self.chunks, self.passes) = (0, self.passes + 1);
            training.input = self.cutter.input.clone();
            let mut tally = training.tally();
            tally.counts[0] = self.cutter.place.position;
            training.replace_tally(&tally);
            return Ok(None);
        };
        self.chunks += 1;
        if self.chunks > self.kept.len() {
            self.load(store, unlabelled).await?;
        }
        Ok(self.kept.get(self.chunks - 1).or(self.streamed.as_ref()))
    }

    /// Notes in the learner which events it has seen.
    pub fn mark(&self, learner: &mut Learner) {
        (learner.sketch, learner.profile) = self.marks();
    }

    pub(super) fn marks(&self) -> (Sketch, InputProfile) {
        (self.cutter.sketch.clone(), self.cutter.seen)
    }

    async fn load<S: Store<Loaded = L>>(
        &mut self,
        store: &mut S,
        unlabelled: Totals,
    ) -> Result<(), S::Error> {
        let examples = &mut self.cutter.examples;
        let (extents, bytes) = (examples.extents(self.size), examples.bytes().max(1));
        let may_give_way = self.room < usize::MAX / 2;
        self.room = self.room.saturating_sub(bytes);
        let mut spare = self.streamed.take().map(|chunk| chunk.loaded);
        let loaded = loop {
            match store.load(examples, &extents, spare.take()).await {
                Err(error) if S::is_full(&error) && may_give_way && !self.kept.is_empty() => {
                    self.kept.truncate(self.kept.len() * 3 / 4);
                    self.room = 0;
                }
                loaded => break loaded?,
            }
        };
        let chunk = Chunk { loaded, extents, unlabelled };
        if self.room > 0 {
            self.kept.push(chunk)
        } else {
            self.streamed = Some(chunk)
        }
        Ok(())
    }
}

/// Reads a source, and makes examples of it.
#[derive(Debug)]
struct Cutter {
    intake: Intake,
    /// As it was when the first pass began, so that every pass has the same examples.
    logged: Logged,
    sketch: Sketch,
    seen: InputProfile,
    batch: Batch,
    examples: Examples,
    input: ParseStats,
    place: Place,
}

#[derive(Debug, Default)]
struct Place {
    /// The next event of the batch, and if that is a group, its next row.
    event: usize,
    row: usize,
    /// The events of the pass that have gone by, and the lines before the batch.
    position: u64,
    lines: u64,
    is_over: bool,
}

impl Cutter {
    /// Large enough that starting threads or a submission for each costs little.
    const CHUNK_BYTES: usize = 32 << 20;

    fn rewind(&mut self) {
        self.batch.clear();
        (self.place, self.input, self.intake.logged) = (Place::default(), ParseStats::default(), self.logged);
    }

    /// Replaces the examples with the next. Unless the pass is over, returns the sums over the events without a label.
    fn cut<E: From<Error>>(
        &mut self,
        (learner, training): (&Learner, &Training),
        source: &mut impl Source<E>,
        (size, is_new): (usize, bool),
    ) -> Result<Option<Totals>, E> {
        let mut unlabelled = Totals::default();
        self.examples.clear();
        while !self.place.is_over
            && (self.examples.bytes() < Self::CHUNK_BYTES || !self.examples.len().is_multiple_of(size))
        {
            if self.place.event < self.batch.len() {
                if let Err(error) = self.take((learner, training), is_new, &mut unlabelled) {
                    self.input.skip(error.after_lines(self.place.lines), learner.config.skip_malformed)?;
                }
                continue;
            }
            let parsed = source(&mut self.batch)?;
            (self.place.event, self.place.lines, self.place.is_over) =
                (0, self.input.lines, parsed.is_none());
            self.input.append(parsed.unwrap_or_default());
        }
        if is_new && self.place.is_over && self.place.position == 0 {
            let nothing = || Fault::Empty("the data is empty").at(1);
            return Err(self.input.first_malformed.clone().unwrap_or_else(nothing).into());
        }
        Ok((!self.examples.is_empty() || unlabelled.events > 0).then_some(unlabelled))
    }

    /// Moves on by an event, or by a row of a group, which is a decision that had no other action.
    fn take(
        &mut self,
        (learner, training): (&Learner, &Training),
        is_new: bool,
        unlabelled: &mut Totals,
    ) -> Result<(), Error> {
        let (mut event, place) = (self.batch.event(self.place.event), &mut self.place);
        let (grades, is_held_out) = (event.actions.grades(), training.is_held_out(learner, place.position));
        if let Some(grade) = grades.get(place.row) {
            let outcome = |label: f32| Label::Outcome(Outcome { action: 0, cost: -label, probability: 1.0 });
            let (actions, label) = (event.actions.slice(place.row..place.row + 1), grade.label.map(outcome));
            event = Event {
                actions,
                label: label.unwrap_or_default(),
                weight: grade.weight,
                line: grade.line,
                ..event
            };
        }
        let is_last = place.row + 1 >= grades.len();
        (place.event, place.row) = if is_last { (place.event + 1, 0) } else { (place.event, place.row + 1) };
        let terms = self.intake.add(learner, &event, is_held_out, &mut self.examples);
        let terms = terms.map_err(|fault| fault.at(event.line))? as usize;
        place.position += u64::from(is_last);
        if event.label == Label::None {
            unlabelled.add(&Report { weight: event.weight, terms, ..Report::default() });
        }
        if is_new {
            self.sketch.add(&event);
            self.seen.add(&event);
        }
        Ok(())
    }
}

impl Training {
    /// Counts in the events of a [`Chunk`], whose losses have come back.
    pub fn count(&mut self, mut totals: [Totals; 2], losses: [f64; 2]) {
        totals.iter_mut().zip(losses).for_each(|(totals, loss)| totals.loss = loss);
        let mut tally = self.tally();
        tally.totals.combine(&totals[0]);
        tally.holdout.combine(&totals[1]);
        tally.pass_holdout.combine(&totals[1]);
        self.replace_tally(&tally);
    }
}
