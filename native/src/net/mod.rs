//! A dense net that classifies rows of numbers. `docs/net.md` is the manual.
//!
//! [`Net`] trains in one call. For progress, validation rows of your own or a number of threads, drive a [`Trainer`]:
//!
//! ```
//! use leveret::net::{Net, Samples, Trainer};
//! use leveret::parallel::Threads;
//!
//! let rows = Samples::from_tsv(b"0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0\n", None)?;
//! let mut trainer = Trainer::new(&rows, Some(&rows), &"--fpr 0.01".parse()?, leveret::best_level())?;
//! while let Some(report) = trainer.advance(&mut Threads(4))? {
//!     println!("{} batches: AUC {}", report.batches, report.auc);
//! }
//! let net = Net::from(trainer.net());
//! assert!(net.predict(&[0.0, 1.0])?[0] >= net.cutoff());
//! # Ok::<(), leveret::Error>(())
//! ```

mod executor;
mod files;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use leveret_core::net as engine;
pub use leveret_core::net::{
    Activation, BestBy, Cell, Confusion, Evaluation, Mixes, NetError, NetOptions, Optimizer, ReadFor,
    Samples, Sampling, Sizes, Stop, Summary, Trainer, TsvReader, ValidationReport,
};

pub use executor::Executor;
pub use files::SampleFile;

use crate::Error;
use crate::io::Output;
use crate::parallel::Threads;
use crate::util::best_level;

/// A feed-forward net with its cutoff. Threads can share it. It has every method of the
/// [engine's net](engine::Net), such as `score`, `evaluate`, `cutoff` and `save`.
///
/// ```
/// use leveret::Net;
/// use leveret::net::Samples;
///
/// // Points inside a circle are positive.
/// let points: Vec<f32> = (0..2500).flat_map(|at| [at % 50, at / 50].map(|step| step as f32 / 25.0 - 1.0)).collect();
/// let inside = points.chunks(2).map(|point| f32::from(point[0].hypot(point[1]) < 0.7)).collect();
/// let samples = Samples::new(points, 2)?.with_targets(inside)?;
///
/// let (net, summary) = Net::train(&samples, "--dims 2,8,1 --batches 500")?;
/// assert!(summary.evaluation.auc > 0.99);
///
/// let scores = Net::load(&net.save())?.predict(&[0.1, 0.2, 0.9, 0.9])?;
/// assert!(scores[0] >= net.cutoff() && scores[1] < net.cutoff());
/// # Ok::<(), leveret::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Net(engine::Net);

impl Net {
    /// Makes a net of linear cells and no edges, to be filled with `set_cell`.
    pub fn new(dims: &[usize]) -> Result<Self, Error> {
        engine::Net::new(dims, best_level()).map(Self)
    }

    /// Trains a new net on all cores, under the flags of `leveret net train`, and returns the best that it found.
    pub fn train(samples: &Samples, arguments: &str) -> Result<(Self, Summary), Error> {
        train_to_the_end(Trainer::new(samples, None, &arguments.parse()?, best_level())?)
    }

    /// Trains as [`Self::train`] does, starting from this net. See [`Trainer::from_net`] for when that resumes a run.
    pub fn train_further(&self, samples: &Samples, arguments: &str) -> Result<(Self, Summary), Error> {
        train_to_the_end(Trainer::from_net(self, samples, None, &arguments.parse()?)?)
    }

    /// Loads a `.lvr` or a `.bbnet`.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        engine::Net::load(bytes, best_level()).map(Self)
    }

    /// Loads a `.lvr` or a `.bbnet` from a file, which may be gzipped or in zstd.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        files::load(path.as_ref()).map(Self)
    }

    /// Replaces a file with the net, atomically: as BBTools' if the name ends in `.bbnet`, or else as `.lvr`.
    pub fn save_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut output = Output::create(path.as_ref())?;
        output.write(&self.bytes_for(path.as_ref())?)?;
        output.commit()
    }

    /// Returns what [`Self::save_to`] would write.
    #[doc(hidden)]
    pub fn bytes_for(&self, path: &Path) -> Result<Vec<u8>, Error> {
        if Self::is_bbnet_name(path) { self.to_bbnet().map(String::into_bytes) } else { Ok(self.save()) }
    }

    /// Returns whether a file that starts with these 16 bytes is a net.
    #[doc(hidden)]
    pub fn is_start_of_file(start: &[u8]) -> bool {
        engine::Net::is_start_of_file(start)
    }

    /// Returns whether a net that is saved under this name is in BBTools' format.
    #[doc(hidden)]
    pub fn is_bbnet_name(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bbnet"))
    }

    /// Returns the outputs for `inputs`, which are one row or many, one after another.
    pub fn predict(&self, inputs: &[f32]) -> Result<Vec<f32>, Error> {
        thread_local!(static PASS: RefCell<engine::Pass> = RefCell::default());
        let mut scores = Vec::with_capacity(inputs.len() / self.inputs() * self.outputs());
        PASS.with_borrow_mut(|pass| self.0.predict(inputs, pass, &mut scores))?;
        Ok(scores)
    }
}

fn train_to_the_end(mut trainer: Trainer) -> Result<(Net, Summary), Error> {
    let mut threads = Threads::default();
    while trainer.advance(&mut threads)?.is_some() {}
    Ok((Net(trainer.net()), trainer.summary()))
}

impl From<engine::Net> for Net {
    fn from(net: engine::Net) -> Self {
        Self(net)
    }
}

impl Deref for Net {
    type Target = engine::Net;

    fn deref(&self) -> &engine::Net {
        &self.0
    }
}

impl DerefMut for Net {
    fn deref_mut(&mut self) -> &mut engine::Net {
        &mut self.0
    }
}
