//! Models as files.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use leveret_core::{Config, Error, Learner, ModelFormat};

use crate::util::best_level;

/// Loads a model of either format as the engine's learner, with the options in `given` laid over its own.
pub fn load_model(path: &Path, given: &Config) -> Result<Learner, Error> {
    Learner::load_any(&read_model(path)?, given, best_level()).map_err(|error| error.in_file(path))
}

/// The bytes of a model, or the first bytes of a file that is none.
pub(crate) fn read_model(path: &Path) -> Result<Vec<u8>, Error> {
    let file = fs::File::open(path).map_err(Error::io(path))?;
    read_if(file, |start| ModelFormat::of(start).is_some()).map_err(Error::io(path))
}

/// The format that a model gets under this name: Leveret's for `.lvr`, and otherwise Vowpal Wabbit's.
pub fn format_for(path: &Path) -> ModelFormat {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("lvr") => ModelFormat::Lvr,
        _ => ModelFormat::VowpalWabbit,
    }
}

/// Reads all the bytes, or only the first if they are not `wanted`. A wrong name may be that of a huge log.
pub(crate) fn read_if(mut file: impl Read, wanted: impl Fn(&[u8]) -> bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    if wanted(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
