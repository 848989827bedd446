//! What a node keeps on disk, so that a job can go on from its last round.
//!
//! No sync ends before every node has stored the one before it, so the nodes' latest differ by at most one, and
//! each keeps two. L-BFGS keeps each pass's gradient on the first node, and goes through them again.

use std::fs;
use std::path::{Path, PathBuf};

use leveret_core::average::{ByBlock, Exchange};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::trainee::{Place, Trainee};
use crate::Error;
use crate::io::Output;
use crate::parallel::{Chunking, Cluster, Codec, Serde};

pub(super) struct Checkpoints {
    /// How the names of this node's files for this job start.
    stem: PathBuf,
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

    /// After a sync.
    pub fn save(&self, trainee: &Trainee) -> Result<(), Error> {
        let (mut place, model) = (Vec::new(), trainee.learner.snapshot());
        self.write(
            &format!("sync-{}", trainee.place.round % 2),
            &[Serde.encode(&trainee.place, &mut place), &model],
        )
    }

    /// Takes `trainee` to the last sync that all nodes have, if there is one.
    pub fn resume(&self, trainee: &mut Trainee, cluster: &mut Cluster) -> Result<(), Error> {
        let read = |name| {
            let [place, model] = self.read(name)?.try_into().ok()?;
            Some((postcard::from_bytes::<Place>(&place).ok()?, model))
        };
        let stored: Vec<_> = ["sync-0", "sync-1"].into_iter().filter_map(read).collect();
        let mut round = [stored.iter().map(|(place, _)| place.round).max().unwrap_or(0)];
        cluster.allreduce(&mut round, u64::min)?;
        let own = stored.into_iter().find(|(place, _)| place.round == round[0]);
        let mut all_have_it = [u8::from(own.is_some())];
        cluster.allreduce(&mut all_have_it, u8::min)?;
        if let (Some((place, model)), [1]) = (own, all_have_it) {
            place.training.resume(trainee.learner, &model)?;
            trainee.place = place;
        }
        Ok(())
    }

    /// Keeps a round's reduced output.
    pub fn record<H: Serialize + DeserializeOwned + Default>(
        &self,
        round: usize,
        sum: &mut Exchange<H>,
    ) -> Result<(), Error> {
        let (count, mut chunk) = (ByBlock.count(sum), Exchange::default());
        let encode = |index| {
            ByBlock.split(sum, index, &mut chunk);
            let bytes = ByBlock.encode(&chunk, &mut Vec::new()).to_vec();
            ByBlock.join(sum, index, count, &mut chunk);
            bytes
        };
        let chunks: Vec<_> = (0..count).map(encode).collect();
        self.write(&format!("pass-{round}"), &chunks.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    /// What [`Self::record`] kept, if it has.
    pub fn recall<H: Serialize + DeserializeOwned + Default>(&self, round: usize) -> Option<Exchange<H>> {
        let (chunks, mut sum, mut chunk) =
            (self.read(&format!("pass-{round}"))?, Exchange::default(), Exchange::default());
        for (index, bytes) in chunks.iter().enumerate() {
            ByBlock.decode(bytes, &mut chunk)?;
            ByBlock.join(&mut sum, index, chunks.len(), &mut chunk);
        }
        Some(sum)
    }

    /// Each part comes behind its length and checksum.
    fn write(&self, name: &str, parts: &[&[u8]]) -> Result<(), Error> {
        let mut output = Output::create(&self.stem.with_extension(name))?;
        output.write(&(parts.len() as u64).to_le_bytes())?;
        for part in parts {
            output.write([part.len() as u64, xxh3_64(part)].map(u64::to_le_bytes).as_flattened())?;
            part.chunks(1 << 16).try_for_each(|piece| output.write(piece))?;
        }
        output.commit()
    }

    /// A file that is missing or damaged only means more work to do again.
    fn read(&self, name: &str) -> Option<Vec<Vec<u8>>> {
        let file = fs::read(self.stem.with_extension(name)).ok()?;
        let mut rest = &file[..];
        let number = |rest: &mut &[u8]| Some(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?));
        let count = number(&mut rest)?;
        let part = |_| {
            let (length, checksum) = (number(&mut rest)?, number(&mut rest)?);
            rest.split_off(..usize::try_from(length).ok()?)
                .filter(|part| xxh3_64(part) == checksum)
                .map(Vec::from)
        };
        (0..count).map(part).collect()
    }
}
