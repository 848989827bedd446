//! Writing events to a file, as `.lvd` or as Vowpal Wabbit's text.

use std::io;
use std::path::Path;

use leveret_core::data::{Dataset, SourceInfo};
use leveret_core::format::{DatasetWriter, Origin, TextWriter};
use leveret_core::{Batch, Config, ParseStats};

use crate::Error;
use crate::io::Output;

/// Replaces a file with a dataset as `.lvd`, atomically.
pub fn save_dataset(dataset: &Dataset, path: impl AsRef<Path>) -> Result<(), Error> {
    let mut output = Output::create(path.as_ref())?;
    output.write_from(|sink| dataset.save_to(sink))?;
    output.commit()
}

/// A format that events can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventFormat {
    /// The binary form, `.lvd`.
    Stored,
    /// Vowpal Wabbit's text, which is easier to read if the features' names were kept.
    Text,
}

impl EventFormat {
    /// The format of a file whose name ends in `.lvd` or `.vw`.
    pub fn by_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "lvd" => Some(Self::Stored),
            "vw" => Some(Self::Text),
            _ => None,
        }
    }

    /// The format that a name asks for. A stream gets text unless its extension says otherwise.
    pub(super) fn of(path: &Path) -> Option<Self> {
        Self::by_extension(path).or_else(|| Output::is_stream(path).then_some(Self::Text))
    }
}

/// Writes batches to one file. Until its [`Output`] is committed, an older file stays as it was.
pub(super) struct DataWriter {
    output: Output,
    encoder: Encoder,
}

enum Encoder {
    Stored(DatasetWriter),
    Text(TextWriter),
}

impl DataWriter {
    /// Opens a file in the format that its name asks for.
    pub fn create(path: &Path, source: SourceInfo, config: &Config) -> Result<Self, Error> {
        let encoder = match EventFormat::of(path) {
            Some(EventFormat::Stored) => Encoder::Stored(DatasetWriter::new(Origin::default(), source)),
            Some(EventFormat::Text) => Encoder::Text(TextWriter::new(source, config)),
            None => return Err(Error::io(path)(io::Error::other("the name must end in .lvd or .vw"))),
        };
        Ok(Self { output: Output::create(path)?, encoder })
    }

    /// Adds events, with what their text held besides.
    pub fn add(&mut self, batch: &Batch, parsed: &ParseStats) -> Result<(), Error> {
        match &mut self.encoder {
            Encoder::Stored(writer) => self.output.write(writer.add(batch, parsed)),
            Encoder::Text(writer) => {
                let mut written = Ok(());
                self.output.write_with(|out| written = writer.write(batch, out))?;
                written
            }
        }
    }

    /// Ends the file, which is then ready to be committed.
    pub fn finish(mut self) -> Result<Output, Error> {
        if let Encoder::Stored(writer) = &mut self.encoder {
            self.output.write(writer.finish())?;
        }
        self.output.flush()?;
        Ok(self.output)
    }
}
