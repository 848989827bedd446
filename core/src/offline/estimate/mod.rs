//! Offline evaluation: what other policies would have earned on a log, and whether that can be trusted.
//!
//! An [`Evaluation`] takes batches, and an [`EvaluationStream`] takes bytes. Both read the log once, in memory that
//! does not grow with it. `docs/evaluation.md` has the methods.

mod candidate;
mod detect;
mod findings;
mod intervals;
mod log;
mod policy;
mod recognition;
mod rewards;
mod stream;
mod sums;
mod verdict;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use fearless_simd::Level;

pub use candidate::Candidate;
pub use detect::Detected;
pub use findings::{Doubt, Estimate, Findings, PolicyFindings, PolicyKind, Verdict};
pub use stream::EvaluationStream;

use crate::config::Config;
use crate::data::ParseStats;
use crate::data::{Batch, Event, Label, Shape, SourceInfo};
use crate::format::{Format, LabelAdapter, Reader};
use crate::learner::Learner;
use crate::learner::sketch::{KINDS, Run};
use crate::util::error::{Error, Fault};
use log::LogSummary;
use policy::Policy;
use recognition::Repeats;
use rewards::RewardModel;

/// The points of a policy's course. When there are this many, every other one is dropped.
const COURSE_POINTS: usize = 128;

/// How to read a log.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The flags for input, such as `--dsjson` and `--skip_malformed`. With no candidate, a log of numbered actions
    /// also needs its `--cb N`.
    pub config: Config,
    /// What the log is written in.
    pub format: Format,
    /// That a log in which every event has a reward above 0 was not filtered to be so.
    pub complete_log: bool,
}

impl Settings {
    /// Those of the flags that say how to learn, and not how to read.
    pub fn learner_flags(config: &Config) -> String {
        let (json, dsjson, chain_hash, skip_malformed, hash, hash_seed) = Default::default();
        Config { json, dsjson, chain_hash, skip_malformed, hash, hash_seed, ..config.clone() }.to_string()
    }
}

impl From<Config> for Settings {
    fn from(config: Config) -> Self {
        Self { config, ..Self::default() }
    }
}

/// An evaluation under way. Parse the log with its [`Self::reader`], and [`Self::feed`] it each batch in order.
pub struct Evaluation {
    reader: Reader,
    config: Config,
    complete_log: bool,
    fit: Option<LabelAdapter>,
    policies: Vec<Policy>,
    rewards: RewardModel,
    log: LogSummary,
    input: ParseStats,
    unlabelled: u64,
    run: Run,
    repeats: [Repeats; KINDS],
    /// The events from one point of a course to the next.
    stride: u64,
}

impl Evaluation {
    /// Fails if the candidates are not bandits that can all take the same events.
    pub fn new(candidates: Vec<Candidate>, settings: &Settings, level: Level) -> Result<Self, Error> {
        let mut entrants: Vec<_> =
            candidates.into_iter().map(|it| it.enter(level)).collect::<Result<_, _>>()?;
        let mut config = candidate::reading_config(&entrants, &settings.config)?;
        entrants.iter_mut().try_for_each(|entrant| entrant.adopt_hashing(&config, level))?;
        // Where no learner is named, the reader finds out what the log is, so that an error can say.
        let reader = Reader::new(settings.format.clone(), &config, level);
        config.cb_adf = config.cb.is_none();
        Ok(Self {
            reader,
            config,
            complete_log: settings.complete_log,
            fit: None,
            policies: entrants.into_iter().map(Policy::of).chain(Policy::baselines()).collect(),
            rewards: RewardModel::new(level)?,
            log: LogSummary::default(),
            input: ParseStats::default(),
            unlabelled: 0,
            run: Run::default(),
            repeats: Default::default(),
            stride: 1,
        })
    }

    /// A reader that hashes as the models do.
    pub fn reader(&self) -> Reader {
        self.reader.clone()
    }

