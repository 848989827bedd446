//! Offline evaluation, on simulated sites whose true values are known.

mod coverage;
mod detecting;
mod diagnostics;
mod questions;
mod reading;
mod site;
mod sketch;

use leveret_core::estimate::{Candidate, Evaluation, EvaluationStream, Findings, PolicyFindings, Settings};
use leveret_core::{Config, Error, Input, Learner, Level, Workspace};

fn trained(flags: &str, log: &str) -> Learner {
    let mut learner = Learner::new(flags.parse().unwrap(), Level::new()).unwrap();
    Workspace::new(&learner).learn(&mut learner, Input::Text(log.as_bytes())).unwrap();
    learner
}

/// A saved and loaded copy of a learner, as a candidate.
fn candidate(learner: &Learner) -> Candidate {
    Candidate::trained("model", Learner::load(&learner.save(), &Config::default(), Level::new()).unwrap())
}

fn evaluate(log: &str, candidates: Vec<Candidate>, settings: &Settings) -> Result<Findings, Error> {
    let mut stream = EvaluationStream::from(Evaluation::new(candidates, settings, Level::new())?);
    stream.push(log.as_bytes())?;
    stream.finish()
}

/// The findings for one model.
fn judge(log: &str, learner: &Learner) -> PolicyFindings {
    evaluate(log, vec![candidate(learner)], &Settings::default()).unwrap().policies.remove(0)
}

/// The codes of the reasons why a policy's verdict is withheld.
fn codes(policy: &PolicyFindings) -> Vec<&'static str> {
    policy.doubts.iter().map(|diagnostic| diagnostic.code()).collect()
}
