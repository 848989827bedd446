//! Offline evaluation: what a model would have earned on a log, and whether it beats the policy that made the log.
//! `docs/evaluation.md` has the methods.
//!
//! ```
//! use leveret::Learner;
//! use leveret::eval::{Candidate, Settings, Verdict, evaluate};
//!
//! let mut model = Learner::new("--cb_explore 2")?;
//! model.learn("2:-1:1 | fan")?;
//!
//! // Two banners were shown equally often, and only the second was clicked.
//! let log = "1:0:0.5 | fan\n2:-1:0.5 | fan\n".repeat(100);
//! let findings = evaluate(log, [Candidate::trained("new", model)], &Settings::default())?;
//!
//! assert_eq!(findings.policies[0].verdict, Some(Verdict::Better));
//! assert!((findings.policies[0].ips.value - 0.975).abs() < 1e-6);
//! # Ok::<(), leveret::Error>(())
//! ```

#[cfg(feature = "page")]
mod report;
mod summary;

use std::num::NonZeroUsize;
use std::path::Path;

use leveret_core::estimate::{self, Evaluation, EvaluationStream};
pub use leveret_core::estimate::{
    Diagnostic, Estimate, Findings, PolicyFindings, PolicyKind, Segment, Settings, Target, Verdict,
};
use leveret_core::{Config, Level};
#[cfg(feature = "page")]
pub use report::report;
pub use summary::summary;

use crate::Error;
use crate::data::DataStream;
use crate::io::log_format;
use crate::io::pipeline::BatchHook;
use crate::learner::Learner;

/// A policy to compare with the one that made the log.
#[derive(Debug)]
pub struct Candidate(estimate::Candidate);

impl Candidate {
    /// A model as it is, with the exploration that its flags ask for. It learns nothing from the log.
    pub fn trained(name: &str, model: Learner) -> Self {
        Self(estimate::Candidate::trained(name, model.into()))
    }

    /// A learner that starts from nothing, and learns each event after it has been judged on it. It is named by its
    /// flags.
    pub fn progressive(flags: &str) -> Result<Self, Error> {
        estimate::Candidate::progressive(flags).map(Self)
    }

    /// As [`Self::progressive`], from typed options.
    pub fn progressive_with(name: &str, config: Config) -> Self {
        Self(estimate::Candidate::progressive_with(name, config))
    }
}

/// For a caller that drives the engine's [`Evaluation`] itself.
impl From<Candidate> for estimate::Candidate {
    fn from(candidate: Candidate) -> Self {
        candidate.0
    }
}

/// Evaluates the `candidates`, the logging policy and the uniform one on a log in memory.
pub fn evaluate(
    log: impl AsRef<[u8]>,
    candidates: impl IntoIterator<Item = Candidate>,
    settings: &Settings,
) -> Result<Findings, Error> {
    let mut stream = EvaluationStream::from(start(candidates, settings)?);
    stream.push(log.as_ref())?;
    stream.finish()
}

/// As [`evaluate`], on a file of any size, which may be gzipped, in zstd or `.lvd`, or without a `path` on standard
/// input. It is parsed on `threads`, or on one for each core, which never changes a result.
pub fn evaluate_file(
    path: Option<&Path>,
    candidates: impl IntoIterator<Item = Candidate>,
    settings: &Settings,
    threads: Option<NonZeroUsize>,
) -> Result<Findings, Error> {
    let candidates: Vec<Candidate> = candidates.into_iter().collect();
    let mut settings = settings.clone();
    for model in candidates.iter().filter_map(|candidate| candidate.0.model()) {
        settings.format = log_format(model, &settings.format, path);
    }
    let mut evaluation = start(candidates, &settings)?;
    let ranker = evaluation.ranker();
    let new_hook = || -> BatchHook {
        let mut ranker = ranker.clone();
        Box::new(move |batch| ranker.rank(batch))
    };
    let mut stream = DataStream::open(path, evaluation.reader(), threads, Some(&new_hook))?;
    let source = stream.source_info();
    stream.for_each(|batch, parsed| evaluation.feed(batch, source, parsed.clone()))?;
    evaluation.finish().map_err(|error| error.in_file(stream.name()))
}

fn start(candidates: impl IntoIterator<Item = Candidate>, settings: &Settings) -> Result<Evaluation, Error> {
    Evaluation::new(candidates.into_iter().map(Into::into).collect(), settings, Level::new())
}
