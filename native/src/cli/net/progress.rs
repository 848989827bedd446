//! The table that a run prints as it goes.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use leveret::net::{Trainer, ValidationReport};

use super::arguments::Train;

/// A table on standard error with a line for some of the validations, ever more seldom. It also keeps their times.
pub struct ProgressTable {
    is_quiet: bool,
    start: Instant,
    /// The seconds into the run of each validation, by its number of batches.
    seconds: BTreeMap<u64, f64>,
    /// The seconds from which the next line may be printed.
    next_line: f64,
}

impl ProgressTable {
    /// Says how the run starts, and prints the heading.
    pub fn start(trainer: &Trainer, arguments: &Train) -> Self {
        let table = Self {
            is_quiet: arguments.quiet,
            start: Instant::now(),
            seconds: BTreeMap::new(),
            next_line: 0.0,
        };
        if trainer.validates_on_training_rows() {
            table.print("warning: no rows are kept apart for validation, so the figures flatter the net");
        }
        if trainer.is_resumed() {
            table.print("resuming the net's run");
        } else if arguments.input.is_some() {
            table.print("starting a new run from the net's weights");
        }
        table.print("   batches         rows  seconds  step size  weighted error     FPR     FNR     AUC");
        table
    }

    pub fn add(&mut self, report: &ValidationReport) {
        let ValidationReport { batches, rows, learning_rate, weighted_error, auc, confusion, .. } = *report;
        let seconds = self.start.elapsed().as_secs_f64();
        self.seconds.insert(batches, seconds);
        if seconds >= self.next_line {
            let fpr = confusion.false_positive_rate();
            let fnr = confusion.false_negative_rate();
            self.print(&format!(
                "{batches:>10} {rows:>12} {seconds:>8.2} {learning_rate:>10.6} {weighted_error:>15.6}  {fpr:.4}  {fnr:.4}  {auc:.4}"
            ));
            self.next_line = seconds + (seconds / 2.0).min(10.0);
        }
    }

    /// Returns when the validation after this many batches came, unless that was before the run was resumed.
    pub fn seconds_at(&self, batches: u64) -> Option<f64> {
        self.seconds.get(&batches).copied()
    }

    fn print(&self, line: &str) {
        if !self.is_quiet {
            // Training goes on, whether or not anyone watches.
            _ = writeln!(io::stderr(), "{line}");
        }
    }
}
