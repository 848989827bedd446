//! The models that are saved while a run goes on: after each pass, or when a line of the data asks.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use leveret::engine::Learner;
use leveret::files::{self, Output};
use leveret::{Error, Fault};

use crate::cli::arguments::Run;

/// Where lines of the data may have the model saved. Whoever wrote the data is not trusted with any other place.
pub struct SaveRequests {
    /// The file of `-f`, which a bare `save` stands for.
    model: Option<PathBuf>,
    /// The folder of `--save_folder`, with its links resolved.
    folder: Option<PathBuf>,
    /// The run's other files, which must not be replaced.
    others: Vec<PathBuf>,
}

impl SaveRequests {
    /// `parts` are the run's files, each with its flag.
    pub fn new(arguments: &Run, parts: &[(&str, Option<&Path>)]) -> Result<Self> {
        if let Some(folder) = &arguments.save_folder {
            ensure!(folder.is_dir(), "--save_folder: {} is not a folder", folder.display());
        }
        let others = parts.iter().filter(|(flag, _)| !matches!(*flag, "-i" | "-f"));
        Ok(Self {
            model: arguments.final_regressor.clone(),
            folder: arguments.save_folder.as_deref().map(Path::canonicalize).transpose()?,
            others: others.filter_map(|(_, path)| Output::file_behind((*path)?)).collect(),
        })
    }

    /// The file that the line `save_NAME` asks for.
    pub fn path_for(&self, name: &[u8]) -> Result<PathBuf, Fault> {
        if name.is_empty() {
            return self
                .model
                .clone()
                .ok_or(Fault::Structure("the line asks to save the model, and -f names no file"));
        }
        let folder = self.folder.as_ref().ok_or(Fault::SaveRequest)?;
        let path = std::str::from_utf8(name).ok().and_then(|name| Output::file_behind(&folder.join(name)));
        match path.filter(|path| path.starts_with(folder)) {
            None => Err(Fault::malformed(name, "the name of a file inside --save_folder")),
            Some(path) if self.others.contains(&path) => {
                Err(Fault::malformed(name, "free for a model, since this run reads or writes it"))
            }
            Some(path) => Ok(path),
        }
    }
}

/// Saves the model at `path`, in the format that the name `like` asks for.
pub fn save(learner: &Learner, path: &Path, like: &Path) -> Result<(), Error> {
    let mut output = Output::create(path)?;
    output.write_from(|sink| learner.save_as(files::format_for(like), &learner.predict_state(), sink))??;
    output.commit()
}
