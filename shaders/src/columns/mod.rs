//! Columns that are already on a device, as sparse rows there.

mod column;
mod reader;

use std::ops::Range;

use leveret_core::format::{NumericColumns, Roles};
use leveret_core::{Config, Error, Fault};
use wgpu::Buffer;

pub use column::DeviceColumn;

use crate::Gpu;
use reader::DeviceColumnReader;

/// The bits of a cell that has no value, which are a NaN's.
const ABSENT: u32 = u32::MAX;

/// The rows that [`Dataset::from_columns`](leveret_core::data::Dataset::from_columns) would make, on a device.
///
/// The features never leave it. The host is sent each row's label, weight and sizes, to check them and plan steps.
#[derive(Debug)]
pub struct DeviceBatch {
    gpu: Gpu,
    pub(crate) namespaces: Vec<u8>,
    pub(crate) blocks: Vec<RowBlock>,
}

/// A [`DeviceBatch`] on the host, in compressed sparse row form.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct SparseRows {
    /// Where each row's features start, and where the last row's end.
    pub offsets: Vec<usize>,
    /// The hash of each feature.
    pub indices: Vec<u32>,
    /// The value of each feature.
    pub values: Vec<f32>,
    /// Each row's label, if it has one.
    pub labels: Vec<Option<f32>>,
    /// Each row's weight.
    pub weights: Vec<f32>,
}

/// Rows whose features fit in one binding.
#[derive(Debug)]
pub(crate) struct RowBlock {
    pub rows: Range<usize>,
    pub indices: Buffer,
    pub values: Buffer,
    /// The number of features in all the rows.
    features: usize,
    pub summaries: Summaries,
}

/// What the host knows of some rows: the buffer `summaries` of `columns.wgsl`.
#[derive(Debug)]
pub(crate) struct Summaries {
    words: Vec<u32>,
    namespaces: usize,
}

/// What the host knows of one row.
pub(crate) struct RowSummary<'a> {
    pub label: Option<f32>,
    pub weight: f32,
    /// The first feature whose value is too large.
    too_large: Option<usize>,
    /// For each namespace, the count of its features and of those that are not 0.
    counts: &'a [[u32; 2]],
}

impl DeviceBatch {
    /// Reads numeric columns, of which `roles` may name a label and a weight. A cell is left out if it is masked,
    /// NaN or equal to `missing`. An error's line is the row, from 1; no row is skipped.
    pub async fn from_columns(
        gpu: &Gpu,
        columns: &[DeviceColumn<'_>],
        roles: &Roles,
        missing: Option<f32>,
        config: &Config,
    ) -> Result<Self, Error> {
        let rows = columns.first().ok_or(Fault::Empty("there is no column"))?.rows;
        if columns.iter().any(|column| column.rows != rows) {
            return Err(Fault::Structure("the columns differ in length").into());
        }
        let names: Vec<_> = columns.iter().map(|column| column.name).collect();
        let plan = NumericColumns::new(&names, roles, config)?;
        let reader = DeviceColumnReader::new(gpu, columns, &plan, missing).await?;
        let mut blocks = Vec::new();
        for rows in crate::split(0..rows, reader.rows_per_block) {
            blocks.push(reader.read(rows).await?);
        }
        Ok(Self { gpu: gpu.clone(), namespaces: plan.namespaces.clone(), blocks })
    }

    /// Returns the number of rows.
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.rows.end)
    }

    /// Returns whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Brings the rows to the host.
    pub async fn read(&self) -> Result<SparseRows, Error> {
        let mut rows = SparseRows { offsets: vec![0], ..SparseRows::default() };
        for block in &self.blocks {
            let mut end = rows.indices.len();
            for summary in block.summaries.iter() {
                end += summary.features() as usize;
                rows.offsets.push(end);
                rows.labels.push(summary.label);
                rows.weights.push(summary.weight);
            }
            // A download cannot be empty.
            let fetch = |buffer| self.gpu.commands().download(buffer, 0..4 * block.features.max(1) as u64);
            rows.indices.extend(&fetch(&block.indices)?.read::<u32>().await?[..block.features]);
            rows.values.extend(&fetch(&block.values)?.read::<f32>().await?[..block.features]);
        }
        Ok(rows)
    }

    pub(crate) fn is_on(&self, gpu: &Gpu) -> bool {
        self.gpu.device() == gpu.device()
    }
}

impl Summaries {
    /// Returns the number of words that a row with this many namespaces takes.
    fn row_words(namespaces: usize) -> usize {
        3 + 2 * namespaces
    }

    pub fn iter(&self) -> impl Iterator<Item = RowSummary<'_>> {
        let cell = |bits: u32| (bits != ABSENT).then(|| f32::from_bits(bits));
        self.words.chunks(Self::row_words(self.namespaces)).map(move |row| RowSummary {
            label: cell(row[0]),
            weight: cell(row[1]).unwrap_or(1.0),
            too_large: (row[2] as usize).checked_sub(1),
            counts: row[3..].as_chunks().0,
        })
    }
}

impl RowSummary<'_> {
    pub fn features(&self) -> u32 {
        self.features_per_namespace().sum()
    }

    pub fn features_per_namespace(&self) -> impl Iterator<Item = u32> + Clone {
        self.counts.iter().map(|[all, _]| *all)
    }

    pub fn nonzeros_per_namespace(&self) -> impl Iterator<Item = u32> + Clone {
        self.counts.iter().map(|[_, nonzero]| *nonzero)
    }
}
