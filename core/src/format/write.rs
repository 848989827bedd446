//! Events as Vowpal Wabbit's text.

use alloc::vec::Vec;

use super::word::ends_word;
use crate::config::Config;
use crate::data::{
    Batch, Event, FeatureHasher, FeatureName, FieldKind, Label, ListedAction, Outcome, Row, Shape, Slot,
    SourceInfo, Span,
};
use crate::util::error::{Error, Fault};
use crate::util::namespace;
use crate::util::number::{parse_prefix, push_integer, push_str, round_trip_text};

/// Writes text that reads back, under the same `--hash_seed`, as the same features and labels.
///
/// A namespace whose names were kept, and can be spelled in the text, is written with them. Any other is its
/// letter, with numbers for its features. The rows of a group are written as examples.
#[derive(Debug, Clone)]
pub struct TextWriter {
    hasher: FeatureHasher,
    shape: Shape,
}

impl TextWriter {
    /// A writer for the events of such a source. If the source hashed no name, the text is for a learner with
    /// this `config`.
    pub fn new(source_info: SourceInfo, config: &Config) -> Self {
        let hasher = source_info.hasher().unwrap_or(FeatureHasher::new(config));
        Self { hasher, shape: source_info.shape }
    }

    /// Appends the events of `batch`. It fails on one that the text cannot express.
    pub fn write(&self, batch: &Batch, out: &mut Vec<u8>) -> Result<(), Error> {
        for event in batch.events() {
            self.write_event(&event, out).map_err(|fault| fault.at(event.line))?;
        }
        Ok(())
    }

    fn write_event(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        if event.label == Label::SaveRequest {
            out.extend_from_slice(event.actions.get(0).tag);
            push_str(out, "|\n");
            return Ok(());
        }
        if event.weight != 1.0 && !matches!(self.shape, Shape::Examples | Shape::Groups) {
            return Err(Fault::Structure("text has no place for the weight of a decision; write .lvd"));
        }
        match self.shape {
            Shape::Examples | Shape::Numbered => {
                push_list(event, out);
                push_label(event.label, event.weight, out);
                self.write_row(&event.actions.get(0), out)
            }
            Shape::Groups => self.write_group(event, out),
            Shape::Decisions => self.write_decision(event, out),
            Shape::Slots => self.write_slots(event, out),
            Shape::Slates => self.write_slate(event, out),
            Shape::Named => {
                Err(Fault::Structure("text has no place for actions that are found by name; write .lvd"))
            }
        }
    }

    fn write_group(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        for (row, header) in event.actions.iter().zip(event.actions.row_headers()) {
            push_label(header.as_example().label, header.weight, out);
            self.write_row(&row, out)?;
        }
        Ok(())
    }

    fn write_decision(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        push_str(out, "shared ");
        self.write_row(&event.shared, out)?;
        for (row, action) in event.actions.iter().zip(0..) {
            push_action_label(event, action, "", out);
            self.write_row(&row, out)?;
        }
        out.push(b'\n');
        Ok(())
    }

    fn write_slots(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        push_str(out, "ccb shared ");
        self.write_row(&event.shared, out)?;
        for (row, action) in event.actions.iter().zip(0..) {
            push_action_label(event, action, "ccb action ", out);
            self.write_row(&row, out)?;
        }
        for Slot { row, outcome, allowed } in event.slots.iter() {
            push_str(out, "ccb slot ");
            if let Some(outcome) = outcome {
                push_outcome(outcome, out);
            }
            for (at, action) in allowed.iter().enumerate() {
                push_whole(*action, if at + 1 < allowed.len() { b',' } else { b' ' }, out);
            }
            self.write_row(&row, out)?;
        }
        out.push(b'\n');
        Ok(())
    }

    fn write_slate(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        push_str(out, "slates shared ");
        // Every slot has the slate's cost.
        if let Some(Some(outcome)) = event.slot_outcomes().next() {
            push_number(outcome.cost, b' ', out);
        }
        self.write_row(&event.shared, out)?;
        let mut slot_of_action = alloc::vec![0; event.actions.len()];
        for (slot, number) in event.slots.iter().zip(0..) {
            for action in slot.allowed {
                slot_of_action[*action as usize] = number;
            }
        }
        for (row, action) in event.actions.iter().zip(0..) {
            push_action_label(event, action, "slates action ", out);
            push_whole(slot_of_action[action as usize], b' ', out);
            self.write_row(&row, out)?;
        }
        for Slot { row, outcome, allowed } in event.slots.iter() {
            push_str(out, "slates slot ");
            if let Some(outcome) = outcome {
                let action_in_slot = allowed.partition_point(|action| *action < outcome.action);
                push_whole(action_in_slot as u32, b':', out);
                push_number(outcome.probability, b' ', out);
            }
            self.write_row(&row, out)?;
        }
        out.push(b'\n');
        Ok(())
    }

    /// Writes the rest of a line after its label: the tag, the features and the newline.
    fn write_row(&self, row: &Row, out: &mut Vec<u8>) -> Result<(), Fault> {
        if !row.tag.is_empty() {
            if row.tag.iter().any(|byte| *byte <= b' ' || *byte == b'|') {
                return Err(Fault::malformed(row.tag, "a tag that text can hold; write .lvd"));
            }
            out.push(b'\'');
            out.extend_from_slice(row.tag);
            out.push(b' ');
        }
        for span in row.spans {
            let start = out.len();
            if self.write_named(row, span, out).is_none() {
                out.truncate(start);
                self.write_numbered(row, span, out)?;
            }
        }
        if row.spans.is_empty() {
            push_str(out, "| ");
        }
        // The newline replaces the last space.
        out.pop();
        out.push(b'\n');
        Ok(())
    }

