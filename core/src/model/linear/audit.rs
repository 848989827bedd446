//! Terms by name: for `--audit`, `--invert_hash` and explanations.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::{Regressor, Weights};
use crate::features::{Crosses, Example, FeatureConfig, Piece, Terms, for_each_piece};
use crate::kernel::{Padded, slot};
use crate::util::number::{push_general, push_integer, push_scalar, push_str, push_tag};
use crate::util::sort::Sorter;

/// One feature's part in a score.
#[derive(Debug, Clone, PartialEq)]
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

/// Where scored terms go. Each use brings its own, so a program links only those that it asks for.
type Listener = fn(&mut Audit, &Scored);

struct Scored<'a> {
    weights: &'a Weights,
    offset: u32,
    terms: Padded<'a>,
    prediction: f32,
    regressor: &'a Regressor,
}

/// Watches every score that a learner works out. Its events must come from a parser that keeps names.
#[derive(Debug, Clone, Default)]
pub struct Audit {
    listeners: Vec<Listener>,
    /// The loaded example's.
    names: Vec<String>,
    tag: Vec<u8>,
    lines: Vec<u8>,
    weight_names: BTreeMap<u32, String>,
    /// The one action or class that is being explained, and the one being scored.
    focus: Option<u32>,
    current: u32,
    contributions: Option<Vec<Contribution>>,
    /// Set for the first action of a decision, which Vowpal Wabbit prints with the shared line's tag.
    pub(crate) first_tag: Option<Vec<u8>>,
}

impl Audit {
    /// Also writes each score and its terms as `--audit` prints them.
    #[must_use]
    pub fn with_lines(mut self) -> Self {
        self.listeners.push(Self::write_lines);
        self
    }

    /// Also remembers the first name that each weight was used under, for `--invert_hash`.
    #[must_use]
    pub fn with_weight_names(mut self) -> Self {
        self.listeners.push(Self::name_weights);
        self
    }

    /// Hands over the lines written so far.
    pub fn take_lines(&mut self) -> Vec<u8> {
        core::mem::take(&mut self.lines)
    }

    /// Keeps the terms of the first score of one action or class.
    pub(crate) fn explaining(choice: u32) -> Self {
        Self { listeners: alloc::vec![Self::keep_contributions], focus: Some(choice), ..Self::default() }
    }

    /// The largest first. `None` if the wanted score never came.
    pub(crate) fn into_contributions(self) -> Option<Vec<Contribution>> {
        self.contributions
    }

    /// Notes which action or class comes next, and returns whether it is of interest.
    pub(super) fn attend(&mut self, choice: u32) -> bool {
        self.current = choice;
        self.focus.is_none_or(|focus| focus == choice)
    }

    pub(crate) fn weight_name(&self, slot: u32) -> Option<&str> {
        self.weight_names.get(&slot).map(String::as_str)
    }

    /// Names the terms just expanded, in their order.
    pub(super) fn name_terms(
        &mut self,
        example: &Example,
        terms: &Terms,
        crosses: &Crosses,
        recipe: &FeatureConfig,
    ) {
        let mut features = Vec::new();
        self.names.clear();
        for_each_piece(example, recipe.constant, &mut |namespace, piece| {
            let first = features.len();
            match piece {
                Piece::Constant => return self.names.push("Constant".into()),
                Piece::Features { row, range } => features.extend(range.map(|at| {
                    let mut name = String::new();
                    row.names.get(at).inspect(|known| known.push_to(&mut name));
                    name
                })),
            }
            if !recipe.ignore_linear.contains(namespace) {
                self.names.extend_from_slice(&features[first..]);
            }
        });
        for cross in crosses.iter() {
            let mut runs = terms.runs(cross, recipe);
            while let Some((prefix, others)) = runs.next() {
                let prefix: String = prefix.iter().flat_map(|at| [features[*at].as_str(), "*"]).collect();
                self.names.extend(others.map(|at| prefix.clone() + &features[at]));
            }
        }
        self.tag = self.first_tag.take().unwrap_or_else(|| example.own.tag.into());
    }

    #[cold]
    pub(super) fn record(
        &mut self,
        weights: &Weights,
        offset: u32,
        terms: Padded,
        prediction: f32,
        regressor: &Regressor,
    ) {
        let scored = Scored { weights, offset, terms, prediction, regressor };
        (0..self.listeners.len()).for_each(|at| self.listeners[at](self, &scored));
    }

    fn write_lines(&mut self, scored: &Scored) {
        push_scalar(&mut self.lines, scored.prediction);
        push_tag(&mut self.lines, &self.tag);
        self.lines.push(b'\n');
        for (at, slot, value) in scored.largest_first() {
            ["\t", &self.names[at], ":"].into_iter().for_each(|text| push_str(&mut self.lines, text));
            push_integer(&mut self.lines, slot as u64);
            let history = scored.weights.state_of(slot).first().filter(|_| scored.regressor.audits_history);
            for (mark, number) in [(b':', value), (b':', scored.weights.settled(slot))]
                .into_iter()
                .chain(history.map(|sum| (b'@', *sum)))
            {
                self.lines.push(mark);
                push_general(&mut self.lines, number.into(), 6);
            }
        }
        self.lines.push(b'\n');
    }

    fn name_weights(&mut self, scored: &Scored) {
        for ((hash, _), name) in scored.terms.iter().zip(&self.names) {
            let slot = slot(hash, scored.offset, scored.weights.table.len()) as u32;
            self.weight_names.entry(slot).or_insert_with(|| {
                let mut name = name.clone();
                if scored.offset != 0 {
                    name.extend(["[", itoa::Buffer::new().format(scored.offset), "]"]);
                }
                name
            });
        }
    }

    fn keep_contributions(&mut self, scored: &Scored) {
        if self.focus == Some(self.current) && self.contributions.is_none() {
            let name = |at: usize| self.names[at].clone();
            let terms = scored.largest_first();
            self.contributions = Some(
                terms
                    .map(|(at, slot, value)| Contribution {
                        name: name(at),
                        value,
                        weight: scored.weights.settled(slot),
                    })
                    .collect(),
            );
        }
    }
}

impl Scored<'_> {
    /// Each term's position, slot and value.
    fn largest_first(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        let term = |at: u32| {
            let (hash, value) = (
                self.terms.hashes.as_flattened()[at as usize],
                self.terms.values.as_flattened()[at as usize],
            );
            (at as usize, slot(hash, self.offset, self.weights.table.len()), value)
        };
        let mut order: Vec<u32> = (0..self.terms.len as u32).collect();
        Sorter::default().sort(&mut order, |&at| -(self.weights.settled(term(at).1) * term(at).2).abs());
        order.into_iter().map(term)
    }
}
