//! Which files are a node's own.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use leveret::files::{self, Output};
use leveret::parallel::{Cluster, Collective};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::arguments::Run;

/// A node's data.
pub struct Share {
    /// `None` is standard input, or the cache.
    pub files: Vec<Option<PathBuf>>,
    /// Whether all nodes read these, and each learns its part of their events.
    pub is_common: bool,
}

impl Share {
    /// Also makes the other files that `arguments` names this node's.
    pub fn take(arguments: &mut Run, cluster: &mut Cluster) -> Result<Self> {
        let rank = cluster.rank();
        let inputs = [&mut arguments.data, &mut arguments.positional_data];
        inputs.into_iter().flatten().for_each(|path| put_rank(path, rank));
        outputs(arguments).into_iter().flatten().for_each(|path| put_rank(path, rank));
        let paths = arguments.data_path().as_deref().map(files::matching).transpose()?.unwrap_or_default();
        if paths.len() > 1 && arguments.cache_file.is_some() {
            bail!("--cache_file is one file, and -d names several; -c keeps a cache beside each");
        }
        let (paths, is_common) =
            if arguments.parallel.mpi { split(paths, arguments, cluster)? } else { (paths, false) };
        Ok(Self {
            files: if paths.is_empty() { vec![None] } else { paths.into_iter().map(Some).collect() },
            is_common,
        })
    }
}

/// `mpirun` gives all ranks one command line, so what they all name they must share.
fn split(paths: Vec<PathBuf>, arguments: &mut Run, cluster: &mut Cluster) -> Result<(Vec<PathBuf>, bool)> {
    let (rank, size) = (cluster.rank(), cluster.size());
    arguments.quiet |= rank > 0;
    let mut is_common = |mark: u64| {
        let mut bounds = [mark, !mark];
        cluster.allreduce(&mut bounds, u64::min).map(|()| size > 1 && bounds[0] == !bounds[1])
    };
    let has_common_data = is_common(mark(&paths)?)? && paths.first().is_some_and(|path| path.is_file());
    let splits_events = has_common_data && paths.len() < size;
    for (at, output) in outputs(arguments).into_iter().enumerate() {
        let name = output.as_deref().map_or(&[][..], |path| path.as_os_str().as_encoded_bytes());
        match (is_common(xxh3_64(name))?, at, &mut *output) {
            (true, ..MODELS, _) if rank > 0 => *output = None,
            (true, CACHE, _) if splits_events => {}
            (true, MODELS.., Some(path)) if !Output::is_stream(path) => {
                path.as_mut_os_string().push(format!(".{rank}"))
            }
            _ => {}
        }
    }
    let step = if has_common_data && !splits_events { size } else { 1 };
    Ok((paths.into_iter().skip(rank % step).step_by(step).collect(), splits_events))
}

/// How many of [`outputs`] are the same on all nodes, and which is the cache.
const MODELS: usize = 2;
const CACHE: usize = 2;

fn outputs(arguments: &mut Run) -> [&mut Option<PathBuf>; 6] {
    let Run {
        final_regressor, readable_model, cache_file, invert_hash, predictions, raw_predictions, ..
    } = arguments;
    [final_regressor, readable_model, cache_file, invert_hash, predictions, raw_predictions]
}

fn put_rank(path: &mut PathBuf, rank: usize) {
    *path = path.to_string_lossy().replace("{rank}", &rank.to_string()).into();
}

/// One name may be another file on each machine, so the files' lengths and ends count too.
fn mark(paths: &[PathBuf]) -> Result<u64, files::Error> {
    const SAMPLE: u64 = 1 << 14;
    let mut mark = Xxh3::new();
    let mut add = |path: &Path| {
        let (mut file, mut ends) = (File::open(path)?, Vec::new());
        let length = file.metadata()?.len();
        for start in [0, length.saturating_sub(SAMPLE)] {
            file.seek(io::SeekFrom::Start(start))?;
            file.by_ref().take(SAMPLE).read_to_end(&mut ends)?;
        }
        [path.as_os_str().as_encoded_bytes(), &length.to_le_bytes(), &ends]
            .into_iter()
            .for_each(|bytes| mark.update(bytes));
        Ok(())
    };
    paths
        .iter()
        .filter(|path| path.is_file())
        .try_for_each(|path| add(path).map_err(|error| files::Error::io(&path)(error)))?;
    Ok(mark.digest())
}
