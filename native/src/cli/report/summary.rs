//! The figures and warnings that end a run.

use leveret::engine::LossFunction;
use leveret::{Config, Learner, Totals, Training};

use super::Reporter;

/// The one prediction that would have had the least loss, which is the baseline to beat.
struct BestConstant {
    value: f64,
    /// Its loss, which is known if the labels took just two values.
    loss: Option<f64>,
}

impl Reporter {
    /// Prints the summary.
    pub fn finish(mut self, training: &Training, learner: &Learner) {
        self.bar = None;
        let mut lines = vec![String::new(), "finished run".into()];
        lines.extend(self.figures(training, learner.config()));
        lines.extend(self.warnings(training, learner).iter().map(|warning| format!("warning: {warning}")));
        self.print(&lines.join("\n"));
    }

    fn figures(&self, training: &Training, config: &Config) -> Vec<String> {
        let totals = &training.totals;
        let mut lines = Vec::new();
        if training.passes > 1 {
            lines.push(format!(
                "number of examples per pass = {}",
                totals.events / u64::from(training.passes)
            ));
            lines.push(format!("passes used = {}", training.passes));
        } else {
            lines.push(format!("number of examples = {}", totals.events));
        }
        lines.push(format!("weighted example sum = {:.6}", totals.weight()));
        lines.push(format!("weighted label sum = {:.6}", totals.targets));

        let mark = if training.holds_out() { " h" } else { "" };
        lines.push(match training.loss() {
            Some(loss) => format!("average loss = {loss:.6}{mark}"),
            None if training.holds_out() => "average loss = undefined (no holdout)".into(),
            None => "average loss = n.a.".into(),
        });
        let judged = if training.holds_out() { &training.holdout } else { totals };
        if config.probabilities && judged.labelled_weight > 0.0 {
            let log_loss = judged.log_loss / judged.labelled_weight;
            lines.push(format!("average multiclass log loss = {log_loss:.6}{mark}"));
        }
        if let Some(BestConstant { value, loss }) = self.best_constant(totals, config) {
            lines.push(format!("best constant = {value:.6}"));
            lines.extend(loss.map(|loss| format!("best constant's loss = {loss:.6}")));
        }
        lines.push(format!("total feature number = {}", totals.terms));
        if training.input.malformed > 0 {
            lines.push(format!("malformed events skipped = {}", training.input.malformed));
        }
        if training.input.passed_over > 0 {
            lines.push(format!("events not to be learned = {}", training.input.passed_over));
        }
        lines
    }

    fn warnings(&self, training: &Training, learner: &Learner) -> Vec<String> {
        let mut warnings: Vec<String> = learner.warnings().iter().map(ToString::to_string).collect();
        if let Some(first) = &training.input.first_malformed {
            warnings.push(format!("the first malformed event was at {first}"));
        }
        if training.holds_out() && training.best_holdout_loss.is_none() {
            let cause = "no labelled event was held out, so no pass counted as better than the first";
            warnings.push(format!("{cause}; add --holdout_off"));
        }
        if let Some(log) = &self.unsorted_log {
            let cause = "this bandit's log is not in the order of its decisions, which biases the model";
            let command = format!("leveret join --decisions {} --sort -o sorted.dsjson", log.display());
            warnings.push(format!("{cause}; learn from the output of `{command}`"));
        }
        if self.seen.has_unnormalized {
            let cause = "as in Vowpal Wabbit, the figures that this policy prints do not always add up to 1";
            let remedy = "to sample, drop the negative ones and divide by the sum, as --cb_sample does";
            warnings.push(format!("{cause}; {remedy}"));
        }
        warnings
    }

    fn best_constant(&self, totals: &Totals, config: &Config) -> Option<BestConstant> {
        let is_regression = !self.seen.targets.is_empty() || totals.targets != 0.0 && self.is_partial;
        if !(is_regression && totals.labelled_weight > 0.0) {
            return None;
        }
        let mean = totals.targets / totals.labelled_weight;
        let two_labels = match self.seen.targets[..] {
            [one, other] if !self.is_partial => Some((f64::from(one.min(other)), f64::from(one.max(other)))),
            _ => None,
        };
        match (config.loss_function.unwrap_or(LossFunction::Squared), two_labels) {
            (LossFunction::Squared | LossFunction::Classic, _) => Some(BestConstant {
                value: mean,
                loss: two_labels.map(|(low, high)| (mean - low) * (high - mean)),
            }),
            (LossFunction::Logistic, Some((low, high))) => {
                // The best constant is the log odds of the higher label, and its loss the entropy of the labels.
                let share = (mean - low) / (high - low);
                let entropy = -share * share.ln() - (1.0 - share) * (1.0 - share).ln();
                Some(BestConstant { value: (share / (1.0 - share)).ln(), loss: Some(entropy) })
            }
            (LossFunction::Hinge, Some(_)) => Some(BestConstant {
                value: if mean > 0.0 { 1.0 } else { -1.0 },
                loss: Some(1.0 - mean.abs()),
            }),
            _ => None,
        }
    }
}