    /// Takes the next piece of the log, with what its reader said of it. Errors count lines from the piece's start.
    pub fn feed(
        &mut self,
        batch: &mut Batch,
        reading: SourceInfo,
        mut parsed: ParseStats,
    ) -> Result<(), Error> {
        if !batch.is_empty() {
            let fit =
                self.fit.take().map_or_else(|| self.fit_for(reading), Ok).map_err(|fault| fault.at(1))?;
            self.fit.insert(fit).apply(batch, &mut parsed)?;
        }
        for event in batch.events() {
            self.step(&event).or_else(|error| parsed.skip(error, self.config.skip_malformed))?;
        }
        self.input.append(parsed);
        Ok(())
    }

    /// The events with an outcome so far.
    pub fn events(&self) -> u64 {
        self.log.events
    }

    /// The progressive candidates in their order, as the log so far has taught them. `None` stands for one that cannot
    /// be used elsewhere: `--auto`, if a saved model had JSON read without `--chain_hash`.
    pub fn learners(&self) -> impl Iterator<Item = Option<&Learner>> {
        let learners = self.policies.iter().filter_map(Policy::pupil);
        learners.map(|it| candidate::hashes_alike(it.config(), &self.config).then_some(it))
    }

    /// Fails if no event had an outcome.
    pub fn finish(mut self) -> Result<Findings, Error> {
        if self.log.events == 0 {
            let unjoined = Fault::Empty("no decision has a reward; `leveret join` adds them");
            return Err(
                if self.unlabelled > 0 { unjoined } else { self.reader.no_event_fault(&self.input) }.at(1)
            );
        }
        if !self.log.events.is_multiple_of(self.stride) {
            self.policies.iter_mut().for_each(|policy| policy.mark_course(&self.log));
        }
        let doubts: Vec<Doubt> = self.log.doubts(self.complete_log).collect();
        let mut warnings: Vec<_> = doubts.iter().map(ToString::to_string).collect();
        let finish = |policy: Policy| policy.finish((&self.log, &self.repeats), &doubts, &mut warnings);
        let policies = self.policies.into_iter().map(finish).collect();
        if self.unlabelled > 0 {
            let (count, bias) = (self.unlabelled, "if they earned nothing, the estimates are too high");
            warnings.push(format!("events without a reward were left out: {count}; {bias}"));
        }
        if let Some(first) = &self.input.first_malformed {
            warnings
                .push(format!("malformed events skipped: {}; the first is on {first}", self.input.malformed));
        }
        Ok(Findings { policies, warnings, events: self.log.events })
    }

    fn fit_for(&self, reading: SourceInfo) -> Result<LabelAdapter, Fault> {
        match reading.shape {
            Shape::Decisions | Shape::Numbered => LabelAdapter::new(reading, &self.config),
            Shape::Slots | Shape::Slates => {
                Err(Fault::Structure("the log has slots, and only single decisions can be evaluated"))
            }
            Shape::Examples | Shape::Groups => Err(Fault::Structure(
                "this is not a log of actions, rewards and probabilities; a table needs flags such as --reward, and JSON needs --dsjson or --json",
            )),
        }
    }

    fn step(&mut self, event: &Event) -> Result<(), Error> {
        let Label::Outcome(outcome) = event.label else {
            self.unlabelled += 1;
            return Ok(());
        };
        if self.policies.iter().any(|policy| policy.kind() == PolicyKind::Trained)
            && let Some(hashes) = self.run.hashes(event)
        {
            self.repeats.iter_mut().zip(hashes).for_each(|(repeats, hash)| repeats.add(hash));
            self.policies.iter_mut().for_each(|policy| policy.recall(hashes, self.input.lines + event.line));
        }
        if event.weight == 0.0 {
            return Ok(());
        }
        self.policies.iter_mut().try_for_each(|policy| policy.decide(event))?;
        let guesses = self.rewards.step(event, self.config.cb, outcome)?;
        self.policies.iter_mut().for_each(|policy| policy.count(event.weight, outcome, guesses));
        self.log.add(outcome, guesses.len());
        if self.log.events.is_multiple_of(self.stride) {
            self.mark_courses();
        }
        Ok(())
    }

    fn mark_courses(&mut self) {
        self.policies.iter_mut().for_each(|policy| policy.mark_course(&self.log));
        if self.log.events == self.stride * COURSE_POINTS as u64 {
            self.stride *= 2;
            for policy in &mut self.policies {
                policy.course.retain(|(events, _)| events.is_multiple_of(self.stride));
            }
        }
    }
}
