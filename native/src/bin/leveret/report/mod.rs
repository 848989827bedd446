//! The progress table and closing summary on standard error, laid out as Vowpal Wabbit's are.

mod summary;

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use leveret::engine::{Event, Label, Learner, Report};
use leveret::files::InputSpec;
use leveret::{Config, Prediction, Ranked, Totals, Training};

use crate::arguments::{Interval, Run};

const TITLES: &str = "\
average  since         example        example        current        current  current
loss     last          counter         weight          label        predict features";

pub struct Reporter {
    interval: Interval,
    /// The weight at which the next row is due.
    due: f64,
    /// As they were at the last row: of the events learned, and of those held out.
    reported: [Totals; 2],
    bar: Option<ProgressBar>,
    /// The first two values that labels took, and whether they took a third.
    targets: Vec<f32>,
    /// Whether other learners have labels that are not seen here.
    is_partial: bool,
    watches_weights: bool,
    saw_unnormalized: bool,
}

impl Reporter {
    pub fn start(arguments: &Run, data: &InputSpec, learner: &Learner) -> Self {
        let config = learner.config();
        let to_terminal = arguments.audit
            || arguments.predictions.as_deref().is_some_and(leveret::files::Output::is_stream);
        let reporter = Self {
            interval: arguments.progress,
            due: match arguments.progress {
                Interval::Add(step) => step,
                Interval::Multiply(_) => 1.0,
            },
            reported: [Training::new(learner).totals, Totals::default()],
            bar: (io::stderr().is_terminal() && !to_terminal).then(progress_bar),
            targets: Vec::new(),
            is_partial: arguments.parallel.is_team(),
            watches_weights: config.elim || config.regcbopt,
            saw_unnormalized: false,
        };
        let files = [
            ("initial_regressor", &arguments.initial_regressor),
            ("final_regressor", &arguments.final_regressor),
            ("predictions", &arguments.predictions),
            ("raw predictions", &arguments.raw_predictions),
            ("cache_file", &data.cache),
        ];
        let mut lines: Vec<String> = files
            .iter()
            .filter_map(|(name, path)| Some(format!("{name} = {}", path.as_ref()?.display())))
            .collect();
        lines.extend([
            format!(
                "Reading datafile = {}",
                data.path.as_ref().map_or("stdin".into(), |path| path.to_string_lossy())
            ),
            format!("options = {config}"),
            format!("Num weight bits = {}", config.bits()),
            format!("learning rate = {}", config.step_size()),
            TITLES.into(),
        ]);
        reporter.print(&lines.join("\n"));
        reporter
    }

    #[inline]
    pub fn wants_prediction(&self, training: &Training, event: &Event) -> bool {
        self.watches_weights
            || training.totals.weight() + f64::from(event.weight()) >= self.due * (1.0 - 1e-9)
    }

    #[inline]
    pub fn event(
        &mut self,
        training: &Training,
        learner: &Learner,
        event: &Event,
        report: &Report,
        prediction: &Prediction,
    ) {
        if let Label::Value { target, .. } = event.label()
            && self.targets.len() < 3
            && !self.targets.contains(&target)
        {
            self.targets.push(target);
        }
        self.saw_unnormalized |=
            self.watches_weights && prediction.ranking().iter().any(Ranked::prints_unnormalized);
        if training.totals.weight() >= self.due {
            self.row(
                training,
                &label_text(event),
                &prediction_text(learner.config(), prediction),
                report.terms,
            );
        }
    }

    /// For a run that shows no single event.
    pub fn progress(&mut self, training: &Training) {
        let Totals { terms, events, .. } = training.totals;
        self.is_partial = true;
        if training.totals.weight() >= self.due {
            self.row(training, "n.a.", "n.a.", (terms / events.max(1)) as usize);
        }
    }

    pub fn position(&self, bytes_read: u64, length: Option<u64>) {
        if let Some(bar) = &self.bar {
            length.inspect(|length| bar.set_length(*length));
            bar.set_position(bytes_read);
        }
    }

    #[cold]
    fn row(&mut self, training: &Training, label: &str, prediction: &str, terms: usize) {
        let is_holdout = training.holds_out() && training.passes > 0;
        let totals = [training.totals, training.holdout];
        let (now, before) = (totals[usize::from(is_holdout)], self.reported[usize::from(is_holdout)]);
        let average = |loss: f64, weight: f64| match (weight > 0.0, is_holdout) {
            (true, _) => format!("{:.6}", loss / weight),
            (false, true) => "unknown".into(),
            (false, false) => "n.a.".into(),
        };
        let overall = average(now.loss, now.labelled_weight);
        let recent = average(now.loss - before.loss, now.labelled_weight - before.labelled_weight);
        let (events, weight, mark) =
            (training.totals.events, training.totals.weight(), if is_holdout { " h" } else { "" });
        self.print(&format!("{overall:<8.8} {recent:<8.8} {events:>12} {weight:>14.1} {label:>14.14} {prediction:>14.14} {terms:>8}{mark}"));
        self.reported[0] = totals[0];
        self.reported[usize::from(is_holdout)] = now;
        self.due = match self.interval {
            Interval::Add(step) => weight + step,
            Interval::Multiply(factor) => weight * factor,
        };
    }

    fn print(&self, lines: &str) {
        let write = || crate::terminal::tell(lines);
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {bytes:>10} {bytes_per_sec:>12} {eta:>4}")
        .expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

fn label_text(event: &Event) -> String {
    let slot = |outcome: Option<leveret::Outcome>| {
        outcome.map_or("?".into(), |outcome| format!("{}:{}", outcome.action, short(outcome.cost)))
    };
    match event.label() {
        Label::Value { target, .. } => format!("{target:.4}"),
        Label::Class(class) => class.to_string(),
        Label::Outcome(outcome) => {
            format!("{}:{}:{}", outcome.action, short(outcome.cost), short(outcome.probability))
        }
        _ if event.slot_outcomes().next().is_some() => {
            event.slot_outcomes().map(slot).collect::<Vec<_>>().join(",")
        }
        _ => "unknown".into(),
    }
}

fn prediction_text(config: &Config, prediction: &Prediction) -> String {
    let first =
        |ranking: &[Ranked]| ranking.first().map_or("None".into(), |ranked| ranked.action.to_string());
    match prediction {
        Prediction::Value(value) => format!("{value:.4}"),
        Prediction::Class { class, .. } => class.to_string(),
        Prediction::Slots(slots) => slots.iter().map(|ranking| first(ranking)).collect::<Vec<_>>().join(","),
        _ => {
            let figure = |best: &Ranked| {
                if config.cb_explore_adf || config.cb_explore.is_some() {
                    best.probability
                } else {
                    best.score
                }
            };
            prediction
                .ranking()
                .first()
                .map_or(String::new(), |best| format!("{}:{}", best.action, short(figure(best))))
        }
    }
}

/// Two decimals at most.
fn short(value: f32) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').into()
}
