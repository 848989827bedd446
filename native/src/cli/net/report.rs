//! A net's figures as text, JSON and a page.

use leveret::Net;
use leveret::net::{Confusion, Evaluation, Stop, Summary, ValidationReport};
use leveret::page::{Axes, Page, Series, Tone};
use serde_json::{Value, json};

use super::progress::ProgressTable;
use crate::cli::models::Facts;

const MATRIX_HEADINGS: [&str; 3] = ["truth", "called positive", "called negative"];

/// The result of `net train` or `net eval`.
pub struct NetReport<'a> {
    pub net: &'a Net,
    pub evaluation: &'a Evaluation,
    /// The run that made the net, if this command trained it.
    pub run: Option<RunReport<'a>>,
}

pub struct RunReport<'a> {
    pub summary: &'a Summary,
    pub progress: &'a ProgressTable,
}

/// The figures that JSON gives both for the result and for each validation.
struct Metrics {
    cutoff: f32,
    confusion: Confusion,
    auc: f64,
    error: f64,
    weighted_error: f64,
}

impl NetReport<'_> {
    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        if let Some(run) = &self.run {
            lines.push(format!("{}\n", run.ending()));
        }
        for [truth, positive, negative] in
            [MATRIX_HEADINGS.map(String::from)].into_iter().chain(self.matrix())
        {
            lines.push(format!("{truth:<12}{positive:>17}{negative:>17}"));
        }
        lines.push(String::new());
        for [name, value, meaning] in self.figures() {
            lines.push(format!("{name:<21}{value:<12}{meaning}").trim_end().into());
        }
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let Evaluation { cutoff, confusion, auc, error, weighted_error, accuracy, .. } = *self.evaluation;
        let mut facts = Metrics { cutoff, confusion, auc, error, weighted_error }.facts();
        if let Some(accuracy) = accuracy {
            facts.push(("accuracy", json!(accuracy)));
        }
        if let Some(run) = &self.run {
            facts.extend(run.facts());
        }
        Value::from_iter(facts)
    }

    pub fn page(&self) -> String {
        let mut page = Page::new(&format!("A {} net", dims(self.net, "-")));
        if let Some(run) = &self.run {
            let tone = if run.summary.stop == Stop::Diverged { Tone::Bad } else { Tone::Neutral };
            page.notice(tone, "Training", &run.ending());
        }
        page.table(&MATRIX_HEADINGS, self.matrix());
        page.heading("Rates and errors");
        page.table(&["Figure", "Value", "Meaning"], self.figures());
        self.draw_roc(&mut page);
        if let Some(run) = &self.run {
            run.draw_learning_curves(&mut page);
        }
        page.finish()
    }

    fn draw_roc(&self, page: &mut Page) {
        let Evaluation { roc, confusion, auc, .. } = self.evaluation;
        let fpr = confusion.false_positive_rate();
        let tpr = 1.0 - confusion.false_negative_rate();
        let lines = [
            Series::new("every cutoff", roc.iter().map(|[x, y]| (f64::from(*x), f64::from(*y)))),
            Series::new("the chosen cutoff", [(fpr, 0.0), (fpr, tpr), (1.0, tpr)]),
        ];
        page.heading("ROC");
        let caption = format!("The area under the curve is {auc:.6}.");
        page.line_plot(&caption, Axes { x: "false-positive rate", y: "true-positive rate" }, &lines);
    }

    /// Returns the rows of the confusion matrix.
    fn matrix(&self) -> [[String; 3]; 2] {
        let Confusion { true_positives, false_positives, true_negatives, false_negatives } =
            self.evaluation.confusion;
        [
            ["positive".into(), true_positives.to_string(), false_negatives.to_string()],
            ["negative".into(), false_positives.to_string(), true_negatives.to_string()],
        ]
    }

    /// Returns the rows of a table with each figure's name, value and meaning.
    fn figures(&self) -> Vec<[String; 3]> {
        let Evaluation { cutoff, confusion, auc, error, weighted_error, accuracy, .. } = *self.evaluation;
        let mut rows = Vec::new();
        let mut add = |name: &str, value: f64, meaning: &str| {
            rows.push([name.into(), format!("{value:.6}"), meaning.into()]);
        };
        add("cutoff", cutoff.into(), "");
        add("false-positive rate", confusion.false_positive_rate(), "of the negatives");
        add("false-negative rate", confusion.false_negative_rate(), "of the positives");
        add("AUC", auc, "");
        if let Some(accuracy) = accuracy {
            add("accuracy", accuracy, "of each row's highest output");
        }
        add("error", error, "BBTools' ERR");
        add("weighted error", weighted_error, "BBTools' WER");
        add("per-row FPR", confusion.false_positives_per_row(), "BBTools' FPR: false positives, of all rows");
        add("per-row FNR", confusion.false_negatives_per_row(), "BBTools' FNR: false negatives, of all rows");
        rows
    }
}

