//! A learner's model as a file.

use std::path::{Path, PathBuf};

use leveret_core::{Audit, Config, Error, ModelFormat};

use super::Learner;
use crate::io::{Output, format_for, load_model};
use crate::parallel::Threads;
use crate::util::sync::lock;

impl Learner {
    /// [`Self::load`] from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &Config::default())
    }

    /// As [`Self::open`], with the options in `given` laid over the model's own.
    pub fn open_with(path: impl AsRef<Path>, given: &Config) -> Result<Self, Error> {
        load_model(path.as_ref(), given).map(Self::from)
    }

    /// Averages the models in these files, which may be of either format, with the options in `given` laid over their
    /// own. `base` is a model that they all started from, whose events then count once.
    pub fn merge_files(paths: &[PathBuf], base: Option<&Path>, given: &Config) -> Result<Self, Error> {
        let base = base.map(|path| load_model(path, given)).transpose()?;
        let models = leveret_core::average::Models {
            count: paths.len(),
            load: &|index| load_model(&paths[index], given),
            locate: &|index, error| Error::content(&paths[index], error),
        };
        leveret_core::average::merge(&mut Threads::default(), &models, base.as_ref()).map(Self::from)
    }

    /// Replaces a file with the model, atomically: as `.lvr` if the name ends so, or else in Vowpal Wabbit's format.
    pub fn save_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut output = Output::create(path.as_ref())?;
        self.write_model(format_for(path.as_ref()), &mut output)?;
        output.commit()
    }

    /// Adds the model to a file that the caller commits.
    #[doc(hidden)]
    pub fn write_model(&self, format: ModelFormat, output: &mut Output) -> Result<(), Error> {
        let state = *lock(&self.state);
        Ok(output.write_from(|sink| self.engine.save_as(format, &state, sink))??)
    }

    /// Adds the model as text, with the weights' `names` if there are any, to a file that the caller commits.
    #[doc(hidden)]
    pub fn write_readable_model(&self, names: Option<&Audit>, output: &mut Output) -> Result<(), Error> {
        Ok(output.write_from(|sink| self.engine.save_readable(names, sink))??)
    }
}
