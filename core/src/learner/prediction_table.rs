//! A bandit's predictions as a CSV table, with a row for each action of each event.

use alloc::vec::Vec;

use super::{Learner, Scratch};
use crate::config::Task;
use crate::data::Event;
use crate::util::number::{self, push_integer, push_str, round_trip_text};

impl Learner {
    /// The header of the table that its predictions can be written as, if it makes one decision for each event.
    #[doc(hidden)]
    pub fn prediction_table_header(&self) -> Option<&'static str> {
        matches!(self.task(), Task::Actions | Task::Numbered { .. })
            .then_some("line,tag,action,probability,score\n")
    }

    /// Appends the rows for the prediction of `event` that is in `scratch`. The input has `lines_before` the event's batch.
    pub(crate) fn write_prediction_rows(
        &self,
        event: &Event,
        lines_before: u64,
        scratch: &Scratch,
        out: &mut Vec<u8>,
    ) {
        for ranked in scratch.prediction().ranking() {
            let is_listed = self.task() == Task::Actions && !event.names_action;
            let own_tag = if is_listed { event.actions.get(ranked.action as usize).tag } else { &[] };
            let tag = match own_tag {
                _ if event.names_action || is_listed && own_tag.is_empty() => event.shared.tag,
                [] => event.tag(),
                _ => own_tag,
            };
            push_integer(out, lines_before + event.line);
            out.push(b',');
            push_cell(out, tag);
            out.push(b',');
            self.push_action(event, ranked.action, out);
            // Subtracting from 0 keeps a cost of 0 from becoming a reward of -0.
            for figure in [ranked.probability, 0.0 - ranked.score] {
                out.push(b',');
                push_str(out, &round_trip_text(figure));
            }
            out.push(b'\n');
        }
    }

    /// Appends an action's name, or else its number as the input has it, or else its position from 1.
    fn push_action(&self, event: &Event, action: u32, out: &mut Vec<u8>) {
        let named = self.conventions.catalogue.row(action).filter(|_| event.names_action).map(|row| row.tag);
        let table = self.conventions.table.as_ref().filter(|_| self.task() != Task::Actions);
        let choice = table.and_then(|table| table.roles.choices.get(action as usize));
        match named.or(choice.map(|word| word.trim().as_bytes())) {
            Some(name) => push_cell(out, name),
            None => push_integer(
                out,
                action + u32::from(!table.is_some_and(|table| table.roles.actions_from_zero)),
            ),
        }
    }
}

/// Appends a cell of text. One that a spreadsheet would take for a formula gets an apostrophe before it.
fn push_cell(out: &mut Vec<u8>, text: &[u8]) {
    let is_number = number::parse(text).is_some();
    let is_formula = matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', _, ..]) && !is_number;
    let needs_quotes = text.iter().any(|byte| matches!(byte, 0..b' ' | b',' | b';' | b'"'));
    out.extend(needs_quotes.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    for &byte in text {
        out.extend((byte == b'"').then_some(b'"'));
        out.push(byte);
    }
    out.extend(needs_quotes.then_some(b'"'));
}