impl RunReport<'_> {
    /// Returns a sentence on how the run ended.
    fn ending(&self) -> String {
        let Summary { stop, batches, kept_batches, .. } = self.summary;
        let how = match stop {
            Stop::Converged => "stopped gaining",
            Stop::Diverged => "diverged",
            Stop::Batches => "reached its limit",
            _ => "paused",
        };
        format!(
            "{how} at batch {batches}. The net from batch {kept_batches} is kept; on the validation rows:"
        )
    }

    fn facts(&self) -> Facts {
        let summary = self.summary;
        vec![
            ("stop", json!(summary.stop.name())),
            ("batches", json!(summary.batches)),
            ("rows", json!(summary.rows)),
            ("kept_batches", json!(summary.kept_batches)),
            ("history", summary.history.iter().map(|report| self.validation_json(report)).collect()),
        ]
    }

    fn validation_json(&self, report: &ValidationReport) -> Value {
        let ValidationReport { batches, rows, cutoff, confusion, auc, error, weighted_error, .. } = *report;
        let seconds = self.progress.seconds_at(batches);
        let mut facts = vec![("batches", json!(batches)), ("rows", json!(rows)), ("seconds", json!(seconds))];
        facts.extend(Metrics { cutoff, confusion, auc, error, weighted_error }.facts());
        facts.push(("training_weighted_error", json!(report.training_weighted_error)));
        Value::from_iter(facts)
    }

    fn draw_learning_curves(&self, page: &mut Page) {
        let history = &self.summary.history;
        // The untrained net would dwarf the rest.
        let shown = if history.len() > 2 { &history[1..] } else { history };
        let line = |name, figure: fn(&ValidationReport) -> f64| {
            Series::new(name, shown.iter().map(|report| (report.batches as f64, figure(report))))
        };
        page.heading("Learning curve");
        let rates = [
            line("false-positive rate", |report| report.confusion.false_positive_rate()),
            line("false-negative rate", |report| report.confusion.false_negative_rate()),
        ];
        page.line_plot(
            "On the validation rows, at each validation's own cutoff.",
            Axes { x: "batches", y: "rate" },
            &rates,
        );
        let errors = [
            line("validation", |report| report.weighted_error),
            line("training", |report| report.training_weighted_error),
        ];
        let caption = "Under priority sampling, the training rows are mostly the hardest.";
        page.line_plot(caption, Axes { x: "batches", y: "weighted error" }, &errors);
    }
}

impl Metrics {
    fn facts(&self) -> Facts {
        let confusion = &self.confusion;
        vec![
            ("cutoff", json!(self.cutoff)),
            ("true_positives", json!(confusion.true_positives)),
            ("false_positives", json!(confusion.false_positives)),
            ("true_negatives", json!(confusion.true_negatives)),
            ("false_negatives", json!(confusion.false_negatives)),
            ("fpr", json!(confusion.false_positive_rate())),
            ("fnr", json!(confusion.false_negative_rate())),
            ("per_row_fpr", json!(confusion.false_positives_per_row())),
            ("per_row_fnr", json!(confusion.false_negatives_per_row())),
            ("auc", json!(self.auc)),
            ("error", json!(self.error)),
            ("weighted_error", json!(self.weighted_error)),
        ]
    }
}

/// Returns what `leveret inspect` says of a net.
pub fn describe(net: &Net) -> Facts {
    vec![
        ("kind", json!("net")),
        ("dims", json!(dims(net, ","))),
        ("edges", json!(net.edges())),
        ("cutoff", json!(net.cutoff())),
    ]
}

fn dims(net: &Net, separator: &str) -> String {
    net.dims().iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}
