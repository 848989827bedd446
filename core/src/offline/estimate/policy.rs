//! One policy's way through the log.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use super::candidate::Entrant;
use super::findings::{Doubt, PolicyFindings, PolicyKind};
use super::intervals::Estimator;
use super::log::LogSummary;
use super::recognition::{Matches, Repeats};
use super::sums::{Sample, Sums};
use super::verdict::judge;
use crate::data::{Event, Outcome};
use crate::learner::sketch::KINDS;
use crate::learner::{Learner, PredictState, Scratch};
use crate::util::error::Error;

pub(super) struct Policy {
    name: String,
    chooser: Chooser,
    scratch: Scratch,
    sums: Sums,
    /// The choices in which it had a favourite.
    opinions: u64,
    pub course: Vec<(u64, f64)>,
}

enum Chooser {
    Trained(Box<Learner>, PredictState, Matches),
    Progressive(Box<Learner>),
    Logging,
    Uniform,
}

impl Policy {
    pub fn of(Entrant { name, learner, is_trained }: Entrant) -> Self {
        if !is_trained {
            return Self::new(name, Chooser::Progressive(learner));
        }
        let (state, matches) = (learner.predict_state(), Matches::new(learner.sketch()));
        Self::new(name, Chooser::Trained(learner, state, matches))
    }

    pub fn baselines() -> [Self; 2] {
        [Self::new("logging".into(), Chooser::Logging), Self::new("uniform".into(), Chooser::Uniform)]
    }

    fn new(name: String, chooser: Chooser) -> Self {
        let (scratch, sums, opinions, course) = Default::default();
        Self { name, chooser, scratch, sums, opinions, course }
    }

    pub fn kind(&self) -> PolicyKind {
        match self.chooser {
            Chooser::Trained(..) => PolicyKind::Trained,
            Chooser::Progressive(_) => PolicyKind::Progressive,
            Chooser::Logging => PolicyKind::Logging,
            Chooser::Uniform => PolicyKind::Uniform,
        }
    }

    /// Its learner, if that learns from the log.
    pub fn pupil(&self) -> Option<&Learner> {
        if let Chooser::Progressive(learner) = &self.chooser { Some(learner) } else { None }
    }

    /// Works out its probabilities for the event, without regard to the outcome.
    pub fn decide(&mut self, event: &Event) -> Result<(), Error> {
        match &mut self.chooser {
            Chooser::Trained(learner, state, _) => learner.predict(event, state, &mut self.scratch).map(drop),
            Chooser::Progressive(learner) => learner.learn(event, &mut self.scratch).map(drop),
            Chooser::Logging | Chooser::Uniform => Ok(()),
        }
    }

    /// Counts the event that was last decided, with the reward model's `guesses` for its actions.
    pub fn count(&mut self, importance: f32, outcome: Outcome, guesses: &[f64]) {
        let (logged, ranking) = (f64::from(outcome.probability), self.scratch.prediction().ranking());
        let (importance, reward) = (importance.into(), 0.0 - f64::from(outcome.cost));
        let mut sample = Sample { importance, reward, ..Sample::default() };
        let mut choose = |action: u32, share: f64| {
            let guess = guesses[action as usize];
            sample.expected += share * guess;
            sample.top_share = sample.top_share.max(share);
            if action == outcome.action {
                (sample.weight, sample.guess) = (share / logged, guess);
            }
        };
        match self.chooser {
            // Its rewards need no estimating.
            Chooser::Logging => sample.weight = 1.0,
            Chooser::Uniform => {
                (0..guesses.len() as u32).for_each(|action| choose(action, 1.0 / guesses.len() as f64))
            }
            _ => ranking.iter().for_each(|ranked| choose(ranked.action, ranked.probability.into())),
        }
        self.opinions += u64::from(ranking.iter().any(|ranked| ranked.score != ranking[0].score));
        self.sums.add(sample);
    }

    /// Looks for an event's hashes in the model's sketch.
    pub fn recall(&mut self, hashes: [u64; KINDS], line: u64) {
        if let Chooser::Trained(learner, _, matches) = &mut self.chooser {
            matches.add(learner.sketch(), hashes, line);
        }
    }

    pub fn mark_course(&mut self, log: &LogSummary) {
        self.course.push((log.events, Estimator::new(&self.sums, log).dr().value));
    }

    /// `doubts` are those about the log. What concerns this policy alone is added to `warnings`.
    pub fn finish(
        self,
        (log, repeats): (&LogSummary, &[Repeats; KINDS]),
        doubts: &[Doubt],
        warnings: &mut Vec<String>,
    ) -> PolicyFindings {
        let (name, kind, mut all_doubts) = (&self.name, self.kind(), doubts.to_vec());
        let mut warn = |warning: &dyn core::fmt::Display| warnings.push(format!("{name}: {warning}"));
        match &self.chooser {
            Chooser::Trained(learner, _, matches) => {
                let recognised = matches.judge(learner.sketch(), repeats);
                all_doubts.extend(recognised.map(|it| Doubt::TrainedOnLog { last_line: it.last_line }));
                if self.opinions == 0 && log.choices > 0 {
                    warn(
                        &"it scores all actions alike, so it knows none of the log's features; if it learned from objects or text and the log is JSON, add --chain_hash",
                    );
                } else if learner.sketch().is_empty() {
                    warn(
                        &"the model has no record of what it learned from, so make sure that it was not this log",
                    );
                }
            }
            Chooser::Progressive(learner) => learner.warnings().iter().for_each(|warning| warn(warning)),
            Chooser::Logging | Chooser::Uniform => {}
        }
        let findings = judge((name.clone(), kind), &self.sums, log, all_doubts);
        if kind.is_candidate() {
            findings.doubts[doubts.len()..].iter().for_each(|doubt| warn(doubt));
        }
        PolicyFindings { course: self.course, ..findings }
    }
}
