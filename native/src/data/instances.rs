//! MultiSlot records, merged by instance id.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use leveret_core::data::Dataset;
use leveret_core::format::{Format, Instance, Merger, Rejection, Schema, SlotRows};
use leveret_core::{Batch, Config, Fault, ParseStats};

use super::readers::{Chunk, read_all};
use super::{Loader, Preload};
use crate::Error;
use crate::data::by_id::{ById, Place, Record, Records, Spill};
use crate::io::Output;
use crate::util::sync::lock;

/// The lines of MultiSlot files, ready to be merged. They are in memory, or past its limit on disk.
///
/// ```
/// use leveret::data::{Format, Loader, Schema, Spill};
///
/// let schema: Schema = serde_json::from_str(
///     r#"{"instance_id": true, "slots": [
///         {"name": "user", "type": "uint64"}, {"name": "click", "type": "float", "role": "label"}]}"#,
/// )?;
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("shown"), "1 e1 2 11 12 1 0\n1 e2 1 13 1 0\n")?;
/// std::fs::write(folder.path().join("clicked"), "1 e1 1 0 1 1\n")?;
///
/// let loader = Loader::new([folder.path().join("*")], Format::MultiSlot(schema.into()))?;
/// let mut instances = loader.preload_instances(7, Spill::default()).wait()?;
/// let (channels, counts) = instances.merge_into_datasets(2, 1.try_into()?, None)?;
///
/// assert_eq!((counts.merged, counts.dropped_records()), (1, 1));
/// assert_eq!(channels[0].batch().ids().collect::<Vec<_>>(), [11, 12]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Instances {
    records: ById,
    schema: Arc<Schema>,
    files: Vec<PathBuf>,
    config: Config,
    malformed: u64,
}

/// What became of the lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeCounts {
    /// Lines left out under `--skip_malformed`.
    pub malformed: u64,
    /// The other lines.
    pub records: u64,
    /// The instances that came of them.
    pub merged: u64,
    dropped: [(u64, u64); Rejection::ALL.len()],
}

impl MergeCounts {
    /// The groups that were dropped for a reason, and their records.
    pub fn dropped(&self, reason: Rejection) -> (u64, u64) {
        self.dropped[reason as usize]
    }

    /// The records that were dropped for any reason.
    pub fn dropped_records(&self) -> u64 {
        self.dropped.iter().map(|(_, records)| records).sum()
    }
}

impl Loader {
    /// Reads MultiSlot files for merging. `seed` picks the order in which the merged instances come.
    pub fn load_instances(&self, seed: u64, spill: Spill) -> Result<Instances, Error> {
        self.load_instances_unless(seed, spill, &AtomicBool::new(false))
    }

    /// Starts [`Self::load_instances`] in the background.
    pub fn preload_instances(self, seed: u64, spill: Spill) -> Preload<Instances> {
        Preload::start(move |is_cancelled| self.load_instances_unless(seed, spill, is_cancelled))
    }

    fn load_instances_unless(
        &self,
        seed: u64,
        spill: Spill,
        is_cancelled: &AtomicBool,
    ) -> Result<Instances, Error> {
        let schema = match &self.format {
            Format::MultiSlot(schema) if schema.has_id() => schema,
            _ => Err(Fault::Structure("merging needs a MultiSlot schema with \"instance_id\": true").at(1))?,
        };
        let (threads, spill) = spill.share_with(self.threads);
        let all = Mutex::new((ById::new(seed, spill), 0));
        read_all(&self.files, &self.reader(), threads, is_cancelled, || {
            let (all, mut records) = (&all, Records::default());
            move |Chunk { position: (file, _), lines_before, text, .. }| {
                records.clear();
                let parsed =
                    schema.read(text, self.config.skip_malformed, |Instance { id, record }, line| {
                        let place = Place { file: file as u32, line: lines_before + line };
                        records.push(Record { id, place, bytes: record });
                    })?;
                let mut all = lock(all);
                all.1 += parsed.malformed;
                all.0.add(&records)
            }
        })?;
        let (records, malformed) = all.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (schema, files, config) = (Arc::clone(schema), self.files.clone(), self.config.clone());
        Ok(Instances { records, schema, files, config, malformed })
    }
}

