//! Findings as Arrow's tables.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, LargeStringArray, RecordBatch};
use leveret_core::Error;

use super::summary::ranked;
use super::{Estimate, Findings, Verdict};

/// A row for each policy, the best candidate first and the baselines last. Each estimate has a column for its value, and two
/// that end in `_low` and `_high`.
pub fn policy_table(findings: &Findings) -> Result<RecordBatch, Error> {
    let policies: Vec<_> = ranked(findings).collect();
    let mut table = Columns { rows: &policies, columns: Vec::new() };
    table.texts("policy", |policy| Some(&policy.name));
    table.texts("verdict", |policy| policy.verdict.map(name_of));
    table.estimates("gain", |policy| policy.gain);
    table.estimates("ips", |policy| Some(policy.ips));
    table.estimates("snips", |policy| Some(policy.snips));
    table.estimates("dr", |policy| Some(policy.dr));
    table.numbers("effective_events", |policy| Some(policy.effective_events));
    table.finish()
}

/// A row for each segment of each candidate.
pub fn segment_table(findings: &Findings) -> Result<RecordBatch, Error> {
    let segments: Vec<_> = ranked(findings)
        .flat_map(|policy| policy.segments.iter().map(move |segment| (policy, segment)))
        .collect();
    let mut table = Columns { rows: &segments, columns: Vec::new() };
    table.texts("policy", |(policy, _)| Some(&policy.name));
    table.texts("field", |(_, segment)| Some(&segment.field));
    table.texts("value", |(_, segment)| Some(&segment.value));
    let events = segments.iter().map(|(_, segment)| segment.events as i64);
    table.columns.push(("events".into(), Arc::new(Int64Array::from_iter_values(events))));
    table.numbers("logged", |(_, segment)| Some(segment.logged));
    table.estimates("gain", |(_, segment)| Some(segment.gain));
    table.texts("verdict", |(_, segment)| Some(name_of(segment.verdict)));
    table.finish()
}

struct Columns<'a, Row> {
    rows: &'a [Row],
    columns: Vec<(String, ArrayRef)>,
}

impl<Row> Columns<'_, Row> {
    fn texts(&mut self, name: &str, cell: impl Fn(&Row) -> Option<&str>) {
        self.columns.push((name.into(), Arc::new(self.rows.iter().map(cell).collect::<LargeStringArray>())));
    }

    fn numbers(&mut self, name: &str, cell: impl Fn(&Row) -> Option<f64>) {
        self.columns.push((name.into(), Arc::new(self.rows.iter().map(cell).collect::<Float64Array>())));
    }

    fn estimates(&mut self, name: &str, cell: impl Fn(&Row) -> Option<Estimate>) {
        self.numbers(name, |row| Some(cell(row)?.value));
        self.numbers(&format!("{name}_low"), |row| Some(cell(row)?.low));
        self.numbers(&format!("{name}_high"), |row| Some(cell(row)?.high));
    }

    fn finish(self) -> Result<RecordBatch, Error> {
        Ok(RecordBatch::try_from_iter(self.columns).map_err(std::io::Error::other)?)
    }
}

/// Its name in JSON.
fn name_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Better => "better",
        Verdict::Worse => "worse",
        Verdict::CannotTell => "cannot_tell",
        Verdict::Withheld => "withheld",
    }
}
