//! What a node keeps on disk, so that a job can go on from its last round.
//!
//! No sync ends before every node has stored the one before it, so the nodes' latest differ by at most one, and
//! each keeps two. L-BFGS keeps each pass's gradient on the first node, and goes through them again.
//!
//! A file is a count of parts, and then each part behind its length and its checksum. The three numbers are
//! little-endian `u64`s.

use std::fs;
use std::path::{Path, PathBuf};

use leveret_core::Error;
use leveret_core::average::{ByBlock, Exchange};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::replica::{Replica, ReplicaState};
use crate::io::Output;
use crate::parallel::{Chunking, Cluster, Codec, Serde};

/// One node's checkpoints of one job.
pub(super) struct Checkpoints {
    /// How the names of the files start.
    stem: PathBuf,
}

/// What a node has stored of one sync.
struct StoredSync {
    state: ReplicaState,
    model: Vec<u8>,
}

impl Checkpoints {
    pub fn open(folder: &Path, job: u64, rank: usize) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
        let name = format!("job-{job:016x}-node-{rank}");
        // A node that ends abruptly can leave a hidden copy of a checkpoint, as large as the model.
        for entry in fs::read_dir(folder).map_err(Error::io(folder))?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(&format!(".{name}.")) {
                _ = fs::remove_file(entry.path());
            }
        }
        Ok(Self { stem: folder.join(name) })
    }

    /// Stores the replica as it is after a sync.
    pub fn save_sync(&self, replica: &Replica) -> Result<(), Error> {
        let mut buffer = Vec::new();
        let state = Serde.encode(&replica.state, &mut buffer);
        self.write(&format!("sync-{}", replica.state.syncs % 2), &[state, &replica.learner.snapshot()])
    }

    /// Takes `replica` to the last sync that all nodes have, if there is one.
    pub fn resume(&self, replica: &mut Replica, cluster: &mut Cluster) -> Result<(), Error> {
        let stored: Vec<_> =
            ["sync-0", "sync-1"].into_iter().filter_map(|name| self.load_sync(name)).collect();
        let own_latest = stored.iter().map(|sync| sync.state.syncs).max().unwrap_or(0);
        let common_latest = least_of_all(own_latest, cluster)?;
        let own = stored.into_iter().find(|sync| sync.state.syncs == common_latest);
        let all_have_it = least_of_all(u8::from(own.is_some()), cluster)? == 1;
        if let Some(StoredSync { state, model }) = own
            && all_have_it
        {
            state.training.resume(replica.learner, &model)?;
            replica.state = state;
        }
        Ok(())
    }

    /// Stores the sums of all nodes over a pass of L-BFGS.
    pub fn save_pass<H>(&self, round: usize, sums: &mut Exchange<H>) -> Result<(), Error>
    where
        H: Serialize + DeserializeOwned + Default,
    {
        let count = ByBlock.count(sums);
        let mut chunk = Exchange::default();
        let mut parts = Vec::new();
        for index in 0..count {
            ByBlock.split(sums, index, &mut chunk);
            parts.push(ByBlock.encode(&chunk, &mut Vec::new()).to_vec());
            ByBlock.join(sums, index, count, &mut chunk);
        }
        self.write(&format!("pass-{round}"), &parts)
    }

    /// Loads what [`Self::save_pass`] has stored, if it has.
    pub fn load_pass<H: Serialize + DeserializeOwned + Default>(&self, round: usize) -> Option<Exchange<H>> {
        let parts = self.read(&format!("pass-{round}"))?;
        let mut sums = Exchange::default();
        let mut chunk = Exchange::default();
        for (index, part) in parts.iter().enumerate() {
            ByBlock.decode(part, &mut chunk)?;
            ByBlock.join(&mut sums, index, parts.len(), &mut chunk);
        }
        Some(sums)
    }

    fn load_sync(&self, name: &str) -> Option<StoredSync> {
        let [state, model] = self.read(name)?.try_into().ok()?;
        Some(StoredSync { state: postcard::from_bytes(&state).ok()?, model })
    }

    fn write(&self, name: &str, parts: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        let mut output = Output::create(&self.stem.with_extension(name))?;
        output.write(&(parts.len() as u64).to_le_bytes())?;
        for part in parts.iter().map(AsRef::as_ref) {
            output.write(&(part.len() as u64).to_le_bytes())?;
            output.write(&xxh3_64(part).to_le_bytes())?;
            for piece in part.chunks(1 << 16) {
                output.write(piece)?;
            }
        }
        output.commit()
    }

    /// Reads the parts of a file. One that is missing or damaged only means more work to do again.
    fn read(&self, name: &str) -> Option<Vec<Vec<u8>>> {
        let file = fs::read(self.stem.with_extension(name)).ok()?;
        let mut rest = &file[..];
        let mut parts = Vec::new();
        for _ in 0..read_number(&mut rest)? {
            let length = usize::try_from(read_number(&mut rest)?).ok()?;
            let checksum = read_number(&mut rest)?;
            let part = rest.split_off(..length)?;
            if xxh3_64(part) != checksum {
                return None;
            }
            parts.push(part.to_vec());
        }
        Some(parts)
    }
}

fn least_of_all<T: bytemuck::Pod + Ord>(own: T, cluster: &mut Cluster) -> Result<T, Error> {
    let mut least = own;
    cluster.allreduce(std::slice::from_mut(&mut least), T::min)?;
    Ok(least)
}

fn read_number(rest: &mut &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?))
}
