//! From a decision's features to the terms that the models weigh.
//!
//! Terms depend neither on the features' order nor on their scale. Each belongs to a [group](groups), which is a field
//! or one way of reading it.

mod decision;
mod embedding;
mod feature_stats;
mod features;
mod groups;
mod identity;
mod matches;
mod merge;
mod numbers;
mod terms;

use alloc::vec::Vec;

use fearless_simd::Level;

pub(super) use decision::DecisionTerms;
pub(super) use feature_stats::{FeatureEntry, FeatureStats};
pub(super) use features::{Feature, FeatureKind};
pub(super) use groups::{BIAS_GROUP, GroupCounts, GroupSet};
pub(super) use merge::Renaming;
pub(super) use numbers::Moments;
pub(super) use terms::Term;

use crate::data::FieldId;
use crate::features::Decision;
use crate::util::error::FileError;
use crate::util::math::scatter;
use crate::util::word_lists::{ListReader, ListWriter};
use decision::IDENTITY_FIELD;
use embedding::{Embedding, MAX_EMBEDDINGS};
use features::{Features, Reading};
use groups::{Field, Groups};

/// Of the actions of the `n`th decision, `YOUNG_SAMPLE / n` are counted, and at least one.
const YOUNG_SAMPLE: usize = 10_000;
/// The most actions of one decision that an embedding is fitted to.
const FITTED_ACTIONS: usize = 4;

/// Whose features a row holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Context = 0,
    Action = 1,
}

impl Side {
    /// What tells its features from the other side's of the same name.
    #[inline]
    fn salt(self) -> u32 {
        self as u32 * 0x9e37_79b9
    }
}

/// What is known of the features, whatever their rewards.
#[derive(Debug, Clone)]
pub(super) struct Inputs {
    pub stats: FeatureStats,
    /// By [`Side`].
    groups: [Groups; 2],
    embeddings: Vec<Embedding>,
}

impl Inputs {
    /// The inputs of a model of `-b bits`, or `None` if there is not enough memory.
    pub fn new(bits: u32) -> Option<Self> {
        Some(Self {
            stats: FeatureStats::new(bits)?,
            groups: [Side::Context, Side::Action].map(Groups::new),
            embeddings: Vec::new(),
        })
    }

    pub fn group_counts(&self) -> GroupCounts {
        let [context, action] = self.groups.each_ref().map(Groups::count);
        GroupCounts { context, action }
    }

    /// Takes in the fields that the context or the action at hand is the first to have. Returns whether that changes
    /// their terms.
    pub fn register(&mut self, decision: &DecisionTerms) -> bool {
        let sides = [&decision.context_features, &decision.action_features];
        // The elements of a new embedding have been read as numbers, which must not get groups.
        if let Some(shape) = sides.iter().find_map(|features| features.new_embedding())
            && self.embeddings.len() < MAX_EMBEDDINGS
        {
            self.embeddings.push(Embedding::new(shape));
            return true;
        }
        let mut has_changed = false;
        for (groups, features) in self.groups.iter_mut().zip(sides) {
            let new_fields =
                || features.list.iter().filter(|feature| feature.group.is_none()).map(Feature::field);
            // Where groups run short, those that take one go first.
            let is_small = |field: &Field| field.groups == 1;
            for field in new_fields().filter(is_small).chain(new_fields().filter(|field| !is_small(field))) {
                has_changed |= groups.insert(field);
            }
        }
        has_changed
            | (decision.action().is_known_by_numbers
                && self.groups[Side::Action as usize].insert(IDENTITY_FIELD))
    }

    /// Counts the features of the context and of a sample of the actions, and fits their embeddings. No action is at
    /// hand afterwards.
    pub fn count(&mut self, level: Level, rows: &Decision, decision: &mut DecisionTerms) {
        let DecisionTerms { context_features, action_features, actions: offered, .. } = decision;
        let actions = rows.actions.len();
        let decisions = self.stats.rows.contexts as usize;
        let sampled = (YOUNG_SAMPLE / decisions.saturating_add(1)).clamp(1, actions);
        let first = scatter(decisions as u32) as usize % actions;
        for number in 0..sampled {
            let reading =
                Reading { level, inputs: self, context: Some(context_features), wanted: GroupSet::ALL };
            action_features.load(&reading, offered.features(&rows.actions, (first + number) % actions));
            self.count_row(Side::Action, action_features, actions as f32 / sampled as f32);
            if number < FITTED_ACTIONS {
                self.fit_embeddings(level, action_features);
            }
        }
        self.count_row(Side::Context, context_features, 1.0);
        self.fit_embeddings(level, context_features);
        self.stats.end_decision(actions);
    }

    /// See [`Model::novelty`](crate::model::Model::novelty). A new category is as unexpected as its field's usually repeat.
    pub fn novelty(&self, index: u32, field: FieldId) -> f32 {
        let on_side = |side: Side| {
            let is_embedding = |known: &Embedding| known.shape.key == field.0 ^ side.salt();
            let feature = Feature::of(index ^ side.salt(), 1.0, field);
            if self.stats.get(feature.key).count > 0.0 || self.embeddings.iter().any(is_embedding) {
                return 0.0;
            }
            let groups = &self.groups[side as usize];
            groups.first_of(feature.field()).map_or(1.0, |group| groups.repeats(group))
        };
        on_side(Side::Context).min(on_side(Side::Action))
    }

    /// A model that `is_for_shipping` has no statistic of so few rows that it would give their values away.
    pub fn write(&self, lists: &mut ListWriter, is_for_shipping: bool) {
        self.stats.write(lists, is_for_shipping);
        for groups in &self.groups {
            groups.write(lists);
        }
        lists.put(&(self.embeddings.len() as u32));
        for embedding in &self.embeddings {
            if is_for_shipping && !embedding.has_axes() {
                Embedding::new(embedding.shape).write(lists);
            } else {
                embedding.write(lists);
            }
        }
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        self.stats.read(lists)?;
        for groups in &mut self.groups {
            groups.read(lists)?;
        }
        for _ in 0..lists.count(MAX_EMBEDDINGS)? {
            self.embeddings.push(Embedding::read(lists)?);
        }
        Ok(())
    }

    /// Counts the features of a row, which stands for `weight` rows.
    fn count_row(&mut self, side: Side, features: &Features, weight: f32) {
        let turn = scatter(self.stats.rows.contexts as u32);
        for feature in &features.list {
            let has_come_before = self.stats.count(feature, weight, turn);
            if feature.kind.is_category() {
                self.groups[side as usize].count_repeat(feature.group, has_come_before);
            }
        }
    }

    fn fit_embeddings(&mut self, level: Level, features: &Features) {
        for vector in &features.vectors {
            self.embeddings[vector.embedding].fit(
                level,
                &features.directions[vector.lanes.clone()],
                vector.length,
            );
        }
    }
}
