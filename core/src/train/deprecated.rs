//! Old forms that other files still call.

#![allow(missing_docs, deprecated)]

use core::fmt::Display;
use core::ops::ControlFlow;

use super::average::{Block, Exchange, Models, merge};
use super::bfgs::{Bfgs, Gradient, PassKind, PassLoss, Search};
use super::minibatch::{Backend, Cell, ExtentBuilder, Prepared, Trainer};
use super::{BatchSource, Callback, DatasetSource, ProgressInfo, Training};
use crate::config::Config;
use crate::data::{Dataset, Event};
use crate::learner::{Learner, Scratch};
use crate::parallel::{Collective, JobError};
use crate::util::error::Error;

#[deprecated(note = "use BatchSource")]
pub trait Source<E>: BatchSource {}

impl<S: BatchSource + ?Sized> Source<Error> for S {}

#[deprecated(note = "use ExtentBuilder")]
pub type Outline = ExtentBuilder;

#[doc(hidden)]
impl ExtentBuilder {
    #[deprecated(note = "use add_row")]
    pub fn add(
        &mut self,
        [label, weight]: [f32; 2],
        sizes: impl Iterator<Item = u32>,
        line: u64,
    ) -> Result<(), Error> {
        self.add_row(label, weight, sizes, line)
    }
}

#[doc(hidden)]
impl Dataset {
    #[deprecated(note = "use DatasetSource::new")]
    pub fn source<'a, E>(&'a self, config: &Config) -> Result<DatasetSource<'a>, Error>
    where
        DatasetSource<'a>: Source<E>,
    {
        DatasetSource::new(self, config)
    }
}

struct Watch<F>(F);

impl<F: FnMut(&Training) -> bool> Callback for Watch<F> {
    fn on_progress(&mut self, info: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        Ok(if (self.0)(info.training) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }
}

#[doc(hidden)]
impl<B: Backend> Trainer<B> {
    #[deprecated(note = "use fit(learner, &mut source, &mut callback)")]
    pub async fn train<E>(
        &mut self,
        learner: &mut Learner,
        mut source: impl Source<E>,
        watch: impl FnMut(&Training) -> bool,
    ) -> Result<Training, Error> {
        self.fit(learner, &mut source, &mut Watch(watch)).await
    }

    #[deprecated(note = "use load(learner, &mut source)")]
    pub async fn prepare<E>(
        &mut self,
        learner: &Learner,
        mut source: impl Source<E>,
    ) -> Result<Prepared<B>, Error> {
        self.load(learner, &mut source).await
    }
}

#[doc(hidden)]
impl Learner {
    #[deprecated(note = "use weights()?.slots(); this can panic")]
    pub fn slots(&self) -> usize {
        self.weights().unwrap().slots()
    }

    #[deprecated(note = "use weights()?.cell(slot); this can panic")]
    pub fn cell(&self, slot: usize) -> Cell {
        self.weights().unwrap().cell(slot)
    }

    #[deprecated(note = "use average::merge")]
    pub fn merge<E: From<Error> + From<JobError> + Display + Send>(
        threads: &mut impl Collective,
        (count, base): (usize, Option<&Self>),
        load: impl Fn(usize) -> Result<Self, E> + Sync,
        locate: impl Fn(usize, Error) -> E + Sync,
    ) -> Result<Self, E> {
        merge(threads, &Models { count, load: &load, locate: &locate }, base)
    }
}

#[doc(hidden)]
impl Search {
    #[deprecated(note = "use Search::start; this can panic")]
    pub fn new(settings: Bfgs, learner: &Learner) -> Self {
        Self::start(settings, learner).unwrap()
    }

    #[deprecated(note = "use write_trial or write_result")]
    pub fn write<H>(&self, sums: &[Block], is_over: bool, out: &mut Exchange<H>) {
        if is_over { self.write_result(sums, out) } else { self.write_trial(sums, out) }
    }
}

impl Gradient {
    #[deprecated(note = "use add_event; this can panic")]
    pub fn add(&mut self, learner: &Learner, event: &Event, scratch: &mut Scratch) {
        self.add_event(learner, event, scratch).unwrap();
    }

    #[deprecated(note = "use end_pass; this can panic")]
    pub fn take<H>(&mut self, learner: &mut Learner, start: Option<bool>, out: &mut Exchange<H>) -> PassLoss {
        let kind = match start {
            Some(true) => PassKind::StartWithWeights,
            Some(false) => PassKind::Start,
            None => PassKind::Trial,
        };
        self.end_pass(learner, kind, out).unwrap()
    }

    #[deprecated(note = "use begin_pass; this can panic")]
    pub fn move_to(&mut self, learner: &mut Learner, point: &[Block]) {
        self.begin_pass(learner, point).unwrap();
    }
}
