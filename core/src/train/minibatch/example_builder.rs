//! From events to examples.

use super::examples::{ExampleInfo, Examples, Target};
use crate::config::Exploration;
use crate::data::{Event, Label, Outcome, Row};
use crate::explore::Logged;
use crate::features::{Crosses, FeatureConfig, count_cross};
use crate::learner::{Learner, Scratch};
use crate::util::error::Error;

/// Makes the examples of one pass.
#[derive(Debug, Clone)]
pub(super) struct ExampleBuilder {
    /// The decisions so far, by which the importance weights of the next are scaled.
    pub logged: Logged,
    scratch: Scratch,
    counter: TermCounter,
}

impl ExampleBuilder {
    pub fn new(logged: Logged, features: FeatureConfig) -> Self {
        Self { logged, scratch: Scratch::default(), counter: TermCounter::new(features) }
    }

    /// Checks the event, and adds its example if it has a label. Returns the number of its terms.
    pub fn add(
        &mut self,
        learner: &Learner,
        event: &Event,
        is_held_out: bool,
        examples: &mut Examples,
    ) -> Result<u32, Error> {
        let rows = learner.pipeline.rows_of(event, learner.state, &mut self.scratch);
        let (decision, crosses) = rows.map_err(|fault| fault.at(event.line))?;
        let actions = decision.actions.len() as u32;
        let mut target =
            Target { label: 0.0, base: 0.0, importance: event.weight, is_held_out: is_held_out.into() };
        let mut action = 0;
        match event.label {
            Label::Value { target: label, initial } => {
                target.label = label;
                target.base = initial;
            }
            Label::Outcome(outcome) => {
                self.logged.events = self.logged.events.saturating_add(1);
                self.logged.actions = self.logged.actions.saturating_add(actions.into());
                action = event.position_of(outcome.action).unwrap_or(0) as usize;
                target.label = outcome.cost;
                target.importance =
                    (event.weight * importance_of(outcome, self.logged, learner)).min(f32::MAX);
            }
            _ => return Ok(self.counter.count(namespace_sizes(&decision.actions.get(0)), crosses)),
        }
        examples.rows.extend_spans(&decision.actions.get(action));
        examples.rows.extend_spans(&decision.shared);
        examples.rows.end_row(&[]);
        let terms = self.counter.count(namespace_sizes(&examples.rows.rows().get(examples.len())), crosses);
        examples.targets.push(target);
        let actions = if is_held_out { 0 } else { actions };
        examples.infos.push(ExampleInfo { terms, weight: event.weight, actions });
        Ok(terms)
    }
}

/// The importance weight of a logged decision under `--cb_type mtr`: `1 / probability * events / actions`, where the
/// mean number of actions scales the weights back to about 1.
#[inline]
fn importance_of(outcome: Outcome, logged: Logged, learner: &Learner) -> f32 {
    let probability = match learner.config.exploration() {
        // These rest on a plain regression of the costs.
        Exploration::SquareCb | Exploration::RegCb => 1.0,
        _ => outcome.probability.max(learner.config.clip_p.unwrap_or(0.0)),
    };
    1.0 / probability * (logged.events as f32 / logged.actions as f32)
}

/// Each namespace of a row, with its number of features.
fn namespace_sizes(row: &Row) -> impl Iterator<Item = (u8, u32)> + Clone {
    row.spans.iter().map(|span| (span.namespace, span.end - span.start))
}

/// Counts the terms of a row without writing them out.
#[derive(Debug, Clone)]
pub(super) struct TermCounter {
    features: FeatureConfig,
    /// The number of features in each namespace of the row at hand, and all 0 between rows.
    sizes: [u32; 256],
}

impl TermCounter {
    pub fn new(features: FeatureConfig) -> Self {
        Self { features, sizes: [0; 256] }
    }

    /// The number of terms that [`Terms::expand`](crate::features::Terms::expand) would write for namespaces of these
    /// sizes.
    pub fn count(&mut self, namespaces: impl Iterator<Item = (u8, u32)> + Clone, crosses: &Crosses) -> u32 {
        let Self { features, sizes } = self;
        let mut terms = f64::from(features.constant);
        for (namespace, size) in namespaces.clone() {
            sizes[usize::from(namespace)] = size;
            terms += if features.ignore_linear.contains(namespace) { 0.0 } else { size.into() };
        }
        let terms_of =
            |cross| count_cross(cross, features.permutations, &|letter| sizes[usize::from(letter)] as usize);
        terms += crosses.pairs().iter().map(|pair| terms_of(pair)).sum::<f64>();
        if crosses.has_longer() {
            terms += crosses.longer().map(terms_of).sum::<f64>();
        }
        for (namespace, _) in namespaces {
            sizes[usize::from(namespace)] = 0;
        }
        terms as u32
    }
}
