//! Numbered actions as actions with features: each gets its own copy of the example, moved in the table.

use alloc::boxed::Box;

use crate::data::{Batch, FeatureName, Row};
use crate::features::{CONSTANT_HASH, Decision};
use crate::util::error::Fault;
use crate::util::limits::MAX_TERMS;
use crate::util::namespace;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Numbering {
    pub actions: u32,
    /// The models that each action has.
    pub models: u32,
    pub constant: bool,
}

impl Numbering {
    /// The rows hold their bias and their final hashes, so they take a recipe with no constant and no shift.
    pub fn spread<'a>(
        self,
        row: &Row,
        keeps_names: bool,
        batch: &'a mut Batch,
    ) -> Result<Decision<'a>, Box<Fault>> {
        if (row.len() + 1).saturating_mul(self.actions as usize) > 4 * MAX_TERMS {
            return Err(Fault::TooLarge {
                what: "the number of features times actions",
                limit: 4 * MAX_TERMS,
            }
            .into());
        }
        // The low bits of a hash make way for the action and its models.
        let block = (u64::from(self.actions) * u64::from(self.models) + 1).next_power_of_two();
        let (shift, kept) = (self.models.next_power_of_two().ilog2(), !(block - 1) as u32);
        batch.clear();
        for action in 0..self.actions {
            let moved = |index: &u32| (index << shift & kept).wrapping_add(action.wrapping_mul(self.models));
            let first = batch.indices().len();
            batch.extend(row, 0..row.len());
            batch.indices_from(first).iter_mut().for_each(|index| *index = moved(index));
            row.spans.iter().for_each(|span| batch.end_span_at(span.namespace, span.end));
            if self.constant {
                batch.push(moved(&CONSTANT_HASH), 1.0);
                if keeps_names && row.names.len() == row.len() {
                    batch.push_name(FeatureName::new(b"", b"Constant", b""));
                }
                batch.end_span(namespace::CONSTANT);
            }
            batch.end_row(row.tag);
        }
        Ok(Decision { shared: Row::default(), actions: batch.rows() })
    }
}
