//! A policy that is not ours, of which the log itself says what it would have done.

use alloc::string::String;

use crate::data::{Event, Outcome, TableSchema};
use crate::learner::Catalogue;
use crate::offline::fields::{context_of, name_of_action, name_of_number, number_of, value_of};
use crate::util::error::Fault;

/// The field in which each event has a policy's answer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A table's column with the policy's probability for the logged action.
    Probability(String),
    /// A column, or a field of the context, with the name or the number of the policy's action.
    Action(String),
}

/// What a [`Target`] says of one event.
#[derive(Debug, Clone, Copy)]
pub(super) enum Answer {
    Probability(f64),
    /// It is `None` if the action is not on offer.
    Action(Option<u32>),
}

/// How a log's actions are known.
#[derive(Clone, Copy)]
pub(super) struct Naming<'a> {
    /// Their number, if they have no rows.
    pub numbered: Option<u32>,
    pub named: &'a Catalogue,
    pub table: Option<&'a TableSchema>,
}

impl Target {
    pub(super) fn field(&self) -> &str {
        let (Self::Probability(field) | Self::Action(field)) = self;
        field
    }

    /// The answer in an event that has its features' names, and whose logged `outcome` this is.
    pub(super) fn answer(&self, event: &Event, outcome: Outcome, naming: Naming) -> Result<Answer, Fault> {
        let has_own_row = naming.numbered.is_none() && !event.names_action;
        let of_taken = || value_of(&event.actions.get(outcome.action as usize), self.field());
        let value =
            has_own_row.then(of_taken).flatten().or_else(|| value_of(&context_of(event), self.field()));
        let value = value.ok_or_else(|| Fault::field(self.field().as_bytes(), "given in every event"))?;
        if let Self::Probability(field) = self {
            let probability = number_of(&value).filter(|probability| (0.0..=1.0).contains(probability));
            let fault = || Fault::field(field.as_bytes(), "a probability, from 0 to 1");
            return Ok(Answer::Probability(probability.ok_or_else(fault)?.into()));
        }
        let is_called = |name: String| name.trim().eq_ignore_ascii_case(&value);
        Ok(Answer::Action(match naming.numbered {
            Some(actions) => {
                event.offered(actions).find(|action| is_called(name_of_number(*action, naming.table)))
            }
            None if event.names_action => naming.named.find(value.as_bytes()),
            None => (0..)
                .zip(event.actions.iter())
                .find(|(_, row)| name_of_action(row, false).is_some_and(is_called))
                .map(|(action, _)| action),
        }))
    }
}
