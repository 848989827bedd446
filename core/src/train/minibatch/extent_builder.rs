//! What the host keeps of a table whose features stay on a device.

use alloc::vec::Vec;

use super::example_builder::TermCounter;
use super::examples::{Extent, Target};
use super::layout::{Crossing, Layout};
use crate::config::Use;
use crate::data::{Label, Shape, SourceInfo};
use crate::features::Crosses;
use crate::format::LabelAdapter;
use crate::learner::Learner;
use crate::util::error::Error;

/// Makes the targets and extents of rows of which only the labels and the sizes of the namespaces are known.
#[derive(Debug)]
pub struct ExtentBuilder {
    /// How the rows' spans are to be laid out.
    pub layout: Layout,
    /// The target of each row that has been added.
    pub targets: Vec<Target>,
    /// The extent of each minibatch of those rows.
    pub extents: Vec<Extent>,
    /// The number of rows in a minibatch.
    size: usize,
    namespaces: Vec<u8>,
    crosses: Crosses,
    counter: TermCounter,
    labels: LabelAdapter,
}

impl ExtentBuilder {
    /// Makes a builder for minibatches of `size` rows that have these namespaces.
    pub fn new(learner: &Learner, namespaces: &[u8], size: usize) -> Result<Self, Error> {
        let config = learner.config();
        config.check_minibatch(size)?;
        config.check_use(Use::DeviceColumns)?;
        let crossing = Crossing::of(learner);
        let present = namespaces.iter().copied().collect();
        let source = SourceInfo::of_table(Shape::Examples, None);
        Ok(Self {
            layout: crossing.layout_for(present)?,
            targets: Vec::new(),
            extents: Vec::new(),
            size,
            namespaces: namespaces.into(),
            crosses: crossing.crosses_for(present)?,
            counter: TermCounter::new(crossing.features),
            labels: LabelAdapter::new(source, config)?,
        })
    }

    /// Adds a row. `sizes` has the number of features that are not 0 in each namespace. A label of 0 may stand for -1.
    pub fn add_row(
        &mut self,
        mut label: f32,
        weight: f32,
        sizes: impl Iterator<Item = u32>,
        line: u64,
    ) -> Result<(), Error> {
        let adapted = self.labels.label(Label::Value { target: label, initial: 0.0 });
        if let Label::Value { target, .. } = adapted.map_err(|fault| fault.at(line))? {
            label = target;
        }
        let namespaces: Vec<(u8, u32)> = self.namespaces.iter().copied().zip(sizes).collect();
        let terms = self.counter.count(namespaces.iter().copied(), &self.crosses);
        let target = Target { label, base: 0.0, importance: weight, is_held_out: 0 };
        let row = self.targets.len();
        if row.is_multiple_of(self.size) {
            self.extents.push(Extent { rows: row..row, has_values: true, ..Extent::default() });
        }
        if let Some(extent) = self.extents.last_mut() {
            extent.rows.end += 1;
            extent.add(&target, terms, weight);
        }
        self.targets.push(target);
        Ok(())
    }
}
