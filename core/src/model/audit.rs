//! The terms of scores by name: for `--audit`, `--invert_hash` and explanations.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt::Write;

use crate::util::number::{push_general, push_integer, push_scalar, push_str, push_tag};
use crate::util::sort::Sorter;

/// One feature's part in a score.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Contribution {
    /// As `namespace^name`, with `^value` for a string value and `*` between the features of a cross.
    pub name: String,
    /// The feature's value.
    pub value: f32,
    /// The model's weight for it.
    pub weight: f32,
}

impl Contribution {
    /// What it adds to the score.
    pub fn effect(&self) -> f32 {
        self.value * self.weight
    }
}

/// A score, as a model shows it to an [`Audit`].
pub(super) struct AuditedScore<'a> {
    pub head: u32,
    pub prediction: f32,
    /// The tag of the scored row.
    pub tag: &'a [u8],
    pub terms: Vec<AuditedTerm<'a>>,
}

/// One term of an [`AuditedScore`].
#[derive(Clone, Copy)]
pub(super) struct AuditedTerm<'a> {
    pub name: &'a str,
    /// Where its weight is in the model's table.
    pub slot: u32,
    pub value: f32,
    pub weight: f32,
    /// The weight's sum of squared gradients, if `--audit` shows that.
    pub history: Option<f32>,
}

/// Watches every score that a learner works out. Its events must come from a parser that keeps names.
#[derive(Debug, Clone, Default)]
pub struct Audit {
    /// The text of `--audit`, if that is wanted.
    lines: Option<Vec<u8>>,
    /// The first name that each slot was used under, if those are wanted.
    weight_names: Option<BTreeMap<u32, String>>,
    /// The action or class that is being explained, if there is one.
    explained: Option<u32>,
    /// The action or class that is being scored.
    current: u32,
    contributions: Option<Vec<Contribution>>,
}

impl Audit {
    /// Also writes each score and its terms as `--audit` prints them.
    #[must_use]
    pub fn with_lines(self) -> Self {
        Self { lines: Some(Vec::new()), ..self }
    }

    /// Also remembers the first name that each weight was used under, for `--invert_hash`.
    #[must_use]
    pub fn with_weight_names(self) -> Self {
        Self { weight_names: Some(BTreeMap::new()), ..self }
    }

    /// Hands over the lines written so far.
    pub fn take_lines(&mut self) -> Vec<u8> {
        self.lines.as_mut().map(core::mem::take).unwrap_or_default()
    }

    /// An audit that keeps the terms of the first score of one action or class.
    pub(crate) fn explaining(choice: u32) -> Self {
        Self { explained: Some(choice), ..Self::default() }
    }

    /// The explained score's terms, the largest effect first. `None` if that score never came.
    pub(crate) fn into_contributions(self) -> Option<Vec<Contribution>> {
        self.contributions
    }

    pub(crate) fn weight_name(&self, slot: u32) -> Option<&str> {
        self.weight_names.as_ref()?.get(&slot).map(String::as_str)
    }

    /// Notes which action or class is scored next, and returns whether it is of interest.
    pub(super) fn announce(&mut self, choice: u32) -> bool {
        self.current = choice;
        self.explained.is_none_or(|explained| explained == choice)
    }

    pub(super) fn record(&mut self, mut score: AuditedScore) {
        if let Some(names) = &mut self.weight_names {
            name_weights(names, &score);
        }
        let is_explained = self.explained == Some(self.current) && self.contributions.is_none();
        if self.lines.is_none() && !is_explained {
            return;
        }
        Sorter::default().sort(&mut score.terms, |term| -(term.weight * term.value).abs());
        if let Some(lines) = &mut self.lines {
            write_lines(lines, &score);
        }
        if is_explained {
            let contribution = |term: &AuditedTerm| Contribution {
                name: term.name.into(),
                value: term.value,
                weight: term.weight,
            };
            self.contributions = Some(score.terms.iter().map(contribution).collect());
        }
    }
}

fn name_weights(names: &mut BTreeMap<u32, String>, score: &AuditedScore) {
    for term in &score.terms {
        names.entry(term.slot).or_insert_with(|| {
            let mut name = String::from(term.name);
            if score.head != 0 {
                // Writing to a `String` cannot fail.
                let _ = write!(name, "[{}]", score.head);
            }
            name
        });
    }
}

/// Appends a line with the prediction, and one with `name:slot:value:weight[@history]` for each term.
fn write_lines(out: &mut Vec<u8>, score: &AuditedScore) {
    push_scalar(out, score.prediction);
    push_tag(out, score.tag);
    out.push(b'\n');
    for term in &score.terms {
        out.push(b'\t');
        push_str(out, term.name);
        out.push(b':');
        push_integer(out, term.slot);
        for number in [term.value, term.weight] {
            out.push(b':');
            push_general(out, number.into(), 6);
        }
        if let Some(history) = term.history {
            out.push(b'@');
            push_general(out, history.into(), 6);
        }
    }
    out.push(b'\n');
}
