//! Learning a `Bandit`'s log in the order of its decisions, as the bandit did.
//!
//! The log has each reward when it came, and each silence a window later. The default policy follows the base rate, so
//! in that order it would end up believing the last window's silences.

use std::path::PathBuf;

use leveret_core::{Config, Error, PredictionFormats};
use tempfile::TempDir;

use super::DataSource;
use crate::io::Output;
use crate::join::{RewardJoin, longest_lag};

/// The bytes of a log that are sorted in memory.
const SORT_MEMORY: usize = 256 << 20;

/// Whether a run sorts a bandit's log before it learns it. Predictions must come in the log's own order, and Vowpal
/// Wabbit's policies must give its answers.
pub fn sorts_bandit_logs(config: &Config, predictions: PredictionFormats) -> bool {
    config.auto && config.dsjson && !config.testonly && !predictions.any()
}

/// A source in which a sorted copy stands for each bandit's log that needs one.
pub(super) struct SortedLogs<'a> {
    pub source: DataSource<'a>,
    /// The folders of the copies, which go when this does.
    folders: Vec<TempDir>,
}

impl<'a> SortedLogs<'a> {
    pub fn new(
        source: &DataSource<'a>,
        config: &Config,
        predictions: PredictionFormats,
    ) -> Result<Self, Error> {
        let mut sorted = Self { source: source.clone(), folders: Vec::new() };
        let DataSource::Files(inputs) = &mut sorted.source else { return Ok(sorted) };
        for input in inputs.iter_mut().filter(|_| sorts_bandit_logs(config, predictions)) {
            let Some(log) = input.path.as_mut() else { continue };
            let Some(window) = longest_lag(log) else { continue };
            let mut join = RewardJoin::new([&log], [] as [PathBuf; 0])?;
            join.sort = true;
            join.window = Some(window);
            join.skip_malformed = config.skip_malformed;
            join.spill.memory = join.spill.memory.min(SORT_MEMORY);
            join.threads = input.threads;
            let folder = tempfile::tempdir().map_err(Error::io(&join.spill.folder))?;
            *log = folder.path().join("sorted.dsjson");
            let mut copy = Output::create(log)?;
            join.run(&mut copy, None)?;
            copy.commit()?;
            sorted.folders.push(folder);
        }
        Ok(sorted)
    }
}
