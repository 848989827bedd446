//! A run's progress, and a net's figures as text, JSON and a page.

use std::io::{self, Write};
use std::time::Instant;

use leveret::Net;
use leveret::net::{Checkup, Confusion, Evaluation, Stop, Summary, Trainer};
use leveret::page::{Line, Page, Tone};
use serde_json::{Value, json};

use crate::models::Facts;

/// Prints a line for a validation, but no more than a few a second.
pub struct Progress {
    is_quiet: bool,
    start: Instant,
    /// The batches and the seconds at each validation.
    times: Vec<(u64, f64)>,
    next_line: f64,
}

impl Progress {
    pub fn start(trainer: &Trainer, is_from_net: bool, is_quiet: bool) -> Self {
        if trainer.validates_on_training_rows() && !is_quiet {
            super::warn("no rows are kept apart for validation, so the figures flatter the net");
        }
        let progress = Self { is_quiet, start: Instant::now(), times: Vec::new(), next_line: 0.0 };
        match (is_from_net, trainer.is_resumed()) {
            (_, true) => progress.print("resuming the net's run"),
            (true, _) => progress.print("starting a new run from the net's weights"),
            _ => {}
        }
        progress.print("   batches         rows  seconds  step size  weighted error     FPR     FNR     AUC");
        progress
    }

    pub fn add(&mut self, checkup: &Checkup) {
        let (seconds, Checkup { batches, rows, learning_rate, weighted_error, auc, confusion, .. }) =
            (self.start.elapsed().as_secs_f64(), checkup);
        self.times.push((*batches, seconds));
        if seconds >= self.next_line {
            let (fpr, fnr) = (confusion.false_positive_rate(), confusion.false_negative_rate());
            self.print(&format!(
                "{batches:>10} {rows:>12} {seconds:>8.2} {learning_rate:>10.6} {weighted_error:>15.6}  {fpr:.4}  {fnr:.4}  {auc:.4}"
            ));
            self.next_line = seconds + (seconds / 2.0).min(10.0);
        }
    }

    fn print(&self, line: &str) {
        if !self.is_quiet {
            // Training goes on, whether or not anyone watches.
            _ = writeln!(io::stderr(), "{line}");
        }
    }

    fn seconds_at(&self, batches: u64) -> Option<f64> {
        let at = self.times.binary_search_by_key(&batches, |(batches, _)| *batches).ok()?;
        Some(self.times[at].1)
    }
}

pub struct Outcome<'a> {
    pub net: &'a Net,
    pub evaluation: &'a Evaluation,
    pub run: Option<(&'a Summary, &'a Progress)>,
}

