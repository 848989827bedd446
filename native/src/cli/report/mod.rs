//! The progress table and closing summary on standard error, laid out as Vowpal Wabbit's are.

mod summary;
mod text;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use leveret::engine::ClassNames;
use leveret::files::{self, Output};
use leveret::{
    Config, Event, EventInfo, InputSpec, Label, Learner, Method, PredictionFormats, ProgressInfo, Ranked,
    Totals, Training,
};

use crate::cli::arguments::{Interval, Run};
use text::{ActionFigure, label_text, prediction_text};

const TITLES: &str = "\
average  since         example        example        current        current  current
loss     last          counter         weight          label        predict features";

/// Prints the report of a run.
pub struct Reporter {
    header: String,
    interval: Interval,
    rows: RowSource,
    figure: ActionFigure,
    class_names: Option<ClassNames>,
    bar: Option<ProgressBar>,
    /// The totals that the run starts from.
    start: Totals,
    /// Whether the run has labels that are not seen here, because they are other learners' or come in bulk.
    is_partial: bool,
    /// Whether the policy may print figures that do not add up to 1.
    may_be_unnormalized: bool,
    /// The data, if it is a bandit's log that is learned out of the order of its decisions.
    unsorted_log: Option<PathBuf>,
    seen: Seen,
}

/// When a row of the table can be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowSource {
    Events,
    /// Whenever the totals have moved, in a run that shows no single event.
    Progress,
    Passes,
}

/// What a report remembers of the run so far.
struct Seen {
    /// The weight of events at which the next row is due.
    due: f64,
    /// The totals of the learned events at the last row.
    learned: Totals,
    /// The totals of the held-out events at the last row that showed them.
    held_out: Totals,
    /// The first two values that labels took, and a third if they took one.
    targets: Vec<f32>,
    has_unnormalized: bool,
}

impl Reporter {
    /// Prints the head of the report.
    pub fn start(arguments: &Run, input: &InputSpec, learner: &Learner, method: &Method) -> Self {
        let config = learner.config();
        let prints_to_terminal =
            arguments.audit || arguments.predictions.as_deref().is_some_and(Output::is_stream);
        let rows = match method {
            Method::Online | Method::Bfgs(_) => RowSource::Events,
            Method::Minibatch(_) => RowSource::Progress,
            _ => RowSource::Passes,
        };
        let explores = config.cb_explore_adf || config.cb_explore.is_some();
        let start = Training::new(learner.engine()).totals;
        let predictions = PredictionFormats {
            predictions: arguments.predictions.is_some(),
            raw: arguments.raw_predictions.is_some(),
        };
        let learns_unsorted =
            config.dsjson && !config.testonly && !files::sorts_bandit_logs(config, predictions);
        let reporter = Self {
            header: header(arguments, input, config),
            interval: arguments.progress,
            rows,
            figure: if explores { ActionFigure::Probability } else { ActionFigure::Score },
            class_names: config.named_labels.clone(),
            bar: (io::stderr().is_terminal() && !prints_to_terminal).then(progress_bar),
            start,
            is_partial: arguments.parallel.has_several_learners() || rows != RowSource::Events,
            may_be_unnormalized: config.elim || config.regcbopt,
            unsorted_log: input
                .path
                .clone()
                .filter(|path| learns_unsorted && files::is_unsorted_bandit_log(path)),
            seen: Seen::new(arguments.progress, start),
        };
        reporter.print(&reporter.header);
        reporter
    }

    /// Starts the report anew, for a run that goes back to a checkpoint.
    pub fn restart(&mut self) {
        self.seen = Seen::new(self.interval, self.start);
        self.print(&self.header);
    }

    #[inline]
    pub fn wants_prediction(&self, training: &Training, event: &Event) -> bool {
        self.may_be_unnormalized
            || training.totals.weight() + f64::from(event.weight()) >= self.seen.due * (1.0 - 1e-9)
    }

