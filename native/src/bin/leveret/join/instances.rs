//! `leveret join --multislot`: the lines of each instance, merged and dealt to channels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use leveret::Config;
use leveret::data::{self, DataWriter, Format, Instance, Loader, MergeCounts, Rejection, Schema, SlotRows};
use leveret::engine::{Batch, ParseStats};
use leveret::files::{self, Output};

use super::Join;

pub fn merge_instances(arguments: &Join, schema_path: &PathBuf, config: &Config) -> Result<()> {
    let schema = Arc::new(data::load_schema(schema_path)?);
    if !schema.has_id() {
        bail!("{}: merging needs \"instance_id\": true", schema_path.display());
    }
    let mut loader =
        Loader::new(&arguments.files, Format::MultiSlot(Arc::clone(&schema)))?.with_config(config.clone());
    if let Some(threads) = arguments.threads {
        loader = loader.with_threads(threads);
    }
    let mut rejects = arguments.open_rejects(loader.files().iter().chain([schema_path]))?;
    let paths = arguments.channel_paths()?;
    let mut channels: Vec<_> =
        paths.iter().map(|path| Channel::create(path, &schema, config)).collect::<Result<_, _>>()?;
    let seed = arguments.seed.or(config.random_seed).unwrap_or(0);
    let mut next = (0..channels.len()).cycle();
    let counts = loader.load_instances(seed, arguments.spill()?)?.merge(
        arguments.merge_size,
        rejects.as_mut(),
        |instance, line| channels[next.next().unwrap_or(0)].add(instance, line),
    )?;
    if counts.records == 0 {
        bail!("no line was found in {}", arguments.files[0].display());
    }
    let finished = channels.into_iter().map(Channel::finish).collect::<Result<_, _>>()?;
    arguments.commit(finished, rejects, counts.dropped_records(), report(&counts))
}

/// One output.
#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Channel {
    Lines(Output, Arc<Schema>),
    Events(DataWriter, SlotRows, Batch),
}

impl Channel {
    fn create(path: &Path, schema: &Arc<Schema>, config: &Config) -> Result<Self, files::Error> {
        if !DataWriter::knows(path) {
            return Ok(Self::Lines(Output::create(path)?, Arc::clone(schema)));
        }
        let rows = SlotRows::new(Arc::clone(schema), config);
        let rows = if DataWriter::writes_text(path) { rows.keeping_names() } else { rows };
        Ok(Self::Events(DataWriter::create(path, rows.reading(), config)?, rows, Batch::default()))
    }

    fn add(&mut self, instance: Instance, line: u64) -> Result<(), files::Error> {
        match self {
            Self::Lines(output, schema) => output.write_with(|out| schema.write(instance, out)),
            Self::Events(writer, rows, batch) => {
                rows.push(instance, line, batch)?;
                if batch.indices().len() + 8 * batch.len() >= 4096 {
                    writer.add(batch, &ParseStats::default())?;
                    batch.clear();
                }
                Ok(())
            }
        }
    }

    fn finish(self) -> Result<Output, files::Error> {
        match self {
            Self::Lines(mut output, _) => output.flush().map(|()| output),
            Self::Events(mut writer, _, batch) => {
                writer.add(&batch, &ParseStats::default()).and_then(|()| writer.finish())
            }
        }
    }
}

fn report(counts: &MergeCounts) -> String {
    let mut text = format!("records = {}\nmerged instances = {}\n", counts.records, counts.merged);
    for reason in Rejection::ALL {
        if let (groups @ 1.., records) = counts.dropped(reason) {
            text += &format!("dropped for {} = {records} records of {groups} ids\n", reason.name());
        }
    }
    if counts.malformed > 0 {
        text += &format!("malformed lines skipped = {}\n", counts.malformed);
    }
    text
}
