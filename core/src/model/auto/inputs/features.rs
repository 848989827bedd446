//! The features of one row, sorted, and with each embedding replaced by its principal components.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, dispatch};

use super::embedding::{COMPONENTS, COMPONENTS_PER_FIELD, MAX_EMBEDDINGS, MAX_WIDTH, Shape};
use super::groups::{Field, GroupSet, OTHER_GROUP};
use super::matches::{BareValues, MATCH_FIELD};
use super::terms::NUMBER_GROUPS;
use super::{Inputs, Side};
use crate::data::{FieldId, FieldKind, MAX_CODE_QUANTITY, code_index};
use crate::kernel::{LANES, Lanes, dense_dot};
use crate::util::math::scatter;
use crate::util::sort::sort_short;

/// Tells a vector's element from the code whose number is its position.
const NUMBER_SALT: u32 = 0x6a09_e667;
/// The most vectors of a row that are considered for an embedding.
const MAX_CANDIDATES: usize = 4 * MAX_EMBEDDINGS;
/// The bits of a feature's position in its row. Features past that are left out.
const POSITION_BITS: u32 = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::model::auto) enum FeatureKind {
    Category,
    /// A whole number as a category, beside its quantity.
    Code,
    Number,
    /// A principal component of an embedding.
    Component,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::model::auto) struct Feature {
    /// Its hash. A context's feature is another than an action's of the same name.
    pub key: u32,
    pub value: f32,
    pub kind: FeatureKind,
    /// The key of its field.
    field: u32,
    /// Its field's first group, if it has its own.
    pub(super) group: Option<u8>,
}

/// A row's value of an embedding.
#[derive(Debug, Clone)]
pub(super) struct Vector {
    pub embedding: usize,
    /// Where [`Features::directions`] has its direction from the embedding's mean.
    pub lanes: Range<usize>,
    /// Its distance from that mean.
    pub length: f32,
}

/// A vector that is no embedding so far.
#[derive(Debug, Clone, Copy)]
struct Candidate {
    shape: Shape,
    elements: usize,
}

/// A row's features as a batch has them, with the field of each.
#[derive(Debug, Clone, Copy)]
pub(super) struct RowFeatures<'a> {
    pub indices: &'a [u32],
    pub values: &'a [f32],
    pub fields: &'a [FieldId],
}

/// How a row is to be read.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub level: Level,
    pub inputs: &'a Inputs,
    /// For an action, the features of its context.
    pub context: Option<&'a Features>,
    /// Features that have no term in these groups are left out.
    pub wanted: GroupSet,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Features {
    /// Sorted by group and then by key, so that the loops over them branch alike for every row.
    pub list: Vec<Feature>,
    pub vectors: Vec<Vector>,
    pub directions: Vec<Lanes>,
    values: BareValues,
    candidates: Vec<Candidate>,
    unsorted: Vec<Feature>,
    /// Each unsorted feature's group and key, above its position.
    order: Vec<u64>,
}

impl FeatureKind {
    #[inline]
    pub fn is_category(self) -> bool {
        matches!(self, Self::Category | Self::Code)
    }
}

impl Reading<'_> {
    #[inline]
    pub fn side(&self) -> Side {
        if self.context.is_some() { Side::Action } else { Side::Context }
    }

    #[inline]
    fn wants(&self, field: Field) -> bool {
        self.wants_groups(self.inputs.groups[self.side() as usize].first_of(field), field)
    }

    /// Whether any group of a field is wanted, given the `first` if it has its own.
    #[inline(always)]
    fn wants_groups(&self, first: Option<u8>, field: Field) -> bool {
        match first {
            Some(first) => self.wanted.has_any(first, field.groups),
            None => self.wanted.has_any(OTHER_GROUP, 1),
        }
    }
}

impl Feature {
    /// The groups of its terms.
    pub fn groups(&self) -> Range<usize> {
        let other = usize::from(OTHER_GROUP);
        self.group
            .map_or(other..other + 1, |first| first.into()..usize::from(first) + self.field().groups as usize)
    }

    #[inline]
    pub(super) fn field(&self) -> Field {
        Field { key: self.field, groups: if self.kind == FeatureKind::Number { NUMBER_GROUPS } else { 1 } }
    }

