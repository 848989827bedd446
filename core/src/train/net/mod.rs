//! A training run: batches from the sampler, steps from the optimizer, and validations that pick the best net.

mod accelerator;
mod jobs;
mod report;
mod sampler;
mod setup;
mod sgd;
mod state;
mod stored;

use alloc::{format, string::String, vec::Vec};

use fearless_simd::Level;
use xxhash_rust::xxh3::xxh3_64;

#[doc(hidden)]
pub use accelerator::{Accelerator, AcceleratorSetup, AdamBatch, LayerShape, NetState};
pub use report::{Stop, Summary, ValidationReport};

use crate::model::net::scaling::Scaling;
use crate::model::net::{Evaluation, Net, NetError, NetOptions, Samples};
use crate::parallel::Collective;
use crate::util::error::{ConfigError, Error};
use sampler::Sampler;
use setup::{RunSettings, StartingWeights, ValidationSplit};
use state::{RunState, ValidatedNet};
use stored::RunHeader;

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
    /// The table that has the validation rows, which may be `samples` itself.
    validation_samples: &'a Samples,
    validation_rows: Vec<u32>,
    validates_on_training_rows: bool,
    options: NetOptions,
    /// A hash of the rows, and of the options that the run's steps depend on.
    fingerprint: u64,
    scaling: Option<Scaling>,
    settings: RunSettings,
    state: RunState,
    is_resumed: bool,
    /// The latest validation, which may have come early because of a pause.
    latest: Option<ValidatedNet>,
    stop: Option<Stop>,
}

impl<'a> Trainer<'a> {
    /// Starts a run on a new net. Without rows for `validation`, some of the `samples` are kept for that.
    pub fn new(
        samples: &'a Samples,
        validation: Option<&'a Samples>,
        options: &NetOptions,
        level: Level,
    ) -> Result<Self, Error> {
        options.check()?;
        samples.check_classes()?;
        let net = setup::random_net(samples, options, level)?;
        Self::start(net, StartingWeights::Random, samples, validation, options.clone().for_new_run())
    }

    /// Starts a run from `net`, with `options` laid over those of the run that made it. If the rows are the same
    /// and the options differ only in when to stop, it is that run, as if it had never paused.
    pub fn from_net(
        net: &Net,
        samples: &'a Samples,
        validation: Option<&'a Samples>,
        options: &NetOptions,
    ) -> Result<Self, Error> {
        let paused = stored::read_header(&net.run)?;
        let stored_options = paused.as_ref().map(|run| run.header.options.clone()).unwrap_or_default();
        let merged = stored_options.overlaid_with(options)?;
        merged.check()?;
        setup::check_shape(net, &stored_options, options)?;
        samples.check_classes()?;

        let mut first = net.clone();
        first.forget_run();
        match paused.filter(|run| run.header.fingerprint == stored::fingerprint(samples, validation, &merged))
        {
            None => Self::start(first, StartingWeights::Given, samples, validation, merged.for_new_run()),
            Some(mut run) => {
                let weights = run.header.starting_weights;
                let mut trainer = Self::start(first, weights, samples, validation, merged)?;
                trainer.state.read(&mut run.state)?;
                trainer.settings.batch_limit = setup::batch_limit(&trainer.options, trainer.state.batches);
                trainer.is_resumed = true;
                Ok(trainer)
            }
        }
    }

    /// Trains up to the next validation, and returns its report. `None` says that the run has ended.
    pub fn advance(&mut self, collective: &mut impl Collective) -> Result<Option<ValidationReport>, Error> {
        if self.stop.is_some() {
            return Ok(None);
        }
        if !self.state.must_validate(&self.settings) {
            jobs::train(self.samples, self.scaling.as_ref(), &self.settings, &mut self.state, collective)?;
        }
        let net = self.current_net();
        let scores = jobs::score(&net, self.validation_samples, &self.validation_rows, collective)?;
        self.finish_validation(net, &scores)
    }

    /// Returns the best net so far, with its cutoff. Unless the run has converged or failed, it can be resumed from
    /// this net.
    pub fn net(&self) -> Net {
        let mut net = self.kept_net();
        if !matches!(self.stop, Some(Stop::Converged | Stop::Diverged | Stop::Failed)) {
            let header = RunHeader {
                options: NetOptions { pause_after: None, ..self.options.clone() },
                fingerprint: self.fingerprint,
                is_scaled: self.scaling.is_some(),
                starting_weights: self.settings.starting_weights,
            };
            header.write(&mut net.run);
            self.state.write(&mut net.run);
        }
        net
    }

    /// Sums up the run so far.
    pub fn summary(&self) -> Summary {
        let mut history = self.state.history.clone();
        if let Some(ValidatedNet { report, .. }) = self.latest
            && history.last().is_some_and(|last| last.batches < report.batches)
        {
            history.push(report);
        }
        let scores = self.kept_net().score_rows(self.validation_samples, &self.validation_rows);
        Summary {
            stop: self.stop.unwrap_or(Stop::Paused),
            batches: self.state.batches,
            rows: self.state.rows,
            kept_batches: self.kept().map_or(0, |(report, _)| report.batches),
            evaluation: self.evaluate(&scores),
            history,
        }
    }

    /// Returns whether this trainer goes on with the very run that made the net that it started from.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// Returns whether no rows could be kept apart, so that validation flatters the net.
    pub fn validates_on_training_rows(&self) -> bool {
        self.validates_on_training_rows
    }

