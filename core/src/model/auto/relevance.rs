//! Which features have a bearing on rewards.
//!
//! A cross's prior variance is proportional to the product of its two features' relevances. A feature's relevance
//! starts as that of its class: all the features that are about as common as it is, which mostly come from one field.
//! It then follows its own evidence as that comes. So a field of noise is soon ignored whole, new values included.
//!
//! ```text
//! relevance = (observed + strength * prior) / (expected + strength)
//! ```
//!
//! The prior is the class's relevance for a feature, and 1 for a class.

use core::ops::AddAssign;

use bytemuck::{Pod, Zeroable};

use super::decision::RowKind;

/// The evidence that it takes to move a feature's relevance halfway from its class's.
const FEATURE_PRIOR_STRENGTH: f32 = 200.0;
/// The evidence that it takes to move a class's relevance halfway from 1: in crosses, and for actions' features alone.
const CLASS_PRIOR_STRENGTH: f32 = 250.0;
const MAIN_EFFECT_PRIOR_STRENGTH: f32 = 20.0;
/// The least relevance of a feature, as a multiple of its class's.
const MIN_RELATIVE_RELEVANCE: f32 = 0.25;
/// The highest relevance of anything.
const MAX_RELEVANCE: f32 = 160.0;
/// The least relevance of a class, and its highest in crosses.
const MIN_CLASS_RELEVANCE: f32 = 0.06;
const MAX_CLASS_RELEVANCE: f32 = 3.0;

/// The number of classes.
const CLASSES: usize = 16;
/// The class of the terms that stand for numbers' values.
pub(super) const VALUE_CLASS: u8 = 0;

/// The class of a feature that has come `count` times in `rows`. Class 1 is the most common, and each is half as common
/// as the one before.
#[inline]
pub(super) fn frequency_class(count: f32, rows: f32) -> u8 {
    let rarity = (rows + 1.0) / (count + 1.0);
    // A float's exponent is its logarithm to the base 2, rounded down.
    let halvings = (rarity.to_bits() >> 23).saturating_sub(127);
    (1 + halvings).min(CLASSES as u32 - 1) as u8
}

/// Sums whose ratio estimates the variance of some crosses' true weights, over that of average ones.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Evidence {
    /// How well the crosses' past data has foretold their later data.
    pub observed: f32,
    /// How well that of average crosses would have.
    pub expected: f32,
}

impl Evidence {
    /// The relevance of a feature that has this evidence.
    #[inline]
    pub fn relevance(self, class_relevance: f32) -> f32 {
        let relevance = self.shrunk_ratio(class_relevance, FEATURE_PRIOR_STRENGTH);
        relevance.max(MIN_RELATIVE_RELEVANCE * class_relevance).min(MAX_RELEVANCE)
    }

    #[inline]
    fn shrunk_ratio(self, prior: f32, strength: f32) -> f32 {
        (self.observed + strength * prior) / (self.expected + strength)
    }
}

impl AddAssign for Evidence {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.observed += more.observed;
        self.expected += more.expected;
    }
}

/// The evidence on each class of features in each of its three roles, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ClassEvidence {
    context_crosses: ByClass,
    action_crosses: ByClass,
    /// On the weights that the actions' features have alone.
    pub main_effects: ByClass,
}

impl ClassEvidence {
    /// The evidence on the crosses of the contexts' features, or of the actions'.
    #[inline]
    pub fn crosses(&self, kind: RowKind) -> &ByClass {
        match kind {
            RowKind::Context => &self.context_crosses,
            RowKind::Action => &self.action_crosses,
        }
    }

    /// See [`Self::crosses`].
    #[inline]
    pub fn crosses_mut(&mut self, kind: RowKind) -> &mut ByClass {
        match kind {
            RowKind::Context => &mut self.context_crosses,
            RowKind::Action => &mut self.action_crosses,
        }
    }

    /// The relevance that a class of the actions' features has alone.
    #[inline]
    pub fn main_effect_relevance(&self, class: u8) -> f32 {
        self.main_effects.relevance(class, MAIN_EFFECT_PRIOR_STRENGTH, MAX_RELEVANCE)
    }
}

/// The evidence on each class in one role.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct ByClass([Evidence; CLASSES]);

impl ByClass {
    /// The relevance that a class has in crosses.
    #[inline]
    pub fn cross_relevance(&self, class: u8) -> f32 {
        self.relevance(class, CLASS_PRIOR_STRENGTH, MAX_CLASS_RELEVANCE)
    }

    #[inline]
    pub fn add(&mut self, class: u8, evidence: Evidence) {
        self.0[usize::from(class) % CLASSES] += evidence;
    }

    #[inline]
    fn relevance(&self, class: u8, prior_strength: f32, max: f32) -> f32 {
        // The remainder only spares a bounds check.
        let evidence = self.0[usize::from(class) % CLASSES];
        evidence.shrunk_ratio(1.0, prior_strength).max(MIN_CLASS_RELEVANCE).min(max)
    }
}
