//! Events to a file.

use std::io;
use std::path::Path;

use leveret_core::data::{Dataset, SourceInfo};
use leveret_core::format::{DatasetWriter, Origin, TextWriter};
use leveret_core::{Batch, Config, ParseStats};

use crate::Error;
use crate::io::Output;

/// Writes `.lvd`, or Vowpal Wabbit's text. Until its [`Output`] is committed, an older file stays as it was.
pub struct DataWriter {
    output: Output,
    encoder: Encoder,
}

enum Encoder {
    Stored(DatasetWriter),
    Text(TextWriter),
}

impl DataWriter {
    /// The name must end in `.lvd` or `.vw`, unless it is a stream's, which gets text.
    pub fn create(path: &Path, reading: SourceInfo, config: &Config) -> Result<Self, Error> {
        let encoder = if has_extension(path, "lvd") {
            Encoder::Stored(DatasetWriter::new(Origin::default(), reading))
        } else if Self::writes_text(path) {
            Encoder::Text(TextWriter::new(reading, config))
        } else {
            return Err(Error::io(path)(io::Error::other("the name must end in .lvd or .vw")));
        };
        Ok(Self { output: Output::create(path)?, encoder })
    }

    /// Whether the name ends in `.lvd` or `.vw`.
    pub fn knows(path: &Path) -> bool {
        has_extension(path, "lvd") || has_extension(path, "vw")
    }

    /// Whether a file of this name gets text, which is easier to read if the features' names were kept.
    pub fn writes_text(path: &Path) -> bool {
        has_extension(path, "vw") || Output::is_stream(path) && !has_extension(path, "lvd")
    }

    /// Adds events, with what their text held besides.
    pub fn add(&mut self, batch: &Batch, parsed: &ParseStats) -> Result<(), Error> {
        match &mut self.encoder {
            Encoder::Stored(writer) => self.output.write(writer.add(batch, parsed)),
            Encoder::Text(writer) => {
                let mut written = Ok(());
                self.output.write_with(|out| written = writer.write(batch, out))?;
                Ok(written?)
            }
        }
    }

    /// Ends the file, which is then ready to be committed.
    pub fn finish(mut self) -> Result<Output, Error> {
        if let Encoder::Stored(writer) = &mut self.encoder {
            self.output.write(writer.finish())?;
        }
        self.output.flush().map(|()| self.output)
    }
}

/// Replaces a file with a dataset as `.lvd`, atomically.
pub fn save_dataset(dataset: &Dataset, path: impl AsRef<Path>) -> Result<(), Error> {
    let mut output = Output::create(path.as_ref())?;
    output.write_from(|sink| dataset.save_to(sink))?;
    output.commit()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
