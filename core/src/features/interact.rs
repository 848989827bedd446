//! `--interact xy`: two namespaces, each a sparse vector behind an anchor, become their element-wise product.

use alloc::boxed::Box;

use super::{Decision, Example, Piece, for_each_piece};
use crate::data::{Batch, Row};
use crate::util::error::Fault;

/// The decision with each action's own and shared features in one row, and the product in place of the pair.
///
/// An element's position is its index less the anchor's, under `mask`.
pub(crate) fn multiply<'a>(
    decision: &Decision,
    pair: [u8; 2],
    mask: u32,
    batch: &'a mut Batch,
) -> Result<Decision<'a>, Box<Fault>> {
    batch.clear();
    let mut merged = Batch::default();
    for action in 0..decision.actions.len() {
        let mut example = decision.example(action);
        if pair.iter().any(|&letter| {
            example.own.namespaces.contains(letter) && example.shared.namespaces.contains(letter)
        }) {
            merged.clear();
            merged.extend_spans(&example.own);
            merged.extend_spans(&example.shared);
            merged.end_row(example.own.tag);
            example = Example { own: merged.rows().get(0), shared: Row::default() };
        }
        let [left, right] = pair
            .map(|letter| if example.own.namespaces.contains(letter) { example.own } else { example.shared });
        let has_both = left.namespaces.contains(pair[0]) && right.namespaces.contains(pair[1]);
        let mut result = Ok(());
        for_each_piece(&example, false, &mut |namespace, piece| {
            match piece {
                _ if has_both && namespace == pair[1] => {}
                _ if has_both && namespace == pair[0] => {
                    result = push_product([&left, &right], pair, mask, batch)
                }
                Piece::Features { row, range } => batch.extend(row, range),
                Piece::Constant => {}
            }
            batch.end_span(namespace);
        });
        result?;
        batch.end_row(if action == 0 { decision.first_tag() } else { example.own.tag });
    }
    Ok(Decision { shared: Row::default(), actions: batch.rows() })
}

fn push_product(rows: [&Row; 2], pair: [u8; 2], mask: u32, batch: &mut Batch) -> Result<(), Box<Fault>> {
    let spans = [0, 1].map(|side| rows[side].find(pair[side]));
    let [left, right] = [0, 1].map(|side| &rows[side].indices[spans[side].clone()]);
    let [left_values, right_values] = [0, 1].map(|side| &rows[side].values[spans[side].clone()]);
    let position = |indices: &[u32], at: usize| indices[at].wrapping_sub(indices[0]) & mask;
    if let Some(side) = [left_values, right_values].iter().position(|values| values[0] != 1.0) {
        return Err(Fault::Interact(pair[side].into()).into());
    }
    // Dense vectors line up from the start, and need no merging.
    let common = left.len().min(right.len());
    let aligned = (0..common)
        .fold(0, |gaps, at| gaps | (position(left, at) ^ at as u32) | (position(right, at) ^ at as u32))
        == 0;
    if aligned && rows[0].names.is_empty() {
        batch.extend_values(
            left[..common].iter().copied(),
            left_values.iter().zip(right_values).map(|(x, y)| x * y),
        );
        return Ok(());
    }
    let (mut at, mut previous) = ([0, 0], [0, 0]);
    while at[0] < left.len() && at[1] < right.len() {
        let here = [position(left, at[0]), position(right, at[1])];
        if let Some(side) = (0..2).find(|&side| here[side] < previous[side]) {
            return Err(Fault::Interact(pair[side].into()).into());
        }
        if here[0] == here[1] {
            batch.push(left[at[0]], left_values[at[0]] * right_values[at[1]]);
            if let Some(name) = rows[0].names.get(spans[0].start + at[0]) {
                batch.push_name(name.clone());
            }
        }
        at = [at[0] + usize::from(here[0] <= here[1]), at[1] + usize::from(here[1] <= here[0])];
        previous = here;
    }
    Ok(())
}