    #[inline]
    fn new(kind: FeatureKind, key: u32, value: f32, field: u32) -> Self {
        Self { key, value, kind, field, group: None }
    }

    /// The feature that a row has, given its index with its side's salt.
    #[inline(always)]
    pub(super) fn of(salted_index: u32, value: f32, field: FieldId) -> Self {
        if field.kind() == FieldKind::Category {
            return Self::new(FeatureKind::Category, scatter(salted_index), 1.0, field.0);
        }
        let key = scatter(salted_index ^ NUMBER_SALT);
        Self::new(FeatureKind::Number, key, value, key)
    }
}

impl Features {
    /// Replaces the features with those of a row.
    pub fn load(&mut self, reading: &Reading, row: RowFeatures) {
        self.vectors.clear();
        self.directions.clear();
        self.candidates.clear();
        self.unsorted.clear();
        self.values.clear();
        let salt = reading.side().salt();
        let wants_matches = reading.context.is_none() || reading.wants(MATCH_FIELD);
        let mut features = row.indices.iter().zip(row.values).zip(row.fields).enumerate();
        while let Some((at, ((&index, &value), &field))) = features.next() {
            if value == 0.0 {
                if wants_matches {
                    self.values.push(index, field);
                }
                continue;
            }
            if field.kind() == FieldKind::Vector
                && let Some(more) = self.put_elements(reading, row, at).checked_sub(1)
            {
                if more > 0 {
                    features.nth(more - 1);
                }
                continue;
            }
            self.push(reading, Feature::of(index ^ salt, value, field));
            // A whole number may be a code, such as that of a region.
            let code = value as i32;
            if field.kind() == FieldKind::Number && code as f32 == value && value.abs() < MAX_CODE_QUANTITY {
                let field = FieldId::new(FieldKind::Category, index);
                let category = Feature::of(code_index(index, code) ^ salt, 1.0, field);
                self.push(reading, Feature { kind: FeatureKind::Code, ..category });
                self.values.push(code_index(0, code), field);
            }
        }
        match reading.context {
            None => self.values.index(),
            Some(context) if wants_matches => self.push_matches(reading, context),
            Some(_) => {}
        }
        for vector in 0..self.vectors.len() {
            self.push_components(reading, vector);
        }
        self.sort();
    }

    /// Of the vectors that are no embedding so far, though they are wide and few of their elements are 0, the one with
    /// the lowest key.
    pub fn new_embedding(&self) -> Option<Shape> {
        let is_dense = |each: &&Candidate| {
            each.elements > COMPONENTS && each.shape.width as usize <= MAX_WIDTH.min(each.elements * 4 / 3)
        };
        self.candidates.iter().filter(is_dense).map(|each| each.shape).min_by_key(|shape| shape.key)
    }

    /// Adds a category for each pair of fields in which the action and its `context` have one value, and another each
    /// for a second and a third value.
    fn push_matches(&mut self, reading: &Reading, context: &Self) {
        let mut values = core::mem::take(&mut self.values);
        for key in values.matches(&context.values) {
            self.push(reading, Feature::new(FeatureKind::Category, key, 1.0, MATCH_FIELD.key));
        }
        self.values = values;
    }

    #[inline(always)]
    fn push(&mut self, reading: &Reading, mut feature: Feature) {
        let field = feature.field();
        feature.group = reading.inputs.groups[reading.side() as usize].first_of(field);
        if reading.wants_groups(feature.group, field) {
            reading.inputs.stats.prefetch(feature.key);
            self.unsorted.push(feature);
        }
    }

