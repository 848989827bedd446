//! The figures and warnings that end a run.

use leveret::engine::{Learner, LossFunction};
use leveret::{Config, Totals, Training};

use super::Reporter;

impl Reporter {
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
}
