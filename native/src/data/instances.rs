//! MultiSlot records, merged by instance id.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use leveret_core::data::Dataset;
use leveret_core::format::{Format, Instance, Merger, Rejection, Schema, SlotRows};
use leveret_core::{Batch, Config, Fault, ParseStats};

use super::{ById, Chunk, Loader, Place, Preload, Record, Records, Spill, for_each_chunk, write_reject};
use crate::Error;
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

/// What a merge made of the lines. It is displayed as the report of `leveret join --multislot`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeCounts {
    /// The number of lines that were left out under `--skip_malformed`.
    pub malformed: u64,
    /// The number of all other lines, each of which is a record.
    pub records: u64,
    /// The number of instances that records were merged into.
    pub merged: u64,
    /// What was dropped for each of [`Rejection::ALL`].
    dropped: [Dropped; Rejection::ALL.len()],
}

/// How much a merge dropped for one reason.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dropped {
    /// The number of instance ids.
    pub ids: u64,
    /// The number of their records.
    pub records: u64,
}

impl MergeCounts {
    /// How much was dropped for a reason.
    pub fn dropped(&self, reason: Rejection) -> Dropped {
        self.dropped[reason as usize]
    }

    /// The number of records that were dropped for any reason.
    pub fn dropped_records(&self) -> u64 {
        self.dropped.iter().map(|dropped| dropped.records).sum()
    }
}

impl fmt::Display for MergeCounts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "records = {}", self.records)?;
        writeln!(out, "merged instances = {}", self.merged)?;
        for reason in Rejection::ALL {
            let Dropped { ids, records } = self.dropped(reason);
            if ids > 0 {
                writeln!(out, "dropped for {} = {records} records of {ids} ids", reason.name())?;
            }
        }
        if self.malformed > 0 {
            writeln!(out, "malformed lines skipped = {}", self.malformed)?;
        }
        Ok(())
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
            _ => {
                return Err(
                    Fault::Structure("merging needs a MultiSlot schema with \"instance_id\": true").into()
                );
            }
        };
        let threads = spill.affordable_threads(self.threads);
        let instances = Mutex::new(Instances {
            records: ById::new(seed, spill.without_threads(threads)),
            schema: Arc::clone(schema),
            files: self.files.clone(),
            config: self.config.clone(),
            malformed: 0,
        });
        for_each_chunk(&self.files, &self.reader(), threads, is_cancelled, || {
            let instances = &instances;
            let mut records = Records::default();
            move |Chunk { position, lines_before, text, .. }| {
                records.clear();
                let parsed = schema.read(text, self.config.skip_malformed, |instance, line| {
                    let place = Place { file: position.file as u32, line: lines_before + line };
                    records.push(Record { id: instance.id, place, bytes: instance.record });
                })?;
                let mut instances = lock(instances);
                instances.malformed += parsed.malformed;
                instances.records.add(&records)
            }
        })?;
        Ok(instances.into_inner().unwrap_or_else(PoisonError::into_inner))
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
        let mut groups = GroupMerge {
            merger: Merger::new(Arc::clone(&self.schema), size),
            id: Vec::new(),
            places: Vec::new(),
            rejection: None,
            log: MergeLog { schema: &self.schema, files: &self.files, rejects, counts },
            each,
        };
        self.records.for_each(|record| groups.add(record))?;
        groups.end_group()?;
        Ok(groups.log.counts)
    }

    /// As [`Self::merge`], but deals the instances out in turn to a dataset for each channel.
    pub fn merge_into_datasets(
        &mut self,
        size: usize,
        channels: NonZeroUsize,
        rejects: Option<&mut Output>,
    ) -> Result<(Vec<Dataset>, MergeCounts), Error> {
        let rows = SlotRows::new(Arc::clone(&self.schema), &self.config);
        let mut datasets = vec![Dataset::default(); channels.get()];
        let mut batch = Batch::default();
        let mut next = 0;
        let counts = self.merge(size, rejects, |instance, line| {
            batch.clear();
            rows.push(instance, line, &mut batch)?;
            datasets[next].push(&batch, rows.source_info(), ParseStats::default())?;
            next = (next + 1) % channels;
            Ok(())
        })?;
        Ok((datasets, counts))
    }
}

/// Takes records that are sorted by id, and passes each merged group to `each`.
struct GroupMerge<'a, F> {
    merger: Merger,
    /// The id of the current group.
    id: Vec<u8>,
    /// Where each record in `merger` was read.
    places: Vec<Place>,
    /// Why the current group is dropped. Once that is known, its further records are not held.
    rejection: Option<Rejection>,
    log: MergeLog<'a>,
    each: F,
}

impl<F: FnMut(Instance, u64) -> Result<(), Error>> GroupMerge<'_, F> {
    fn add(&mut self, record: Record) -> Result<(), Error> {
        if record.id != self.id {
            self.end_group()?;
            record.id.clone_into(&mut self.id);
        }
        self.log.counts.records += 1;
        if let Some(reason) = self.rejection {
            return self.log.drop_record(reason, record);
        }
        self.places.push(record.place);
        if let Err(reason) = self.merger.add(record.bytes) {
            self.reject(reason)?;
        }
        Ok(())
    }

    fn end_group(&mut self) -> Result<(), Error> {
        if self.rejection.is_none()
            && let Some(first) = self.places.first()
        {
            match self.merger.merge() {
                Ok(record) => {
                    self.log.counts.merged += 1;
                    let taken = (self.each)(Instance { id: &self.id, record }, first.line);
                    taken.map_err(|error| error.in_file(&self.log.files[first.file as usize]))?;
                }
                Err(reason) => self.reject(reason)?,
            }
        }
        self.merger.clear();
        self.places.clear();
        self.rejection = None;
        Ok(())
    }

    /// Drops the current group, with the records that are held of it.
    fn reject(&mut self, reason: Rejection) -> Result<(), Error> {
        self.rejection = Some(reason);
        self.log.counts.dropped[reason as usize].ids += 1;
        for (bytes, &place) in self.merger.records().zip(&self.places) {
            self.log.drop_record(reason, Record { id: &self.id, place, bytes })?;
        }
        Ok(())
    }
}

/// Counts what becomes of the records, and lists those that are dropped.
struct MergeLog<'a> {
    schema: &'a Schema,
    files: &'a [PathBuf],
    rejects: Option<&'a mut Output>,
    counts: MergeCounts,
}

impl MergeLog<'_> {
    fn drop_record(&mut self, reason: Rejection, Record { id, place, bytes }: Record) -> Result<(), Error> {
        self.counts.dropped[reason as usize].records += 1;
        let Some(rejects) = &mut self.rejects else { return Ok(()) };
        write_reject(rejects, reason.name(), &self.files[place.file as usize], place.line, |out| {
            self.schema.write(Instance { id, record: bytes }, out);
        })
    }
}