    #[inline]
    pub fn on_event(&mut self, info: &EventInfo) {
        if self.rows != RowSource::Events {
            return;
        }
        if let Label::Value { target, .. } = info.event.label()
            && self.seen.targets.len() < 3
            && !self.seen.targets.contains(&target)
        {
            self.seen.targets.push(target);
        }
        let Some(prediction) = info.prediction() else { return };
        self.seen.has_unnormalized |=
            self.may_be_unnormalized && prediction.ranking().iter().any(Ranked::prints_unnormalized);
        if info.training.totals.weight() >= self.seen.due {
            let prediction = prediction_text(prediction, self.figure, self.class_names.as_ref());
            let label = label_text(info.event, self.class_names.as_ref());
            self.print_row(info.training, &label, &prediction, info.terms());
        }
    }

    pub fn on_progress(&mut self, info: &ProgressInfo) {
        if let Some(bar) = &self.bar {
            if let Some(length) = info.length {
                bar.set_length(length);
            }
            bar.set_position(info.bytes_read);
        }
        if self.rows == RowSource::Progress && info.training.totals != self.start {
            self.print_row_of_totals(info.training);
        }
    }

    pub fn on_pass_end(&mut self, training: &Training) {
        if self.rows == RowSource::Passes {
            self.print_row_of_totals(training);
        }
    }

    /// Prints a row that is about no single event, if one is due.
    fn print_row_of_totals(&mut self, training: &Training) {
        let Totals { terms, events, .. } = training.totals;
        if training.totals.weight() >= self.seen.due {
            self.print_row(training, "n.a.", "n.a.", (terms / events.max(1)) as usize);
        }
    }

    #[cold]
    fn print_row(&mut self, training: &Training, label: &str, prediction: &str, terms: usize) {
        let shows_holdout = training.holds_out() && training.passes > 0;
        let mut before = std::mem::replace(&mut self.seen.learned, training.totals);
        let mut now = training.totals;
        if shows_holdout {
            before = std::mem::replace(&mut self.seen.held_out, training.holdout);
            now = training.holdout;
        }
        let unknown = if shows_holdout { "unknown" } else { "n.a." };
        let average = |loss: f64, weight: f64| {
            if weight > 0.0 { format!("{:.6}", loss / weight) } else { unknown.into() }
        };
        let overall = average(now.loss, now.labelled_weight);
        let recent = average(now.loss - before.loss, now.labelled_weight - before.labelled_weight);
        let events = training.totals.events;
        let weight = training.totals.weight();
        let mark = if shows_holdout { " h" } else { "" };
        self.print(&format!(
            "{overall:<8.8} {recent:<8.8} {events:>12} {weight:>14.1} {label:>14.14} {prediction:>14.14} {terms:>8}{mark}"
        ));
        self.seen.due = match self.interval {
            Interval::Add(step) => weight + step,
            Interval::Multiply(factor) => weight * factor,
        };
    }

    fn print(&self, lines: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| crate::cli::terminal::tell(lines)),
            None => crate::cli::terminal::tell(lines),
        }
    }
}

impl Seen {
    fn new(interval: Interval, start: Totals) -> Self {
        let due = match interval {
            Interval::Add(step) => step,
            Interval::Multiply(_) => 1.0,
        };
        Self {
            due,
            learned: start,
            held_out: Totals::default(),
            targets: Vec::new(),
            has_unnormalized: false,
        }
    }
}

/// The lines that name the run's files and options, and the titles of the table.
fn header(arguments: &Run, input: &InputSpec, config: &Config) -> String {
    let files = [
        ("initial_regressor", &arguments.initial_regressor),
        ("final_regressor", &arguments.final_regressor),
        ("predictions", &arguments.predictions),
        ("raw predictions", &arguments.raw_predictions),
        ("cache_file", &input.cache),
    ];
    let mut lines = Vec::new();
    for (name, path) in files {
        if let Some(path) = path {
            lines.push(format!("{name} = {}", path.display()));
        }
    }
    let data = input.path.as_ref().map_or("stdin".into(), |path| path.to_string_lossy());
    lines.extend([
        format!("Reading datafile = {data}"),
        format!("options = {config}"),
        format!("Num weight bits = {}", config.bits()),
        format!("learning rate = {}", config.step_size()),
        TITLES.into(),
    ]);
    lines.join("\n")
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {bytes:>10} {bytes_per_sec:>12} {eta:>4}")
        .expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
