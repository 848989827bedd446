//! Which of the files on a command line are a node's own.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use leveret::files::{self, Output};
use leveret::replicas::Node;

use super::ClusterFlags;
use crate::cli::arguments::Run;

/// What an output is, by which MPI's ranks settle who writes it when they all name it.
#[derive(Clone, Copy)]
enum OutputKind {
    /// All ranks would write the same, so the first does.
    Model,
    /// All ranks would write the same if they read the same data, and otherwise each has its own.
    Cache,
    /// Each rank has its own.
    OfOwnEvents,
}

/// Returns the node's data, in which `None` is standard input or the cache. It also makes the other files that
/// `arguments` names the node's own.
pub fn own_files(arguments: &mut Run, node: &mut Node) -> Result<Vec<Option<PathBuf>>> {
    put_rank(&mut arguments.data, node.rank());
    put_rank(&mut arguments.positional_data, node.rank());
    for (_, output) in outputs(arguments) {
        put_rank(output, node.rank());
    }
    let mut paths = match arguments.data_path() {
        Some(pattern) => files::matching(&pattern)?,
        None => Vec::new(),
    };
    if paths.len() > 1 && arguments.cache_file.is_some() {
        bail!("--cache_file is one file, and -d names several; -c keeps a cache beside each");
    }
    // `mpirun` gives all ranks one command line, so what they all name they must share.
    if arguments.parallel.cluster.mpi {
        arguments.quiet |= node.rank() > 0;
        paths = node.share_files(paths)?;
        share_outputs(arguments, node)?;
    }
    Ok(if paths.is_empty() { vec![None] } else { paths.into_iter().map(Some).collect() })
}

/// Makes an `output` that all nodes would write alike the node's own. If MPI's ranks all name it, the first writes it.
pub fn own_result(output: &mut Option<PathBuf>, node: &Node, cluster: &ClusterFlags) -> Result<()> {
    put_rank(output, node.rank());
    if cluster.mpi && is_common(output.as_deref(), node)? && node.rank() > 0 {
        *output = None;
    }
    Ok(())
}

fn is_common(output: Option<&Path>, node: &Node) -> Result<bool> {
    Ok(node.all_name(output.map_or(&[], |path| path.as_os_str().as_encoded_bytes()))?)
}

fn share_outputs(arguments: &mut Run, node: &Node) -> Result<()> {
    for (kind, output) in outputs(arguments) {
        if !is_common(output.as_deref(), node)? {
            continue;
        }
        match (kind, &mut *output) {
            (OutputKind::Model, _) if node.rank() > 0 => *output = None,
            (OutputKind::Cache, _) if node.is_shared => {}
            (OutputKind::Cache | OutputKind::OfOwnEvents, Some(path)) if !Output::is_stream(path) => {
                path.as_mut_os_string().push(format!(".{}", node.rank()));
            }
            _ => {}
        }
    }
    Ok(())
}

fn outputs(arguments: &mut Run) -> [(OutputKind, &mut Option<PathBuf>); 6] {
    [
        (OutputKind::Model, &mut arguments.final_regressor),
        (OutputKind::Model, &mut arguments.readable_model),
        (OutputKind::Cache, &mut arguments.cache_file),
        (OutputKind::OfOwnEvents, &mut arguments.invert_hash),
        (OutputKind::OfOwnEvents, &mut arguments.predictions),
        (OutputKind::OfOwnEvents, &mut arguments.raw_predictions),
    ]
}

fn put_rank(path: &mut Option<PathBuf>, rank: usize) {
    if let Some(path) = path {
        *path = path.to_string_lossy().replace("{rank}", &rank.to_string()).into();
    }
}
