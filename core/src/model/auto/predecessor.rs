//! A model of an earlier release, which answers for this one until this one knows as much.

use alloc::{sync::Arc, vec::Vec};

use super::blend::Blend;
use crate::features::Decision;
use crate::util::container::SectionWriter;

/// With a smaller share than this, a predecessor is dropped.
const MIN_SHARE: f32 = 0.05;

/// A model that can estimate, but not learn.
pub(crate) trait FrozenModel: Send + Sync {
    /// Appends the expected reward of each action.
    fn estimate(&self, decision: &Decision, rewards: &mut Vec<f32>);

    /// The number of events that it learned.
    fn events(&self) -> f32;

    /// The standard deviation of their rewards, or 1 if that is 0.
    fn reward_scale(&self) -> f32;

    /// Appends the sections that it was read from.
    fn write_sections(&self, file: &mut SectionWriter);
}

#[derive(Clone)]
pub(super) struct Predecessor {
    pub model: Arc<dyn FrozenModel>,
    pub handover: Handover,
}

/// How the model has done beside its predecessor, in the order that a file has it.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Handover {
    blend: Blend,
    /// The events learned since the predecessor was frozen.
    pub events: f32,
}

impl Predecessor {
    /// Its share in the estimates: by how well it predicts, and no more than its share of all the events.
    pub fn share(&self) -> f32 {
        let events = self.model.events();
        self.handover.blend.share().min(events / (events + self.handover.events))
    }

    /// Counts a reward, of which the predecessor expected `lead` more than the model. `surprise` is the reward less the
    /// model's estimate, or for a correction less the reward that it replaces. Returns whether it is still of use.
    pub fn learn(&mut self, lead: f32, surprise: f32, is_correction: bool) -> bool {
        let scale = self.model.reward_scale();
        let Handover { blend, events } = &mut self.handover;
        if is_correction {
            blend.correct(lead / scale, surprise / scale);
        } else {
            blend.add(lead / scale, surprise / scale);
            *events += 1.0;
        }
        // A few bad predictions are no reason to lose what it knows.
        self.share() > MIN_SHARE || self.handover.events < self.model.events()
    }
}