impl Outcome<'_> {
    pub fn text(&self) -> String {
        let mut lines: Vec<String> =
            self.run.iter().map(|(summary, _)| format!("{}\n", ending(summary))).collect();
        lines.push(format!("{:<12}{:>17}{:>17}", MATRIX[0], MATRIX[1], MATRIX[2]));
        lines.extend(
            self.matrix()
                .map(|[truth, positive, negative]| format!("{truth:<12}{positive:>17}{negative:>17}")),
        );
        lines.push(String::new());
        lines.extend(
            self.figures()
                .into_iter()
                .map(|[name, value, meaning]| format!("{name:<21}{value:<12}{meaning}").trim_end().into()),
        );
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let Evaluation { cutoff, confusion, auc, error, weighted_error, accuracy, .. } = self.evaluation;
        let mut facts = figures(confusion, *cutoff, [*auc, *error, *weighted_error]);
        facts.extend(accuracy.map(|accuracy| ("accuracy", json!(accuracy))));
        if let Some((summary, progress)) = self.run {
            let entry = |it: &Checkup| {
                let mut facts = vec![
                    ("batches", json!(it.batches)),
                    ("rows", json!(it.rows)),
                    ("seconds", json!(progress.seconds_at(it.batches))),
                ];
                facts.extend(figures(&it.confusion, it.cutoff, [it.auc, it.error, it.weighted_error]));
                facts.push(("training_weighted_error", json!(it.training_weighted_error)));
                Value::from_iter(facts)
            };
            facts.extend([
                ("stop", json!(summary.stop.name())),
                ("batches", json!(summary.batches)),
                ("rows", json!(summary.rows)),
                ("kept_batches", json!(summary.kept_batches)),
                ("history", summary.history.iter().map(entry).collect()),
            ]);
        }
        Value::from_iter(facts)
    }

    pub fn page(&self) -> String {
        let mut page = Page::new(&format!("A {} net", dims(self.net, "-")));
        if let Some((summary, _)) = self.run {
            let tone = if summary.stop == Stop::Diverged { Tone::Bad } else { Tone::Neutral };
            page.notice(tone, "Training", &ending(summary));
        }
        page.table(&MATRIX, self.matrix());
        page.heading("Rates and errors");
        page.table(&["Figure", "Value", "Meaning"], self.figures());
        page.heading("ROC");
        let Evaluation { roc, confusion, auc, .. } = self.evaluation;
        let (fpr, tpr) = (confusion.false_positive_rate(), 1.0 - confusion.false_negative_rate());
        let lines = [
            Line::new("every cutoff", roc.iter().map(|[x, y]| (f64::from(*x), f64::from(*y)))),
            Line::new("the chosen cutoff", [(fpr, 0.0), (fpr, tpr), (1.0, tpr)]),
        ];
        page.lines(
            &format!("The area under the curve is {auc:.6}."),
            ["false-positive rate", "true-positive rate"],
            &lines,
        );
        if let Some((Summary { history, .. }, _)) = self.run {
            // The untrained net would dwarf the rest.
            let shown = &history[usize::from(history.len() > 2)..];
            let line = |name, of: fn(&Checkup) -> f64| {
                Line::new(name, shown.iter().map(|it| (it.batches as f64, of(it))))
            };
            page.heading("Learning curve");
            let rates = [
                line("false-positive rate", |it| it.confusion.false_positive_rate()),
                line("false-negative rate", |it| it.confusion.false_negative_rate()),
            ];
            page.lines(
                "On the validation rows, at each validation's own cutoff.",
                ["batches", "rate"],
                &rates,
            );
            let errors = [
                line("validation", |it| it.weighted_error),
                line("training", |it| it.training_weighted_error),
            ];
            page.lines(
                "Under priority sampling, the training rows are mostly the hardest.",
                ["batches", "weighted error"],
                &errors,
            );
        }
        page.finish()
    }

    fn matrix(&self) -> [[String; 3]; 2] {
        let it = &self.evaluation.confusion;
        [
            ("positive", it.true_positives, it.false_negatives),
            ("negative", it.false_positives, it.true_negatives),
        ]
        .map(|(truth, positive, negative)| [truth.into(), positive.to_string(), negative.to_string()])
    }

    fn figures(&self) -> Vec<[String; 3]> {
        let (it, confusion) = (self.evaluation, &self.evaluation.confusion);
        let [false_positives, false_negatives] = confusion.per_row_rates();
        let figures = [
            ("cutoff", Some(it.cutoff.into()), ""),
            ("false-positive rate", Some(confusion.false_positive_rate()), "of the negatives"),
            ("false-negative rate", Some(confusion.false_negative_rate()), "of the positives"),
            ("AUC", Some(it.auc), ""),
            ("accuracy", it.accuracy, "of each row's highest output"),
            ("error", Some(it.error), "BBTools' ERR"),
            ("weighted error", Some(it.weighted_error), "BBTools' WER"),
            ("per-row FPR", Some(false_positives), "BBTools' FPR: false positives, of all rows"),
            ("per-row FNR", Some(false_negatives), "BBTools' FNR: false negatives, of all rows"),
        ];
        figures
            .into_iter()
            .filter_map(|(name, value, meaning)| {
                Some([name.into(), format!("{:.6}", value?), meaning.into()])
            })
            .collect()
    }
}

const MATRIX: [&str; 3] = ["truth", "called positive", "called negative"];

fn figures(confusion: &Confusion, cutoff: f32, [auc, error, weighted_error]: [f64; 3]) -> Facts {
    let [per_row_fpr, per_row_fnr] = confusion.per_row_rates();
    vec![
        ("cutoff", json!(cutoff)),
        ("true_positives", json!(confusion.true_positives)),
        ("false_positives", json!(confusion.false_positives)),
        ("true_negatives", json!(confusion.true_negatives)),
        ("false_negatives", json!(confusion.false_negatives)),
        ("fpr", json!(confusion.false_positive_rate())),
        ("fnr", json!(confusion.false_negative_rate())),
        ("per_row_fpr", json!(per_row_fpr)),
        ("per_row_fnr", json!(per_row_fnr)),
        ("auc", json!(auc)),
        ("error", json!(error)),
        ("weighted_error", json!(weighted_error)),
    ]
}

fn ending(summary: &Summary) -> String {
    let how = match summary.stop {
        Stop::Converged => "stopped gaining",
        Stop::Diverged => "diverged",
        Stop::Batches => "reached its limit",
        _ => "paused",
    };
    let Summary { batches, kept_batches, .. } = summary;
    format!("{how} at batch {batches}. The net from batch {kept_batches} is kept; on the validation rows:")
}

fn dims(net: &Net, separator: &str) -> String {
    net.dims().iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// For `leveret inspect`.
pub fn describe(net: &Net) -> Facts {
    vec![
        ("kind", json!("net")),
        ("dims", json!(dims(net, ","))),
        ("edges", json!(net.edges())),
        ("cutoff", json!(net.cutoff())),
    ]
}
