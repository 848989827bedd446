//! What a learner would have earned live, by rejection sampling (Li, Chu, Langford and Wang, 2011).
//!
//! A run keeps an event with a chance in proportion to its importance weight, and learns only those that it keeps. They are
//! then distributed as its own live decisions would be. What a run earns depends on its early luck, so there are several.
//! Each passes over half of the events besides, or those of a policy that never draws would all be one.

use alloc::vec::Vec;

use super::estimators::margin;
use super::findings::Estimate;
use super::log::{LogSummary, RewardRange, reward_of};
use crate::data::{Event, Label, Outcome};
use crate::learner::{Learner, Scratch};
use crate::util::error::Error;
use crate::util::random::Random;

const RUNS: usize = 8;
/// The share of the events that each run is shown.
const SHOWN: f64 = 0.5;

pub(super) struct Replay {
    runs: Vec<Run>,
    random: Random,
    scratch: Scratch,
    /// The largest importance weight that any policy could have had so far.
    max_weight: f64,
}

struct Run {
    learner: Learner,
    decisions: u64,
    /// The sum of their rewards.
    reward: f64,
}

impl Replay {
    /// Starts each run with a learner from `start`.
    pub fn new(start: impl Fn() -> Result<Learner, Error>) -> Result<Self, Error> {
        let run = |_| Ok(Run { learner: start()?, decisions: 0, reward: 0.0 });
        let runs = (0..RUNS).map(run).collect::<Result<_, Error>>()?;
        Ok(Self { runs, random: Random(1), scratch: Scratch::default(), max_weight: 0.0 })
    }

    pub fn learner(&self) -> &Learner {
        &self.runs[0].learner
    }

    pub fn learners(&mut self) -> impl Iterator<Item = &mut Learner> {
        self.runs.iter_mut().map(|run| &mut run.learner)
    }

    /// Shows the runs an event.
    pub fn add(&mut self, event: &Event) -> Result<(), Error> {
        let Label::Outcome(outcome) = event.label else { return Ok(()) };
        let weight = f64::from(event.weight) / f64::from(outcome.probability);
        self.max_weight = self.max_weight.max(weight);
        for Run { learner, decisions, reward } in &mut self.runs {
            let least_probability = f64::from(self.random.uniform()) * self.max_weight / (SHOWN * weight);
            if least_probability >= 1.0 {
                continue;
            }
            learner.predict(event, &mut learner.predict_state(), &mut self.scratch)?;
            let logged =
                self.scratch.prediction().ranking().iter().find(|ranked| ranked.action == outcome.action);
            let probability = logged.map_or(0.0, |ranked| ranked.probability);
            if f64::from(probability) > least_probability {
                let own = Event {
                    weight: 1.0,
                    is_on_policy: true,
                    ..event.with_outcome(Outcome { probability, ..outcome })
                };
                learner.learn_unsketched(&own, &mut self.scratch)?;
                *decisions += 1;
                *reward += reward_of(outcome);
            }
        }
        Ok(())
    }

    /// The decisions of a run, on average.
    pub fn decisions(&self) -> f64 {
        self.runs.iter().map(|run| run.decisions).sum::<u64>() as f64 / RUNS as f64
    }

    /// The mean reward of a run, with an interval of `z` standard errors. Those also take in `more_error`.
    ///
    /// Two runs share up to half of their events. So the error is not that of independent runs, but about their deviation.
    pub fn reward(&self, log: &LogSummary, z: f64, more_error: f64) -> Estimate {
        const COUNT: f64 = RUNS as f64;
        let means = || self.runs.iter().map(|run| run.reward / (run.decisions as f64).max(1.0));
        let value = means().sum::<f64>() / COUNT;
        let variance = means().map(|mean| (mean - value) * (mean - value)).sum::<f64>() / (COUNT - 1.0);
        let error = libm::sqrt(variance * (1.0 + 1.0 / COUNT) + more_error * more_error);
        let t = student(z, COUNT - 1.0);
        let RewardRange { min, max } = log.reward_range();
        let decisions = (self.decisions() / SHOWN).max(1.0);
        Estimate {
            value,
            low: value - margin(t, error, (value - min) / decisions),
            high: value + margin(t, error, (max - value) / decisions),
        }
    }
}

/// The quantile of Student's distribution at which the normal one has `z`, by Fisher's expansion.
fn student(z: f64, freedom: f64) -> f64 {
    let square = z * z;
    z * (1.0
        + (square + 1.0) / (4.0 * freedom)
        + ((5.0 * square + 16.0) * square + 3.0) / (96.0 * freedom * freedom))
}
