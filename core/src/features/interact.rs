//! `--interact xy`: two namespaces, each a sparse vector behind an anchor, become their element-wise product.

use alloc::boxed::Box;

use super::{Decision, Example, Segment};
use crate::data::{Batch, FeatureName, Row};
use crate::util::error::Fault;

/// The product that `--interact` asks for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Product {
    /// The namespace that the product replaces.
    pub left: u8,
    /// The namespace that is multiplied into it, and dropped.
    pub right: u8,
    /// An element's position in its vector is its index less the anchor's, under this mask.
    pub mask: u32,
}

/// One of the two vectors. Its first feature is the anchor.
struct Factor<'a> {
    namespace: u8,
    indices: &'a [u32],
    values: &'a [f32],
    /// The names from its first feature on, if the row has names.
    names: &'a [FeatureName],
    mask: u32,
}

impl Product {
    /// The decision with each action's own and shared features in one row, and the product in place of the pair.
    pub fn apply<'a>(self, decision: &Decision, batch: &'a mut Batch) -> Result<Decision<'a>, Box<Fault>> {
        batch.clear();
        let mut merged = Batch::default();
        for action in 0..decision.actions.len() {
            let mut example = decision.example(action);
            let Example { own, shared } = example;
            let is_split =
                |namespace| own.namespaces.contains(namespace) && shared.namespaces.contains(namespace);
            if is_split(self.left) || is_split(self.right) {
                merged.clear();
                merged.extend_spans(&own);
                merged.extend_spans(&shared);
                merged.end_row(own.tag);
                example = Example::alone(merged.rows().get(0));
            }
            self.push_features(&example, batch)?;
            batch.end_row(if action == 0 { decision.first_tag() } else { own.tag });
        }
        Ok(Decision { shared: Row::default(), actions: batch.rows() })
    }

    /// Appends an example's features. If it lacks either namespace, they stay as they are.
    fn push_features(self, example: &Example, batch: &mut Batch) -> Result<(), Box<Fault>> {
        let factors = self.factor(example, self.left).zip(self.factor(example, self.right));
        let mut result = Ok(());
        example.for_each_segment(false, &mut |namespace, segment| {
            match &factors {
                Some(_) if namespace == self.right => {}
                Some((left, right)) if namespace == self.left => result = push_product(left, right, batch),
                _ => {
                    if let Segment::Features { row, range } = segment {
                        batch.extend(row, range);
                    }
                }
            }
            batch.end_span(namespace);
        });
        result
    }

    fn factor<'a>(self, example: &Example<'a>, namespace: u8) -> Option<Factor<'a>> {
        let row =
            [&example.own, &example.shared].into_iter().find(|row| row.namespaces.contains(namespace))?;
        let span = row.find(namespace);
        Some(Factor {
            namespace,
            names: row.names.get(span.start..).unwrap_or_default(),
            indices: &row.indices[span.clone()],
            values: &row.values[span],
            mask: self.mask,
        })
    }
}

impl Factor<'_> {
    /// The position in the vector of the feature at `at`.
    fn position(&self, at: usize) -> u32 {
        self.indices[at].wrapping_sub(self.indices[0]) & self.mask
    }

    /// Refuses the vector unless it `is_valid`.
    fn check(&self, is_valid: bool) -> Result<(), Box<Fault>> {
        if is_valid { Ok(()) } else { Err(Fault::Interact(self.namespace.into()).into()) }
    }
}

/// Appends the product, under the indices of `left`. Each vector's anchor must be 1, and its positions must not fall.
fn push_product(left: &Factor, right: &Factor, batch: &mut Batch) -> Result<(), Box<Fault>> {
    left.check(left.values[0] == 1.0)?;
    right.check(right.values[0] == 1.0)?;
    // Dense vectors line up from the start, and need no merging.
    let common = left.indices.len().min(right.indices.len());
    let mut gaps = 0;
    for at in 0..common {
        gaps |= (left.position(at) ^ at as u32) | (right.position(at) ^ at as u32);
    }
    if gaps == 0 && left.names.is_empty() {
        let products = left.values.iter().zip(right.values).map(|(x, y)| x * y);
        batch.extend_values(left.indices[..common].iter().copied(), products);
        return Ok(());
    }
    let mut left_at = 0;
    let mut right_at = 0;
    let mut left_previous = 0;
    let mut right_previous = 0;
    while left_at < left.indices.len() && right_at < right.indices.len() {
        let left_position = left.position(left_at);
        let right_position = right.position(right_at);
        left.check(left_position >= left_previous)?;
        right.check(right_position >= right_previous)?;
        if left_position == right_position {
            batch.push(left.indices[left_at], left.values[left_at] * right.values[right_at]);
            if let Some(name) = left.names.get(left_at) {
                batch.push_name(name.clone());
            }
        }
        left_at += usize::from(left_position <= right_position);
        right_at += usize::from(right_position <= left_position);
        left_previous = left_position;
        right_previous = right_position;
    }
    Ok(())
}