    /// Writes a span's features by name. Returns `None` if a name is missing, or would not read back as its
    /// feature.
    fn write_named(&self, row: &Row, span: &Span, out: &mut Vec<u8>) -> Option<()> {
        let mut open_namespace = None;
        for (FeatureName { namespace, name, text_value, .. }, at) in
            row.names.get(span.range())?.iter().zip(span.range())
        {
            let namespace = namespace.trim_start().as_bytes();
            // An array's items are called `[0]`, `[1]` and so on.
            let name =
                name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name).as_bytes();
            let word = text_value.as_bytes();
            let letter = namespace.first().copied().unwrap_or(namespace::DEFAULT);
            if letter != span.namespace || self.index_in_text(namespace, name, word)? != row.indices[at] {
                return None;
            }
            if open_namespace != Some(namespace) {
                open_namespace = Some(namespace);
                push_namespace(namespace, out);
            }
            out.extend_from_slice(name);
            if !word.is_empty() {
                out.push(b':');
                out.extend_from_slice(word);
            }
            push_value(row, at, out);
        }
        Some(())
    }

    /// Writes a span's features as the numbers that, added to their namespace's hash, give their indices.
    fn write_numbered(&self, row: &Row, span: &Span, out: &mut Vec<u8>) -> Result<(), Fault> {
        let namespace = if span.namespace == namespace::DEFAULT { &[][..] } else { &[span.namespace] };
        if self.hasher.hashes_numbers || namespace.iter().any(|letter| ends_word(*letter)) {
            return Err(Fault::Structure(
                "text cannot name these features: --hash all is set, or a namespace starts with `|` or `:`; write .lvd",
            ));
        }
        push_namespace(namespace, out);
        let hash = self.hasher.namespace(namespace);
        for at in span.range() {
            push_integer(out, row.indices[at].wrapping_sub(hash));
            push_value(row, at, out);
        }
        Ok(())
    }

    /// The index that `|namespace name:word` has in a text, or `None` if the text cannot spell that.
    /// The word may be empty.
    fn index_in_text(&self, namespace: &[u8], name: &[u8], word: &[u8]) -> Option<u32> {
        let is_numeric = parse_prefix(word).is_some() || matches!(word, [b'-' | b'+' | b'.', ..]);
        let has_separator = [namespace, name, word].into_iter().flatten().any(|byte| ends_word(*byte));
        if name.is_empty() || is_numeric || has_separator {
            return None;
        }
        let index = self.hasher.hash(name, self.hasher.namespace(namespace));
        Some(if word.is_empty() { index } else { self.hasher.hash(word, index) })
    }
}

/// Appends the actions that an event lists beside the one of its outcome.
fn push_list(event: &Event, out: &mut Vec<u8>) {
    for &ListedAction { action, cost } in event.listed {
        let is_logged = matches!(event.label, Label::Outcome(outcome) if outcome.action == action);
        match cost {
            Some(_) if is_logged => {}
            Some(cost) => {
                push_whole(action + 1, b':', out);
                push_number(cost, b' ', out);
            }
            None => push_whole(action + 1, b' ', out),
        }
    }
}

/// Appends the label of an event of one row, whose actions count from 1.
fn push_label(label: Label, weight: f32, out: &mut Vec<u8>) {
    let initial = match label {
        Label::None | Label::SaveRequest => return,
        Label::Outcome(outcome) => {
            return push_outcome(Outcome { action: outcome.action + 1, ..outcome }, out);
        }
        Label::Class(class) => {
            push_whole(class, b' ', out);
            0.0
        }
        Label::Value { target, initial } => {
            push_number(target, b' ', out);
            initial
        }
    };
    if weight != 1.0 || initial != 0.0 {
        push_number(weight, b' ', out);
    }
    if initial != 0.0 {
        push_number(initial, b' ', out);
    }
}

/// Appends the event's outcome if it is that of `action`, and otherwise `unlabelled`.
fn push_action_label(event: &Event, action: u32, unlabelled: &str, out: &mut Vec<u8>) {
    match event.label {
        Label::Outcome(outcome) if outcome.action == action => push_outcome(outcome, out),
        _ => push_str(out, unlabelled),
    }
}

fn push_outcome(outcome: Outcome, out: &mut Vec<u8>) {
    push_whole(outcome.action, b':', out);
    push_number(outcome.cost, b':', out);
    push_number(outcome.probability, b' ', out);
}

fn push_namespace(name: &[u8], out: &mut Vec<u8>) {
    out.push(b'|');
    out.extend_from_slice(name);
    out.push(b' ');
}

/// Ends the feature `at` this place with its value. A 1 is left out, unless a number would then read back as a
/// category.
fn push_value(row: &Row, at: usize, out: &mut Vec<u8>) {
    let value = row.values[at];
    if value == 1.0 && row.kept_field(at).is_none_or(|field| field.kind() == FieldKind::Category) {
        out.push(b' ');
    } else {
        out.push(b':');
        push_number(value, b' ', out);
    }
}

/// Appends a whole number, and the separator `end`.
fn push_whole(number: u32, end: u8, out: &mut Vec<u8>) {
    push_integer(out, number);
    out.push(end);
}

/// Appends a number so that it reads back exactly, and the separator `end`.
fn push_number(number: f32, end: u8, out: &mut Vec<u8>) {
    push_str(out, &round_trip_text(number));
    out.push(end);
}