    /// Stores the elements of an embedding that a row has from the feature at `first` on. Returns their number, which is 0
    /// if that one belongs to none.
    fn put_elements(&mut self, reading: &Reading, row: RowFeatures, first: usize) -> usize {
        let field = row.fields[first];
        let key = field.0 ^ reading.side().salt();
        let position = field.position(row.indices[first]);
        let Some(number) = reading.inputs.embeddings.iter().position(|known| known.shape.key == key) else {
            self.note_candidate(Shape { key, width: position + 1 });
            return 0;
        };
        let embedding = &reading.inputs.embeddings[number];
        if position >= embedding.shape.width {
            return 0;
        }
        let known = self.vectors.iter().find(|vector| vector.embedding == number);
        let start = known.map_or(self.directions.len(), |vector| vector.lanes.start);
        if known.is_none() {
            let end = start + embedding.vectors();
            self.directions.resize(end, [0.0; LANES]);
            self.vectors.push(Vector { embedding: number, lanes: start..end, length: 0.0 });
        }
        let direction = &mut self.directions[start..].as_flattened_mut()[..embedding.shape.width as usize];
        let mut count = 0;
        for ((&index, &value), &own) in row.indices.iter().zip(row.values).zip(row.fields).skip(first) {
            match direction.get_mut(field.position(index) as usize) {
                Some(element) if own == field => *element += value,
                _ => break,
            }
            count += 1;
        }
        count
    }

    /// Counts the last element of a vector of this `shape`.
    fn note_candidate(&mut self, shape: Shape) {
        if let Some(candidate) = self.candidates.iter_mut().find(|other| other.shape.key == shape.key) {
            candidate.shape.width = candidate.shape.width.max(shape.width);
            candidate.elements += 1;
        } else if self.candidates.len() < MAX_CANDIDATES {
            self.candidates.push(Candidate { shape, elements: 1 });
        }
    }

    /// Adds a vector's components, and for an action its cosine with each of the context's vectors that is as wide.
    fn push_components(&mut self, reading: &Reading, vector: usize) {
        let Reading { level, inputs, context, .. } = *reading;
        let Vector { embedding, lanes, .. } = self.vectors[vector].clone();
        let embedding = &inputs.embeddings[embedding];
        let length = embedding.centre(level, &mut self.directions[lanes.clone()]);
        self.vectors[vector].length = length;
        if !embedding.has_axes() {
            return;
        }
        let Shape { key, width } = embedding.shape;
        let components = embedding.project(level, &self.directions[lanes.clone()]);
        for (first, components) in
            (0..).step_by(COMPONENTS_PER_FIELD as usize).zip(components.chunks(COMPONENTS_PER_FIELD as usize))
        {
            let field = Field { key: embedding.shape.field_of(first), groups: 1 };
            let group = inputs.groups[reading.side() as usize].first_of(field);
            if reading.wants_groups(group, field) {
                self.unsorted.extend((first..).zip(components).map(|(number, component)| Feature {
                    group,
                    ..Feature::new(
                        FeatureKind::Component,
                        scatter(key ^ number),
                        component * length,
                        field.key,
                    )
                }));
            }
        }
        let Some(context) = context else { return };
        for other in &context.vectors {
            let other_embedding = &inputs.embeddings[other.embedding];
            if other_embedding.shape.width == width && other_embedding.has_axes() {
                let directions = (&self.directions[lanes.clone()], &context.directions[other.lanes.clone()]);
                let cosine = dispatch!(level, simd => dense_dot(simd, directions.0, directions.1));
                let key = scatter(key.wrapping_add(other_embedding.shape.key));
                self.push(reading, Feature::new(FeatureKind::Number, key, cosine, key));
            }
        }
    }

    /// Fills the list. A number that comes twice is its sum, and a category counts once.
    #[inline]
    fn sort(&mut self) {
        self.unsorted.truncate(1 << POSITION_BITS);
        if self.order.len() != self.unsorted.len() {
            self.order.clear();
            self.order.extend(0..self.unsorted.len() as u64);
        }
        // Rows of one source mostly have the same fields, so the last row's order is tried first.
        for packed in &mut self.order {
            let position = *packed % (1 << POSITION_BITS);
            let Feature { key, group, .. } = self.unsorted[position as usize];
            *packed =
                (u64::from(group.unwrap_or(OTHER_GROUP)) << 32 | u64::from(key)) << POSITION_BITS | position;
        }
        if !self.order.is_sorted() {
            sort_short(&mut self.order);
        }
        self.list.clear();
        for &packed in &self.order {
            let feature = self.unsorted[(packed % (1 << POSITION_BITS)) as usize];
            match self.list.last_mut() {
                Some(last) if last.key == feature.key && last.kind.is_category() => {}
                Some(last) if last.key == feature.key => last.value += feature.value,
                _ => self.list.push(feature),
            }
        }
    }
}
