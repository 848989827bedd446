//! `--auto`, on actions with features, on numbered actions and under `--cbify`.

use super::decisions::{draw, expected_loss, outcome_of};
use super::{Access, Plan, PredictState, Prediction, Report, Space};
use crate::batch::{Event, Row};
use crate::config::Task;

impl Plan {
    #[inline(never)]
    pub(super) fn decide_automatically(
        &self,
        mut model: Access,
        event: &Event,
        state: &mut PredictState,
        space: &mut Space,
    ) -> Report {
        let mut report = Report { weight: event.weight, ..Report::default() };
        let Some(auto) = &model.get().auto else { return report };
        let (work, ranking) = (&mut space.auto, &mut space.ranking);
        if let Some(actions) = self.task.numbered_actions() {
            auto.read_context(work, &event.actions.get(0));
            for action in 0..actions {
                auto.read_action(work, &Row { indices: &[action], values: &[1.0], ..Row::default() });
            }
        } else {
            auto.read_context(work, &event.shared);
            event.actions.iter().for_each(|action| auto.read_action(work, &action));
        }
        report.terms = auto.rank(work, ranking);

        let mut outcome = outcome_of(event);
        if let Task::Simulated { .. } = self.task {
            report.terms /= ranking.len();
            outcome = self.simulate(event, state, ranking, &mut space.prediction, &mut report);
        } else {
            report.loss = outcome.map(|outcome| expected_loss(outcome, ranking) * event.weight);
            if self.samples {
                draw(ranking, outcome.filter(|_| model.get_mut().is_some()), event.tag(), state);
            }
            space.prediction =
                Prediction::Ranking(core::mem::replace(ranking, space.prediction.take_ranking()));
        }
        if let Some((outcome, auto)) = outcome.zip(model.get_mut().and_then(|model| model.auto.as_mut())) {
            auto.learn(work, outcome, event.weight);
        }
        report
    }
}
