//! Which features have a bearing on rewards.
//!
//! A cross's prior variance is the product of its two features' relevances. A feature's relevance starts as that of
//! all the features that are about as common as it is, which mostly come from one field, and follows its own
//! evidence as that comes. So a field of noise is soon ignored whole, new values included.

/// How much evidence it takes to move a feature halfway from its class, and a class halfway from 1.
const SCEPTICISM: f32 = 200.0;
const CLASS_SCEPTICISM: f32 = 250.0;
const ALONE_SCEPTICISM: f32 = 20.0;
/// The least relevance of a feature, as a multiple of its class's, and the most of anything.
const LEAST: f32 = 0.25;
const MOST: f32 = 160.0;
/// The bounds of a class's relevance to crosses.
const CLASS_LEAST: f32 = 0.06;
const CLASS_MOST: f32 = 3.0;
/// Each class is half as common as the one before.
const CLASSES: usize = 16;

/// How well some crosses have foretold later rewards, and how well average ones would have.
pub(super) type Evidence = [f32; 2];

/// What a class's evidence is about.
#[derive(Debug, Clone, Copy)]
pub(super) enum Role {
    /// The crosses of the context's features.
    Context,
    /// The crosses of the actions' features.
    Action,
    /// The actions' features alone.
    Alone,
}

/// The evidence on each class of features.
#[derive(Debug, Clone, Default)]
pub(super) struct Classes {
    pub evidence: [[Evidence; CLASSES]; 3],
}

/// The class of a feature that has come `count` times in `events`. The values of numbers have class 0.
#[inline]
pub(super) fn class_of(count: f32, events: f32) -> u8 {
    let halvings = (((events + 1.0) / (count + 1.0)).to_bits() >> 23).saturating_sub(127);
    (1 + halvings).min(CLASSES as u32 - 1) as u8
}

impl Classes {
    #[inline]
    pub fn relevance(&self, role: Role, class: u8) -> f32 {
        let [shown, expected] = self.evidence[role as usize][usize::from(class) % CLASSES];
        let (scepticism, most) = match role {
            Role::Alone => (ALONE_SCEPTICISM, MOST),
            _ => (CLASS_SCEPTICISM, CLASS_MOST),
        };
        ((shown + scepticism) / (expected + scepticism)).max(CLASS_LEAST).min(most)
    }

    #[inline]
    pub fn credit(&mut self, role: Role, class: u8, evidence: Evidence) {
        add(&mut self.evidence[role as usize][usize::from(class) % CLASSES], evidence);
    }
}

/// The relevance of a feature whose class has the relevance `usual`.
#[inline]
pub(super) fn relevance([shown, expected]: Evidence, usual: f32) -> f32 {
    ((shown + SCEPTICISM * usual) / (expected + SCEPTICISM)).max(LEAST * usual).min(MOST)
}

#[inline]
pub(super) fn add(sum: &mut Evidence, more: Evidence) {
    *sum = [sum[0] + more[0], sum[1] + more[1]];
}