impl Instances {
    /// Merges the records of each id, of which there must be exactly `size`, or with 0 any number. Calls `each`
    /// with every merged instance and the line of its first record, in an order that depends only on the seed.
    ///
    /// Each dropped record gets a line in `rejects`: the reason, file, line and record, between tabs.
    pub fn merge(
        &mut self,
        size: usize,
        rejects: Option<&mut Output>,
        each: impl FnMut(Instance, u64) -> Result<(), Error>,
    ) -> Result<MergeCounts, Error> {
        let counts = MergeCounts { malformed: self.malformed, ..MergeCounts::default() };
        let mut merging = Merging {
            merger: Merger::new(Arc::clone(&self.schema), size),
            id: Vec::new(),
            places: Vec::new(),
            rejection: None,
            dropped: Dropped { schema: &self.schema, files: &self.files, rejects, counts },
            each,
        };
        self.records.for_each(|record| merging.add(record))?;
        merging.end_group()?;
        Ok(merging.dropped.counts)
    }

    /// [`Self::merge`], dealing the instances out in turn to a dataset for each channel.
    pub fn merge_into_datasets(
        &mut self,
        size: usize,
        channels: std::num::NonZeroUsize,
        rejects: Option<&mut Output>,
    ) -> Result<(Vec<Dataset>, MergeCounts), Error> {
        let rows = SlotRows::new(Arc::clone(&self.schema), &self.config);
        let (mut datasets, mut batch, mut next) =
            (vec![Dataset::default(); channels.get()], Batch::default(), 0);
        let counts = self.merge(size, rejects, |instance, line| {
            batch.clear();
            rows.push(instance, line, &mut batch)?;
            datasets[next].push(&batch, rows.reading(), ParseStats::default())?;
            next = (next + 1) % channels;
            Ok(())
        })?;
        Ok((datasets, counts))
    }
}

struct Merging<'a, F> {
    merger: Merger,
    /// Of the group at hand.
    id: Vec<u8>,
    places: Vec<Place>,
    /// Once it is known, the group's records are no longer held.
    rejection: Option<Rejection>,
    dropped: Dropped<'a>,
    each: F,
}

impl<F: FnMut(Instance, u64) -> Result<(), Error>> Merging<'_, F> {
    fn add(&mut self, record: Record) -> Result<(), Error> {
        if record.id != self.id {
            self.end_group()?;
            record.id.clone_into(&mut self.id);
        }
        self.dropped.counts.records += 1;
        if let Some(reason) = self.rejection {
            return self.dropped.add(reason, record);
        }
        self.places.push(record.place);
        self.merger.add(record.bytes).or_else(|reason| self.reject(reason))
    }

    fn end_group(&mut self) -> Result<(), Error> {
        if let (Some(first), None) = (self.places.first(), self.rejection) {
            match self.merger.merge() {
                Ok(record) => {
                    self.dropped.counts.merged += 1;
                    let taken = (self.each)(Instance { id: &self.id, record }, first.line);
                    taken.map_err(|error| error.in_file(&self.dropped.files[first.file as usize]))?;
                }
                Err(reason) => self.reject(reason)?,
            }
        }
        self.merger.clear();
        self.places.clear();
        self.rejection = None;
        Ok(())
    }

    fn reject(&mut self, reason: Rejection) -> Result<(), Error> {
        self.rejection = Some(reason);
        self.dropped.counts.dropped[reason as usize].0 += 1;
        let mut held = self.merger.records().zip(&self.places);
        held.try_for_each(|(bytes, &place)| self.dropped.add(reason, Record { id: &self.id, place, bytes }))
    }
}

struct Dropped<'a> {
    schema: &'a Schema,
    files: &'a [PathBuf],
    rejects: Option<&'a mut Output>,
    counts: MergeCounts,
}

impl Dropped<'_> {
    fn add(&mut self, reason: Rejection, Record { id, place, bytes }: Record) -> Result<(), Error> {
        self.counts.dropped[reason as usize].1 += 1;
        let Some(rejects) = &mut self.rejects else { return Ok(()) };
        let file: &Path = &self.files[place.file as usize];
        rejects.write_with(|out| {
            // A `Vec` takes any write.
            let _ = write!(out, "{}\t{}\t{}\t", reason.name(), file.display(), place.line);
            self.schema.write(Instance { id, record: bytes }, out);
        })
    }
}