    /// Lists all that the rest of the run depends on, as flags, for the nodes of a cluster to compare.
    #[doc(hidden)]
    pub fn describe(&self) -> String {
        let Self { options, fingerprint, .. } = self;
        let mut state = Vec::new();
        self.state.write(&mut state);
        format!("net train {options} --data of hash {fingerprint:x} --net of hash {:x}", xxh3_64(&state))
    }

    fn start(
        mut net: Net,
        weights: StartingWeights,
        samples: &'a Samples,
        validation: Option<&'a Samples>,
        options: NetOptions,
    ) -> Result<Self, Error> {
        net.check_fits(samples)?;
        let split = match validation {
            None => ValidationSplit::stratified(samples, &options),
            Some(_) if options.validation_fraction.is_some() => {
                return Err(ConfigError::Conflict("validation_fraction", "validate").into());
            }
            Some(validation) => {
                validation.check_like(samples)?;
                net.check_fits(validation)?;
                ValidationSplit { training: samples.all_rows(), validation: validation.all_rows() }
            }
        };

        let first_net = net.clone();
        // Plain descent from a given net takes the very steps that BBTools would, so it is not scaled.
        let is_scaled = !options.raw_inputs && (weights == StartingWeights::Random || !options.is_sgd());
        let scaling = is_scaled.then(|| Scaling::of(samples, &split.training));
        if let Some(scaling) = &scaling
            && weights == StartingWeights::Given
        {
            scaling.take_out_of(&mut net);
        }
        net.make_biases_trainable();

        let sampler = Sampler::new(samples, &split.training, &options);
        let settings = RunSettings::new(&options, &net, weights, samples, &sampler, split.validation.len());
        Ok(Self {
            samples,
            validation_samples: validation.unwrap_or(samples),
            validates_on_training_rows: validation.is_none() && split.validation.len() == samples.len(),
            validation_rows: split.validation,
            fingerprint: stored::fingerprint(samples, validation, &options),
            options,
            scaling,
            state: RunState::new(net, first_net, sampler, &settings),
            settings,
            is_resumed: false,
            latest: None,
            stop: None,
        })
    }

    /// Ends a stretch of training, given the current net and its scores for the validation rows.
    fn finish_validation(&mut self, net: Net, scores: &[f32]) -> Result<Option<ValidationReport>, Error> {
        let Some(report) = self.report_unless_diverged(&net, scores) else {
            if self.state.history.is_empty() {
                return Err(
                    NetError::Data("the inputs are too large for this net: its scores overflow").into()
                );
            }
            self.stop = Some(Stop::Diverged);
            return Ok(None);
        };
        let latest = ValidatedNet { report, net };
        if self.state.is_validation_due(&self.settings) {
            self.state.record(&latest, &self.settings);
        }
        self.latest = Some(latest);
        self.stop = self.reason_to_stop();
        Ok(Some(report))
    }

    /// A run has diverged if a number has overflowed, or if its error is a hundred times what it was at first.
    fn report_unless_diverged(&self, net: &Net, scores: &[f32]) -> Option<ValidationReport> {
        let are_finite = scores.iter().chain(&net.weights).all(|float| float.is_finite());
        if !are_finite || !self.state.errors.weighted_error.is_finite() {
            return None;
        }
        let report = self.state.report(&self.evaluate(scores), &self.settings);
        let ceiling = self.state.history.first().map_or(f64::INFINITY, |first| 100.0 * first.error.max(0.1));
        (report.error <= ceiling).then_some(report)
    }

    fn reason_to_stop(&self) -> Option<Stop> {
        let RunSettings { patience, batch_limit, .. } = self.settings;
        if patience > 0 && self.state.without_gain >= patience {
            Some(Stop::Converged)
        } else if self.state.batches >= self.options.last_batch() {
            Some(Stop::Batches)
        } else if self.state.batches >= batch_limit {
            Some(Stop::Paused)
        } else {
            None
        }
    }

    fn evaluate(&self, scores: &[f32]) -> Evaluation {
        let RunSettings { costs, cutoff_rule, .. } = self.settings;
        Evaluation::new(scores, self.validation_samples, &self.validation_rows, &costs, cutoff_rule)
    }

    /// Returns the net as it is validated: for raw inputs, and under Adam with the running average of the weights.
    fn current_net(&self) -> Net {
        let mut net = self.state.net.clone();
        if self.settings.sgd.is_none() {
            net.weights.clone_from(&self.state.adam.average);
        }
        if let Some(scaling) = &self.scaling {
            scaling.fold_into(&mut net);
        }
        net
    }

    /// Returns the net that the run would yield now, with the cutoff of its validation.
    fn kept_net(&self) -> Net {
        match self.kept() {
            Some((report, net)) => Net { cutoff: report.cutoff, ..net.clone() },
            None => self.current_net(),
        }
    }

    /// Picks the best or the latest validation, and returns it with its net. At first there is none.
    fn kept(&self) -> Option<(&ValidationReport, &Net)> {
        let best = self.state.best_report();
        let keeps_last = self.options.keep_last && self.stop != Some(Stop::Diverged);
        if let Some(ValidatedNet { report, net }) = &self.latest
            && (keeps_last || best.is_none_or(|best| report.beats(best, &self.settings)))
        {
            return Some((report, net));
        }
        Some((best?, &self.state.best_net))
    }
}
