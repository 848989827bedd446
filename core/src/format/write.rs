//! Events as Vowpal Wabbit's text.

use alloc::vec::Vec;

use crate::config::Config;
use crate::data::hash::FeatureHasher;
use crate::data::{Batch, Event, FeatureName, Label, Outcome, Row, RowHeader, Shape, SourceInfo, Span};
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
    /// For events that were read so, or if they have no hashes, for a learner with this `config`.
    pub fn new(source_info: SourceInfo, config: &Config) -> Self {
        let hasher = source_info.hashing.map(|(seed, hashes_numbers)| FeatureHasher { seed, hashes_numbers });
        Self { hasher: hasher.unwrap_or(FeatureHasher::new(config)), shape: source_info.shape }
    }

    /// Appends the events of `batch`. It fails on one that the text cannot express.
    pub fn write(&self, batch: &Batch, out: &mut Vec<u8>) -> Result<(), Error> {
        batch
            .events()
            .try_for_each(|event| self.write_event(&event, out).map_err(|fault| fault.at(event.line)))
    }

    fn write_event(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        if event.weight != 1.0 && !matches!(self.shape, Shape::Examples | Shape::Groups) {
            return Err(Fault::Structure("text has no place for the weight of a decision; write .lvd"));
        }
        match self.shape {
            Shape::Examples | Shape::Numbered => {
                push_label(event.label, event.weight, out);
                self.write_row(&event.actions.get(0), out)
            }
            Shape::Groups => {
                let mut rows =
                    event.actions.iter().zip(event.actions.row_headers().iter().map(RowHeader::as_example));
                rows.try_for_each(|(row, header)| {
                    push_label(header.label, header.weight, out);
                    self.write_row(&row, out)
                })
            }
            Shape::Decisions | Shape::Slots | Shape::Slates => self.write_decision(event, out),
        }
    }

    fn write_decision(&self, event: &Event, out: &mut Vec<u8>) -> Result<(), Fault> {
        let is_slate = self.shape == Shape::Slates;
        let keyword = match self.shape {
            Shape::Slots => "ccb ",
            Shape::Slates => "slates ",
            _ => "",
        };
        let start = |role: &str, out: &mut Vec<u8>| out.extend(keyword.bytes().chain(role.bytes()));
        start("shared ", out);
        if let Some(Some(outcome)) = event.slot_outcomes().next().filter(|_| is_slate) {
            push_number(outcome.cost, b' ', out);
        }
        self.write_row(&event.shared, out)?;
        let mut slot_of_action = alloc::vec![0; if is_slate { event.actions.len() } else { 0 }];
        for (slot, number) in event.slots.iter().zip(0u32..).filter(|_| is_slate) {
            slot.allowed.iter().for_each(|action| slot_of_action[*action as usize] = number);
        }
        for (row, action) in event.actions.iter().zip(0..) {
            match event.label {
                Label::Outcome(outcome) if outcome.action == action => push_outcome(outcome, out),
                _ if self.shape != Shape::Decisions => start("action ", out),
                _ => {}
            }
            if let Some(slot) = slot_of_action.get(action as usize) {
                push_whole(*slot, b' ', out);
            }
            self.write_row(&row, out)?;
        }
        for slot in event.slots.iter() {
            start("slot ", out);
            match slot.outcome {
                Some(outcome) if is_slate => {
                    push_whole(
                        slot.allowed.partition_point(|action| *action < outcome.action) as u32,
                        b':',
                        out,
                    );
                    push_number(outcome.probability, b' ', out);
                }
                Some(outcome) => push_outcome(outcome, out),
                None => {}
            }
            for (at, action) in slot.allowed.iter().enumerate().filter(|_| !is_slate) {
                push_whole(*action, if at + 1 < slot.allowed.len() { b',' } else { b' ' }, out);
            }
            self.write_row(&slot.row, out)?;
        }
        out.push(b'\n');
        Ok(())
    }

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
        out.pop();
        out.push(b'\n');
        Ok(())
    }

    /// `None` if a name is missing, or would not read back as its feature.
    fn write_named(&self, row: &Row, span: &Span, out: &mut Vec<u8>) -> Option<()> {
        let mut open = None;
        for (FeatureName { namespace, name, text_value }, at) in
            row.names.get(span.range())?.iter().zip(span.range())
        {
            let (namespace, word) = (namespace.trim_start().as_bytes(), text_value.as_bytes());
            // An array's items are called `[0]`, `[1]` and so on.
            let name =
                name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name).as_bytes();
            let index = self.hasher.hash(name, self.namespace_hash(namespace));
            let index = if word.is_empty() { index } else { self.hasher.hash(word, index) };
            let is_numeric = parse_prefix(word).is_some() || matches!(word, [b'-' | b'+' | b'.', ..]);
            let has_separator = [namespace, name, word].into_iter().flatten().any(|byte| is_separator(*byte));
            let letter = namespace.first().copied().unwrap_or(namespace::DEFAULT);
            if index != row.indices[at]
                || letter != span.namespace
                || name.is_empty()
                || is_numeric
                || has_separator
            {
                return None;
            }
            if open.replace(namespace) != Some(namespace) {
                push_namespace(namespace, out);
            }
            out.extend_from_slice(name);
            if !word.is_empty() {
                out.push(b':');
                out.extend_from_slice(word);
            }
            push_value(row.values[at], out);
        }
        Some(())
    }

    fn write_numbered(&self, row: &Row, span: &Span, out: &mut Vec<u8>) -> Result<(), Fault> {
        let namespace = if span.namespace == namespace::DEFAULT { &[][..] } else { &[span.namespace] };
        if self.hasher.hashes_numbers || namespace.iter().any(|letter| is_separator(*letter)) {
            return Err(Fault::Structure(
                "text cannot name these features: --hash all is set, or a namespace starts with `|` or `:`; write .lvd",
            ));
        }
        push_namespace(namespace, out);
        let hash = self.namespace_hash(namespace);
        for at in span.range() {
            push_integer(out, row.indices[at].wrapping_sub(hash));
            push_value(row.values[at], out);
        }
        Ok(())
    }

    fn namespace_hash(&self, name: &[u8]) -> u32 {
        if name.is_empty() {
            self.hasher.unnamed_namespace()
        } else {
            self.hasher.hash(name, self.hasher.seed)
        }
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b':' | b'|')
}

fn push_label(label: Label, weight: f32, out: &mut Vec<u8>) {
    let initial = match label {
        Label::None => return,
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
    let extras = if initial != 0.0 { 2 } else { usize::from(weight != 1.0) };
    [weight, initial][..extras].iter().for_each(|number| push_number(*number, b' ', out));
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

fn push_value(value: f32, out: &mut Vec<u8>) {
    if value == 1.0 {
        out.push(b' ');
    } else {
        out.push(b':');
        push_number(value, b' ', out);
    }
}

fn push_whole(number: u32, end: u8, out: &mut Vec<u8>) {
    push_integer(out, number);
    out.push(end);
}

fn push_number(number: f32, end: u8, out: &mut Vec<u8>) {
    push_str(out, &round_trip_text(number));
    out.push(end);
}
