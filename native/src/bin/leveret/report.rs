//! The progress table and closing summary on standard error, laid out as Vowpal Wabbit's are.

use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use leveret::engine::{Event, Label, Learner, LossFunction, Report};
use leveret::files::Data;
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
    pub fn start(arguments: &Run, data: &Data, learner: &Learner) -> Self {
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

    pub fn position(&self, bytes_read: u64, length: Option<u64>) {
        if let Some(bar) = &self.bar {
            length.inspect(|length| bar.set_length(*length));
            bar.set_position(bytes_read);
        }
    }

    pub fn finish(mut self, training: &Training, learner: &Learner) {
        self.bar = None;
        let mut lines = vec![String::new(), "finished run".into()];
        lines.extend(
            self.summary(training, learner.config())
                .into_iter()
                .map(|(name, value)| format!("{name} = {value}")),
        );
        let mut warnings: Vec<String> = learner.warnings().iter().map(ToString::to_string).collect();
        warnings.extend(
            training
                .input
                .first_malformed
                .iter()
                .map(|first| format!("the first malformed event was at {first}")),
        );
        if training.holds_out() && training.best_holdout_loss.is_none() {
            warnings.push("no labelled event was held out, so no pass counted as better than the first; add --holdout_off".into());
        }
        if self.saw_unnormalized {
            let remedy = "to sample, drop the negative ones and divide by the sum, as --cb_sample does";
            warnings.push(format!(
                "as in Vowpal Wabbit, the figures that this policy prints do not always add up to 1; {remedy}"
            ));
        }
        lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
        self.print(&lines.join("\n"));
    }

    fn summary(&self, training: &Training, config: &Config) -> Vec<(&'static str, String)> {
        let (totals, passes) = (&training.totals, u64::from(training.passes));
        let mut figures = match passes {
            0 | 1 => vec![("number of examples", totals.events.to_string())],
            _ => vec![
                ("number of examples per pass", (totals.events / passes).to_string()),
                ("passes used", passes.to_string()),
            ],
        };
        let (judged, mark, unknown) = if training.holds_out() {
            (&training.holdout, " h", "undefined (no holdout)")
        } else {
            (totals, "", "n.a.")
        };
        figures.extend([
            ("weighted example sum", format!("{:.6}", totals.weight())),
            ("weighted label sum", format!("{:.6}", totals.targets)),
            ("average loss", training.loss().map_or(unknown.into(), |loss| format!("{loss:.6}{mark}"))),
        ]);
        if config.probabilities && judged.labelled_weight > 0.0 {
            figures.push((
                "average multiclass log loss",
                format!("{:.6}{mark}", judged.log_loss / judged.labelled_weight),
            ));
        }
        if let Some((constant, loss)) = self.best_constant(totals, config) {
            figures.push(("best constant", format!("{constant:.6}")));
            figures.extend(loss.map(|loss| ("best constant's loss", format!("{loss:.6}"))));
        }
        figures.push(("total feature number", totals.terms.to_string()));
        let left_out = [
            ("malformed events skipped", training.input.malformed),
            ("events not to be learned", training.input.passed_over),
        ];
        figures.extend(
            left_out
                .into_iter()
                .filter(|(_, count)| *count > 0)
                .map(|(name, count)| (name, count.to_string())),
        );
        figures
    }

    /// The baseline to beat, and its loss if the labels took just two values.
    fn best_constant(&self, totals: &Totals, config: &Config) -> Option<(f64, Option<f64>)> {
        let is_regression = !self.targets.is_empty() || totals.targets != 0.0 && self.is_partial;
        let mean = (is_regression && totals.labelled_weight > 0.0)
            .then(|| totals.targets / totals.labelled_weight)?;
        let pair = <[f32; 2]>::try_from(&self.targets[..])
            .ok()
            .filter(|_| !self.is_partial)
            .map(|[a, b]| (f64::from(a.min(b)), f64::from(a.max(b))));
        match (config.loss_function.unwrap_or(LossFunction::Squared), pair) {
            (LossFunction::Squared | LossFunction::Classic, _) => {
                Some((mean, pair.map(|(low, high)| (mean - low) * (high - mean))))
            }
            (LossFunction::Logistic, Some((low, high))) => {
                let share = (mean - low) / (high - low);
                Some((
                    (share / (1.0 - share)).ln(),
                    Some(-share * share.ln() - (1.0 - share) * (1.0 - share).ln()),
                ))
            }
            (LossFunction::Hinge, Some(_)) => {
                Some((if mean > 0.0 { 1.0 } else { -1.0 }, Some(1.0 - mean.abs())))
            }
            _ => None,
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

    /// A closed standard error is no reason to lose the run.
    fn print(&self, lines: &str) {
        let write = || _ = io::stderr().write_all(format!("{lines}\n").as_bytes());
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
