//! What the host keeps of a table whose features stay on a device.

use alloc::vec::Vec;

use super::intake::count_terms;
use super::{Crossing, Extent, Layout, Target};
use crate::config::Use;
use crate::data::{Label, Shape, SourceInfo};
use crate::features::{Crosses, FeatureConfig};
use crate::format::LabelAdapter;
use crate::learner::Learner;
use crate::util::error::Error;

/// Makes targets and extents of rows of which only the labels and the sizes of the namespaces are known.
#[derive(Debug)]
pub struct Outline {
    /// How the rows' spans are to be laid out.
    pub layout: Layout,
    /// One for each row that has a label.
    pub targets: Vec<Target>,
    /// Likewise, for each minibatch.
    pub extents: Vec<Extent>,
    size: usize,
    namespaces: Vec<u8>,
    recipe: FeatureConfig,
    crosses: Crosses,
    fit: LabelAdapter,
    sizes: [u32; 256],
}

impl Outline {
    /// For minibatches of `size` rows that have these namespaces.
    pub fn new(learner: &Learner, namespaces: &[u8], size: usize) -> Result<Self, Error> {
        let (config, crossing) = (learner.config(), Crossing::of(learner));
        config.check_minibatch(size)?;
        config.check_use(Use::DeviceColumns)?;
        let present = namespaces.iter().copied().collect();
        let reading = SourceInfo { shape: Shape::Examples, is_table: true, hashing: None, chain_hash: None };
        Ok(Self {
            layout: crossing.layout_for(present)?,
            targets: Vec::new(),
            extents: Vec::new(),
            size,
            namespaces: namespaces.into(),
            crosses: crossing.crosses_for(present)?,
            recipe: crossing.recipe,
            fit: LabelAdapter::new(reading, config).map_err(|fault| fault.at(1))?,
            sizes: [0; 256],
        })
    }

    /// Adds a row. `sizes` has the features of each namespace that are not 0. A label of 0 may stand for -1.
    pub fn add(
        &mut self,
        [label, weight]: [f32; 2],
        sizes: impl Iterator<Item = u32>,
        line: u64,
    ) -> Result<(), Error> {
        let fitted =
            self.fit.label(Label::Value { target: label, initial: 0.0 }).map_err(|fault| fault.at(line))?;
        let label = if let Label::Value { target, .. } = fitted { target } else { label };
        let spans: Vec<(u8, u32)> = self.namespaces.iter().copied().zip(sizes).collect();
        let terms = count_terms(spans.iter().copied(), (&self.recipe, &self.crosses), &mut self.sizes);
        let (target, at) =
            (Target { label, base: 0.0, importance: weight, is_held_out: 0 }, self.targets.len());
        if at.is_multiple_of(self.size) {
            self.extents.push(Extent { rows: at..at, has_values: true, ..Extent::default() });
        }
        if let Some(extent) = self.extents.last_mut() {
            extent.rows.end += 1;
            extent.add(&target, terms, weight);
        }
        self.targets.push(target);
        Ok(())
    }
}
