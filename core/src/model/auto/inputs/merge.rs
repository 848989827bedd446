//! Adding up what several models know of the features. See [`merge`](crate::model::auto::merge).

use super::embedding::{COMPONENTS, COMPONENTS_PER_FIELD, MAX_EMBEDDINGS};
use super::groups::{Field, GroupNumbers};
use super::{Inputs, Side};

/// How the terms of another model are found in this one.
#[derive(Debug, Clone)]
pub(in crate::model::auto) struct Renaming {
    pub context: GroupNumbers,
    pub action: GroupNumbers,
    /// Whether all of a context's features mean the same to both.
    pub shares_context: bool,
}

impl Inputs {
    /// Adds another model's counts, fields and embeddings. An embedding that both have keeps this one's axes. If the
    /// other's lie elsewhere, what it has learned of their components is of no use.
    pub fn absorb(&mut self, other: &Self) -> Renaming {
        self.stats.absorb(&other.stats);
        let sides = [Side::Context, Side::Action].map(|side| side as usize);
        let mut numbers = sides.map(|side| self.groups[side].absorb(&other.groups[side]));
        for embedding in &other.embeddings {
            match self.embeddings.iter().find(|own| own.shape.key == embedding.shape.key) {
                Some(own) if own.is_aligned_with(embedding) => {}
                None if self.embeddings.len() < MAX_EMBEDDINGS => self.embeddings.push(embedding.clone()),
                _ => {
                    for component in (0..COMPONENTS as u32).step_by(COMPONENTS_PER_FIELD as usize) {
                        let field = Field { key: embedding.shape.field_of(component), groups: 1 };
                        for side in sides {
                            if let Some(group) = other.groups[side].first_of(field) {
                                numbers[side][usize::from(group)] = None;
                            }
                        }
                    }
                }
            }
        }
        let [context, action] = numbers;
        Renaming { context, action, shares_context: !context.contains(&None) }
    }
}
