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

pub use leveret_core::estimate::*;
#[cfg(feature = "page")]
pub use report::report;
pub use summary::summary;

use crate::data::DataStream;
use crate::{Error, best_level};

/// Evaluates the `candidates`, the logging policy and the uniform one on a log in memory.
pub fn evaluate(
    log: impl AsRef<[u8]>,
    candidates: impl IntoIterator<Item = Candidate>,
    settings: &Settings,
) -> Result<Findings, Error> {
    let evaluation = Evaluation::new(candidates.into_iter().collect(), settings, best_level())?;
    let mut stream = EvaluationStream::from(evaluation);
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
    let mut evaluation = Evaluation::new(candidates.into_iter().collect(), settings, best_level())?;
    let stream = DataStream::open(path, evaluation.reader(), threads)?;
    let (name, reading) = (stream.name().to_owned(), stream.reading());
    stream.for_each_mut(|batch, parsed| Ok(evaluation.feed(batch, reading, parsed.clone())?))?;
    evaluation.finish().map_err(|error| Error::from(error).in_file(&name))
}
