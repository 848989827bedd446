//! A training run: batches from the sampler, steps from the optimizer, and validations that pick the best net.

mod descent;
mod device;
mod jobs;
mod sampler;
mod setup;
mod state;

use alloc::string::ToString;
use alloc::vec::Vec;

use fearless_simd::Level;
use xxhash_rust::xxh3::xxh3_64;

use crate::model::net::scaling::Scaling;
pub use device::{Accelerator, Blueprint, LayerShape};

use crate::model::net::adam::Adam;
use crate::model::net::lists::{MISFIT, put_list};
use crate::model::net::metrics::{Goal, Rule};
use crate::model::net::{Confusion, Evaluation, Net, NetError, NetOptions, Samples};
use crate::parallel::Collective;
use crate::util::bytes::{Field, Reader};
use crate::util::error::{ConfigError, Error, FileError};
use descent::Descent;
use jobs::{Lesson, Tally};
use sampler::Sampler;
use setup::Plan;
use state::State;

/// One validation, and the training since the one before.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Checkup {
    /// The batches that the run has had.
    pub batches: u64,
    /// The rows in them.
    pub rows: u64,
    /// The step size.
    pub learning_rate: f32,
    /// The mean error of the rows trained on, which under priority sampling are mostly the hardest.
    pub training_error: f64,
    /// Their mean weighted error.
    pub training_weighted_error: f64,
    /// Their decisions at a cutoff of 0.5.
    pub training_confusion: Confusion,
    /// As in [`Evaluation`], for the validation rows.
    pub error: f64,
    /// Likewise.
    pub weighted_error: f64,
    /// Likewise.
    pub auc: f64,
    /// Likewise.
    pub cutoff: f32,
    /// Likewise.
    pub confusion: Confusion,
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Validation stopped getting better.
    Converged,
    /// It has had its `--batches`.
    Batches,
    /// `--pause_after` or the caller paused it.
    Paused,
    /// The error overflowed or grew a hundredfold.
    Diverged,
    /// Its GPU failed.
    Failed,
}

impl Stop {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["converged", "batches", "paused", "diverged", "failed"][self as usize]
    }
}

/// What a run has come to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Why it ended.
    pub stop: Stop,
    /// The batches that it has had, and the rows in them.
    pub batches: u64,
    /// See `batches`.
    pub rows: u64,
    /// The batches that the kept net had had.
    pub kept_batches: u64,
    /// The kept net on the validation rows.
    pub evaluation: Evaluation,
    /// Every validation.
    pub history: Vec<Checkup>,
}

/// A run of training. The net depends on the rows and the options, and never on the collective.
///
/// ```
/// use leveret_core::Level;
/// use leveret_core::net::{Samples, Trainer};
/// use leveret_core::parallel::OneThread;
///
/// let xor = Samples::from_tsv(b"0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0\n", None)?;
/// let mut trainer = Trainer::new(&xor, None, &"--dims 2,8,1".parse()?, Level::baseline())?;
/// while trainer.advance(&mut OneThread)?.is_some() {}
///
/// let net = trainer.net();
/// let calls: Vec<bool> = net.score(&xor)?.iter().map(|score| *score >= net.cutoff()).collect();
/// assert_eq!(calls, [false, true, true, false]);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Trainer<'a> {
    samples: &'a Samples,
    validation: (&'a Samples, Vec<u32>),
    validates_on_training_rows: bool,
    options: NetOptions,
    /// Of the rows, and of the options that the course of the run depends on.
    fingerprint: u64,
    scaling: Option<Scaling>,
    plan: Plan,
    state: State,
    is_resumed: bool,
    /// The latest validation, which may have come early, and its net.
    latest: Option<(Checkup, Net)>,
    stop: Option<Stop>,
}

impl<'a> Trainer<'a> {
    /// A run on a new net. Without rows for `validation`, some of the `samples` are kept for that.
    pub fn new(
        samples: &'a Samples,
        validation: Option<&'a Samples>,
        options: &NetOptions,
        level: Level,
    ) -> Result<Self, Error> {
        options.check()?;
        samples.check_classes()?;
        Self::start(setup::new_net(samples, options, level)?, true, samples, validation, options.clone())
    }

    /// A run that starts from `net`, with `options` laid over those of the run that made it. If the rows are the same
    /// and the options differ only in when to stop, it is that run, as if it had never paused.
    pub fn from_net(
        net: &Net,
        samples: &'a Samples,
        validation: Option<&'a Samples>,
        options: &NetOptions,
    ) -> Result<Self, Error> {
        let mut run = Reader { rest: &net.run };
        let (mut stored, mut fingerprint, mut was_new) = (NetOptions::default(), None, false);
        if !net.run.is_empty() {
            stored = core::str::from_utf8(run.counted()?)
                .map_err(|_| MISFIT)?
                .parse()
                .map_err(FileError::Flags)?;
            (fingerprint, was_new) = (Some(run.get()?), run.get::<u8>()? != 0);
        }
        let (given, options) = (options, stored.overlaid_with(options)?);
        options.check()?;
        setup::check_shape(net, &stored, given)?;
        samples.check_classes()?;
        let mut first = net.clone();
        first.forget_run();
        let is_same = fingerprint == Some(fingerprint_of(samples, validation, &options));
        let mut trainer = Self::start(first, is_same && was_new, samples, validation, options)?;
        if is_same {
            trainer.state.read(&mut run)?;
            trainer.is_resumed = true;
            trainer.plan.limit = limit_of(&trainer.options, trainer.state.batches);
        }
        Ok(trainer)
    }

