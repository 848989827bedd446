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

#[cfg(feature = "parquet")]
mod frames;
#[cfg(feature = "page")]
mod report;
mod summary;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;

#[cfg(feature = "parquet")]
pub use frames::{policy_table, segment_table};
use leveret_core::estimate::{self, Evaluation, EvaluationStream};
pub use leveret_core::estimate::{
    Diagnostic, Estimate, Findings, PolicyFindings, PolicyKind, Segment, Settings, Target, Verdict,
};
use leveret_core::format::Format;
use leveret_core::{Config, Fault, Level};
#[cfg(feature = "page")]
pub use report::report;
pub use summary::summary;

use crate::Error;
use crate::data::DataStream;
use crate::io::log_format;
use crate::io::parsing::Source;
use crate::io::pipeline::BatchHook;
use crate::learner::Learner;
use crate::train::DataSource;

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

/// As [`evaluate`], on a file of any size, in any form that a learner reads, or without a `path` on standard
/// input. It is parsed on `threads`, or on one for each core, which never changes a result.
pub fn evaluate_file(
    path: Option<&Path>,
    candidates: impl IntoIterator<Item = Candidate>,
    settings: &Settings,
    threads: Option<NonZeroUsize>,
) -> Result<Findings, Error> {
    evaluate_source(
        &path.into(),
        candidates.into_iter().collect(),
        settings.clone(),
        threads,
        &AtomicBool::new(false),
    )
}

/// As [`evaluate`], on any one source that a learner can be fitted to. Once another thread has set `is_stopped`, the findings
/// are those of the log so far.
pub fn evaluate_data<'a>(
    data: impl Into<DataSource<'a>>,
    candidates: impl IntoIterator<Item = Candidate>,
    settings: &Settings,
    is_stopped: &AtomicBool,
) -> Result<Findings, Error> {
    let mut settings = settings.clone();
    let (source, threads) = match data.into() {
        DataSource::Text(log) => return evaluate(log, candidates, &settings),
        DataSource::Files(inputs) if inputs.len() == 1 => {
            settings.format = inputs[0].format.clone();
            (inputs[0].path.as_deref().into(), inputs[0].threads)
        }
        #[cfg(feature = "parquet")]
        DataSource::Table(table) => {
            settings.format = table.format();
            (Source::Table(table), None)
        }
        _ => return Err(Fault::Structure("an evaluation takes one file, one table or one text").into()),
    };
    evaluate_source(&source, candidates.into_iter().collect(), settings, threads, is_stopped)
}

fn evaluate_source(
    source: &Source,
    candidates: Vec<Candidate>,
    mut settings: Settings,
    threads: Option<NonZeroUsize>,
    is_stopped: &AtomicBool,
) -> Result<Findings, Error> {
    if source.is_typed_table()
        && settings.format == Format::Vw
        && !settings.config.json
        && !settings.config.dsjson
    {
        settings.format = Format::Csv(Box::default());
    }
    for model in candidates.iter().filter_map(|candidate| candidate.0.model()) {
        settings.format = log_format(model, &settings.format, source.path());
    }
    let mut evaluation = start(candidates, &settings)?;
    let ranker = evaluation.ranker();
    let new_hook = || -> BatchHook {
        let mut ranker = ranker.clone();
        Box::new(move |batch| ranker.rank(batch))
    };
    let mut stream = DataStream::open(source, evaluation.reader(), threads, Some(&new_hook))?;
    let source_info = stream.source_info();
    stream.for_each_until(is_stopped, |batch, parsed| evaluation.feed(batch, source_info, parsed.clone()))?;
    evaluation.finish().map_err(|error| error.in_file(stream.name()))
}

fn start(candidates: impl IntoIterator<Item = Candidate>, settings: &Settings) -> Result<Evaluation, Error> {
    Evaluation::new(candidates.into_iter().map(Into::into).collect(), settings, Level::new())
}
