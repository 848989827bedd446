//! Models as files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use leveret_core::{Config, Learner, ModelFormat, PredictState};

use super::{Error, Output};
use crate::parallel::Threads;

/// Loads a model of either format, with the options in `given` laid over its own.
pub fn load_model(path: &Path, given: &Config) -> Result<Learner, Error> {
    let file = fs::File::open(path).map_err(Error::io(path))?;
    let bytes = read_if(file, |start| ModelFormat::of(start).is_some()).map_err(Error::io(path))?;
    Learner::load_any(&bytes, given, crate::best_level()).map_err(|error| Error::from(error).in_file(path))
}

/// Replaces a file with a model, atomically, in the format that its name asks for.
pub fn save_model(path: &Path, learner: &Learner, state: &PredictState) -> Result<(), Error> {
    let mut output = Output::create(path)?;
    output.write_model(learner, format_for(path), state)?;
    output.commit()
}

/// Averages models of either format. `base` is one that they all started from, whose events then count once.
pub fn merge_models(paths: &[PathBuf], base: Option<&Path>, given: &Config) -> Result<Learner, Error> {
    let base = base.map(|path| load_model(path, given)).transpose()?;
    let load = |index: usize| load_model(&paths[index], given);
    let blame = |index: usize, error| Error::content(&paths[index], error);
    Learner::merge(&mut Threads::default(), (paths.len(), base.as_ref()), load, blame)
}

/// The format that a model gets under this name: ours for `.lvr`, and otherwise Vowpal Wabbit's.
pub fn format_for(path: &Path) -> ModelFormat {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("lvr") => ModelFormat::Lvr,
        _ => ModelFormat::VowpalWabbit,
    }
}

/// All the bytes, or only the first if they are not `wanted`. A wrong name may be that of a huge log.
pub(crate) fn read_if(mut file: impl Read, wanted: impl Fn(&[u8]) -> bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    if wanted(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