    fn start(
        mut net: Net,
        is_new: bool,
        samples: &'a Samples,
        validation: Option<&'a Samples>,
        options: NetOptions,
    ) -> Result<Self, Error> {
        setup::check_data(&net, samples)?;
        let [rows, validation_rows] = match validation {
            None => setup::split(samples, &options),
            Some(_) if options.validation_fraction.is_some() => {
                return Err(ConfigError::Conflict("validation_fraction", "validate").into());
            }
            Some(validation) => {
                validation.check_like(samples)?;
                setup::check_data(&net, validation)?;
                [samples, validation].map(|samples| (0..samples.len() as u32).collect())
            }
        };
        // Plain descent from a given net takes the very steps that BBTools would.
        let scaling =
            (!options.raw_inputs && (is_new || !options.is_sgd())).then(|| Scaling::of(samples, &rows));
        let best_net = net.clone();
        scaling.iter().filter(|_| !is_new).for_each(|scaling| scaling.take_out_of(&mut net));
        net.wake_biases();

        let (sampler, costs) = (Sampler::new(samples, &rows, &options), options.costs());
        let batch = sampler.usual_batch();
        let plan = Plan {
            costs,
            rule: options.rule().unwrap_or(Rule::For { goal: Goal::Crossover(1.0), per_row: false }),
            descent: options.is_sgd().then(|| Descent::new(&options)),
            mappers: Lesson { samples, scaling: None, costs }.mappers(&net, batch),
            interval: (sampler.subset_size() as u64)
                .max(4 * validation_rows.len() as u64)
                .max(64 * batch as u64),
            patience: options.patience.unwrap_or(if options.is_sgd() { 0 } else { 12 }),
            limit: limit_of(&options, 0),
        };
        let adam = if options.is_sgd() { Adam::default() } else { Adam::new(&net) };
        let (adam_rate, (tally, history)) = (options.learning_rate.unwrap_or(0.01), Default::default());
        Ok(Self {
            samples,
            validates_on_training_rows: validation.is_none() && validation_rows.len() == samples.len(),
            validation: (validation.unwrap_or(samples), validation_rows),
            fingerprint: fingerprint_of(samples, validation, &options),
            options,
            scaling,
            plan,
            state: State {
                net,
                adam,
                adam_rate,
                sampler,
                batches: 0,
                rows: 0,
                tally,
                history,
                best: 0,
                best_net,
                stale: 0,
            },
            is_resumed: false,
            latest: None,
            stop: None,
        })
    }

    /// Trains up to the next validation, and returns that. `None` says that the run has ended.
    pub fn advance(&mut self, collective: &mut impl Collective) -> Result<Option<Checkup>, Error> {
        if self.stop.is_some() {
            return Ok(None);
        }
        if !self.state.must_pause(&self.plan) {
            self.train(collective).map_err(NetError::Job)?;
        }
        let (net, (samples, rows)) = (self.current_net(), &self.validation);
        let scores = jobs::score(&net, samples, rows, collective).map_err(NetError::Job)?;
        self.conclude(net, &scores)
    }

    /// Ends a stretch of training with the net's scores for the validation rows.
    fn conclude(&mut self, net: Net, scores: &[f32]) -> Result<Option<Checkup>, Error> {
        let is_finite = scores.iter().chain(&net.weights).all(|float| float.is_finite());
        let checkup = (is_finite && self.state.tally.weighted_error.is_finite())
            .then(|| self.checkup(&self.evaluate(scores)));
        let ceiling = self.state.history.first().map_or(f64::INFINITY, |first| 100.0 * first.error.max(0.1));
        let Some(checkup) = checkup.filter(|checkup| checkup.error <= ceiling) else {
            if self.state.history.is_empty() {
                return Err(
                    NetError::Data("the inputs are too large for this net: its scores overflow").into()
                );
            }
            self.stop = Some(Stop::Diverged);
            return Ok(None);
        };
        if self.state.is_due(&self.plan) {
            self.record(checkup, &net);
        }
        self.latest = Some((checkup, net));
        self.stop = match self.state.batches {
            _ if (1..=self.state.stale).contains(&self.plan.patience) => Some(Stop::Converged),
            batches if batches >= self.options.last_batch() => Some(Stop::Batches),
            batches => (batches >= self.plan.limit).then_some(Stop::Paused),
        };
        Ok(Some(checkup))
    }

