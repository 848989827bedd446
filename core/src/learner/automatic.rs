//! `--auto`, on actions with features, on numbered actions and under `--cbify`.

use super::decisions::{draw, expected_loss, outcome_of};
use super::{Access, Plan, PredictState, Prediction, Report, Space};
use crate::config::Task;
use crate::data::{Batch, Event, Row};
use crate::features::Decision;
use crate::util::namespace::NamespaceSet;

impl Plan {
    #[inline(never)]
    pub(crate) fn decide_automatically(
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
            let Decision { shared, actions } = find_context(event, &mut space.rows);
            auto.read_context(work, &shared);
            actions.iter().for_each(|action| auto.read_action(work, &action));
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

/// Some logs have no shared line, and repeat the context in each action. Then the namespaces that all actions have
/// alike are the context, and the decision is rebuilt in `rows`.
fn find_context<'a>(event: &Event<'a>, rows: &'a mut Batch) -> Decision<'a> {
    let (first, mut common) = (event.actions.get(0), NamespaceSet::default());
    for span in first.spans.iter().filter(|_| event.shared.is_empty() && event.actions.len() > 1) {
        let has_it = |row: Row| {
            let own = row.find(span.namespace);
            row.indices[own.clone()] == first.indices[span.range()]
                && row.values[own] == first.values[span.range()]
        };
        if event.actions.iter().all(has_it) {
            common.insert(span.namespace);
        }
    }
    if common.is_empty() {
        return Decision::of(event);
    }
    rows.clear();
    for at in 0..=event.actions.len() {
        let row = event.actions.get(at.saturating_sub(1));
        for span in row.spans.iter().filter(|span| common.contains(span.namespace) == (at == 0)) {
            rows.extend(&row, span.range());
            rows.end_span(span.namespace);
        }
        rows.end_row(&[]);
    }
    Decision { shared: rows.rows().get(0), actions: rows.rows().slice(1..1 + event.actions.len()) }
}
