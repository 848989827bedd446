//! The file of `-p`.

use std::path::Path;

use leveret::engine::PredictionForm;
use leveret::files::Output;
#[cfg(feature = "parquet")]
use leveret::files::ParquetPredictions;
use leveret::{Error, Learner};

pub enum PredictionFile {
    Text(Output),
    #[cfg(feature = "parquet")]
    Parquet(Box<ParquetPredictions>),
}

impl PredictionFile {
    pub fn create(path: &Path, form: PredictionForm, learner: &Learner) -> Result<Self, Error> {
        if let PredictionForm::Rows { .. } = form {
            #[cfg(feature = "parquet")]
            return Ok(Self::Parquet(
                ParquetPredictions::create(path, learner.engine().prediction_columns())?.into(),
            ));
            #[cfg(not(feature = "parquet"))]
            return Err(leveret::Fault::Structure(
                "this build writes no Parquet; build Leveret with `--features parquet`",
            )
            .into());
        }
        let mut output = Output::create_text(path)?;
        let header = learner.engine().prediction_table_header().filter(|_| form == PredictionForm::Csv);
        output.write(header.unwrap_or_default().as_bytes())?;
        Ok(Self::Text(output))
    }

    /// Adds predictions that are in the file's form.
    #[inline]
    pub fn write(&mut self, predictions: &[u8]) -> Result<(), Error> {
        match self {
            Self::Text(output) => output.write(predictions),
            #[cfg(feature = "parquet")]
            Self::Parquet(file) => file.add(predictions),
        }
    }

    /// The file, if its reader can use it before it is whole.
    pub fn as_text(&mut self) -> Option<&mut Output> {
        match self {
            Self::Text(output) => Some(output),
            #[cfg(feature = "parquet")]
            Self::Parquet(_) => None,
        }
    }

    /// The whole file, for the caller to commit.
    pub fn finish(self) -> Result<Output, Error> {
        match self {
            Self::Text(output) => Ok(output),
            #[cfg(feature = "parquet")]
            Self::Parquet(file) => file.finish(),
        }
    }
}