    /// The best net so far, with its cutoff. Unless the run has converged or diverged, it can be resumed from this.
    pub fn net(&self) -> Net {
        let mut net = self.kept().1;
        if !matches!(self.stop, Some(Stop::Converged | Stop::Diverged | Stop::Failed)) {
            let options = NetOptions { pause_after: None, ..self.options.clone() };
            put_list(&mut net.run, options.to_string().bytes());
            self.fingerprint.put(&mut net.run);
            u8::from(self.scaling.is_some()).put(&mut net.run);
            self.state.write(&mut net.run);
        }
        net
    }

    /// What the run has come to.
    pub fn summary(&self) -> Summary {
        let (State { batches, rows, history, .. }, (kept_batches, net)) = (&self.state, self.kept());
        let early = self.latest.iter().map(|(checkup, _)| *checkup);
        let early = early.filter(|checkup| history.last().is_some_and(|last| last.batches < checkup.batches));
        Summary {
            stop: self.stop.unwrap_or(Stop::Paused),
            batches: *batches,
            rows: *rows,
            kept_batches,
            evaluation: self.evaluate(&net.score_rows(self.validation.0, &self.validation.1)),
            history: history.iter().copied().chain(early).collect(),
        }
    }

    /// Whether this goes on with the very run that made its first net.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// Whether no rows could be kept apart, so that validation flatters the net.
    pub fn validates_on_training_rows(&self) -> bool {
        self.validates_on_training_rows
    }

    /// The net that is validated and kept, which takes raw inputs.
    fn current_net(&self) -> Net {
        let mut net = self.state.net.clone();
        if self.plan.descent.is_none() {
            net.weights.clone_from(&self.state.adam.average);
        }
        self.scaling.iter().for_each(|scaling| scaling.fold_into(&mut net));
        net
    }

    fn kept(&self) -> (u64, Net) {
        let best = self.state.history.get(self.state.best).map(|best| (best, &self.state.best_net));
        let keeps_last = self.options.keep_last && self.stop != Some(Stop::Diverged);
        let latest = self.latest.as_ref().map(|(checkup, net)| (checkup, net));
        let latest =
            latest.filter(|(latest, _)| keeps_last || best.is_none_or(|(best, _)| self.beats(latest, best)));
        match latest.or(best) {
            Some((checkup, net)) => (checkup.batches, Net { cutoff: checkup.cutoff, ..net.clone() }),
            None => (0, self.current_net()),
        }
    }

    fn evaluate(&self, scores: &[f32]) -> Evaluation {
        let (samples, rows) = &self.validation;
        Evaluation::new(
            scores,
            samples,
            rows.iter().map(|row| *row as usize),
            &self.plan.costs,
            self.plan.rule,
        )
    }

    fn checkup(
        &self,
        &Evaluation { error, weighted_error, auc, cutoff, confusion, .. }: &Evaluation,
    ) -> Checkup {
        let State { batches, rows, tally, adam_rate, .. } = self.state;
        Checkup {
            batches,
            rows,
            learning_rate: self.plan.descent.map_or(adam_rate, |descent| descent.rate(batches)),
            training_error: tally.error / tally.rows.max(1) as f64,
            training_weighted_error: tally.weighted_error / tally.rows.max(1) as f64,
            training_confusion: tally.confusion,
            error,
            weighted_error,
            auc,
            cutoff,
            confusion,
        }
    }

    fn beats(&self, one: &Checkup, other: &Checkup) -> bool {
        let merit = |it: &Checkup| (self.plan.rule.objective(&it.confusion), it.weighted_error, it.error);
        merit(one) < merit(other)
    }

    /// A validation gains if it has fewer mistakes than any before, or a clearly lower weighted error.
    fn record(&mut self, checkup: Checkup, net: &Net) {
        let objective = |it: &Checkup| self.plan.rule.objective(&it.confusion);
        let history = &self.state.history;
        let gains = history.iter().all(|other| objective(&checkup) < objective(other))
            || history.iter().all(|other| checkup.weighted_error < 0.995 * other.weighted_error - 1e-6);
        if history.get(self.state.best).is_none_or(|best| self.beats(&checkup, best)) {
            (self.state.best, self.state.best_net) = (history.len(), net.clone());
        }
        let state = &mut self.state;
        state.stale = if gains { 0 } else { state.stale.saturating_add(1) };
        if state.stale > 0 && state.stale.is_multiple_of(3) {
            state.adam_rate = (state.adam_rate / 2.0).max(self.options.learning_rate.unwrap_or(0.01) / 64.0);
        }
        state.history.push(checkup);
        state.tally = Tally::default();
    }
}

fn limit_of(options: &NetOptions, batches: u64) -> u64 {
    options.last_batch().min(batches.saturating_add(options.pause_after.unwrap_or(u64::MAX)))
}

fn fingerprint_of(samples: &Samples, validation: Option<&Samples>, options: &NetOptions) -> u64 {
    let batches = options.batches.filter(|_| options.is_sgd());
    let course = NetOptions {
        dims: None,
        batches,
        patience: None,
        pause_after: None,
        keep_last: false,
        ..options.clone()
    };
    let hash = samples.fingerprint(xxh3_64(course.to_string().as_bytes()));
    validation.map_or(hash, |validation| validation.fingerprint(hash))
}
