//! From events to examples.

use alloc::boxed::Box;

use super::examples::{Examples, Note, Target};
use crate::config::Exploration;
use crate::data::{Event, Label, Row};
use crate::explore::Logged;
use crate::features::{Crosses, FeatureConfig, count_cross};
use crate::learner::{Learner, Scratch};
use crate::util::error::Fault;

/// The state of one pass.
#[derive(Debug, Clone)]
pub(super) struct Intake {
    /// Under `mtr`, the average number of actions scales the importance weights back to about 1.
    pub logged: Logged,
    scratch: Scratch,
    /// The features in each namespace of the row at hand, and otherwise 0.
    sizes: [u32; 256],
}

impl Intake {
    pub fn new(logged: Logged) -> Self {
        Self { logged, scratch: Scratch::default(), sizes: [0; 256] }
    }

    /// Checks the event, and adds its example if it has a label. Returns its terms.
    pub fn add(
        &mut self,
        learner: &Learner,
        event: &Event,
        is_held_out: bool,
        examples: &mut Examples,
    ) -> Result<u32, Box<Fault>> {
        let (decision, crosses) = learner.pipeline.rows_of(event, learner.state, &mut self.scratch)?;
        let (actions, recipe) = (decision.actions.len() as u32, &learner.table().regressor.features);
        let (action, label, base, importance) = match event.label {
            Label::Value { target, initial } => (0, target, initial, event.weight),
            Label::Outcome(outcome) => {
                let Logged { events, actions: offered } = &mut self.logged;
                (*events, *offered) = (events.saturating_add(1), offered.saturating_add(actions.into()));
                let probability = match learner.config.exploration() {
                    // These rest on a plain regression of the costs.
                    Exploration::SquareCb | Exploration::RegCb => 1.0,
                    _ => outcome.probability.max(learner.config.clip_p.unwrap_or(0.0)),
                };
                let importance = event.weight * (1.0 / probability * (*events as f32 / *offered as f32));
                (outcome.action as usize, outcome.cost, 0.0, importance.min(f32::MAX))
            }
            _ => {
                return Ok(count_terms(
                    sizes_of(&decision.actions.get(0)),
                    (recipe, crosses),
                    &mut self.sizes,
                ));
            }
        };
        examples.rows.extend_spans(&decision.actions.get(action));
        examples.rows.extend_spans(&decision.shared);
        examples.rows.end_row(&[]);
        let row = examples.rows.rows().get(examples.len());
        let terms = count_terms(sizes_of(&row), (recipe, crosses), &mut self.sizes);
        examples.targets.push(Target { label, base, importance, is_held_out: is_held_out.into() });
        examples.notes.push(Note {
            terms,
            weight: event.weight,
            actions: if is_held_out { 0 } else { actions },
        });
        Ok(terms)
    }
}

fn sizes_of(row: &Row) -> impl Iterator<Item = (u8, u32)> + Clone {
    row.spans.iter().map(|span| (span.namespace, span.end - span.start))
}

/// As many as [`Terms::expand`](crate::features::Terms::expand) would write for namespaces of these sizes. `sizes`
/// is all 0 before and after.
pub(super) fn count_terms(
    spans: impl Iterator<Item = (u8, u32)> + Clone,
    (recipe, crosses): (&FeatureConfig, &Crosses),
    sizes: &mut [u32; 256],
) -> u32 {
    let mut terms = f64::from(recipe.constant);
    for (namespace, size) in spans.clone() {
        sizes[usize::from(namespace)] = size;
        terms += if recipe.ignore_linear.contains(namespace) { 0.0 } else { size.into() };
    }
    let terms_of =
        |cross| count_cross(cross, recipe.permutations, &|letter| sizes[usize::from(letter)] as usize);
    terms += crosses.pairs().iter().map(|pair| terms_of(pair)).sum::<f64>();
    if crosses.has_longer() {
        terms += crosses.longer().map(terms_of).sum::<f64>();
    }
    spans.for_each(|(namespace, _)| sizes[usize::from(namespace)] = 0);
    terms as u32
}
