//! Merged MultiSlot instances, dealt out to files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use leveret_core::format::{Instance, Schema, SlotRows};
use leveret_core::{Batch, Config, ParseStats};

use super::writer::{DataWriter, EventFormat};
use crate::Error;
use crate::io::Output;

/// A channel's batch is written once its features, and eight for each event, come to this many.
const BATCH_SIZE: usize = 4096;

/// Writes the instances of [`Instances::merge`](super::Instances::merge) to one file or several, in turn. Each is
/// `.lvd` or Vowpal Wabbit's text if its name ends in `.lvd` or `.vw`, and otherwise MultiSlot text.
pub struct ChannelWriter {
    channels: Vec<Channel>,
    /// The channel that gets the next instance.
    next: usize,
}

/// One of the files.
#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Channel {
    MultiSlot { output: Output, schema: Arc<Schema> },
    Events { writer: DataWriter, rows: SlotRows, batch: Batch },
}

impl ChannelWriter {
    /// Opens the files, of which there must be at least one. Events are hashed as `config` says.
    pub fn create(paths: &[PathBuf], schema: &Arc<Schema>, config: &Config) -> Result<Self, Error> {
        if paths.is_empty() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "there is no file to write to").into());
        }
        let channels = paths.iter().map(|path| Channel::create(path, schema, config));
        Ok(Self { channels: channels.collect::<Result<_, _>>()?, next: 0 })
    }

    /// Adds an instance, whose first record was on `line`, to the next file.
    pub fn add(&mut self, instance: Instance, line: u64) -> Result<(), Error> {
        self.channels[self.next].add(instance, line)?;
        self.next += 1;
        if self.next == self.channels.len() {
            self.next = 0;
        }
        Ok(())
    }

    /// Ends the files. Until an [`Output`] is committed, an older file of its name stays as it was.
    pub fn finish(self) -> Result<Vec<Output>, Error> {
        self.channels.into_iter().map(Channel::finish).collect()
    }
}

impl Channel {
    fn create(path: &Path, schema: &Arc<Schema>, config: &Config) -> Result<Self, Error> {
        let Some(format) = EventFormat::by_extension(path) else {
            return Ok(Self::MultiSlot { output: Output::create_text(path)?, schema: Arc::clone(schema) });
        };
        let mut rows = SlotRows::new(Arc::clone(schema), config);
        if format == EventFormat::Text {
            rows = rows.keeping_names();
        }
        let writer = DataWriter::create(path, rows.source_info(), config)?;
        Ok(Self::Events { writer, rows, batch: Batch::default() })
    }

    fn add(&mut self, instance: Instance, line: u64) -> Result<(), Error> {
        match self {
            Self::MultiSlot { output, schema } => output.write_with(|out| schema.write(instance, out)),
            Self::Events { writer, rows, batch } => {
                rows.push(instance, line, batch)?;
                if batch.indices().len() + 8 * batch.len() >= BATCH_SIZE {
                    writer.add(batch, &ParseStats::default())?;
                    batch.clear();
                }
                Ok(())
            }
        }
    }

    fn finish(self) -> Result<Output, Error> {
        match self {
            Self::MultiSlot { mut output, .. } => {
                output.flush()?;
                Ok(output)
            }
            Self::Events { mut writer, batch, .. } => {
                writer.add(&batch, &ParseStats::default())?;
                writer.finish()
            }
        }
    }
}
