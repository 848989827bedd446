//! Training by any method, from any source: [`Learner::fit`], and the calls that are short for it.

mod bandit_log;
pub mod minibatch;
mod options;
#[cfg(feature = "parquet")]
mod predict;
pub mod replicas;
mod source;

use std::path::Path;

use leveret_core::{Callback, Error, Scratch, Training};

pub use bandit_log::sorts_bandit_logs;
pub use options::{FitOptions, Method, Parallelism};
#[cfg(feature = "parquet")]
pub use predict::Predictions;
pub use source::DataSource;

use crate::data::Dataset;
use crate::io::{InputSpec, LogNeeds};
use crate::learner::Learner;
use bandit_log::SortedLogs;
use minibatch::Minibatch;
use replicas::Replicas;
use source::OpenSource;

impl Learner {
    /// Learns the events of `source`, in as many passes as the flags ask for, and tells `callback` of the run. The
    /// callback can stop it; `&mut ()` is the one that does nothing.
    ///
    /// The same events give the same model from every kind of source. Memory does not grow with the length of a file.
    /// Under `--auto`, a file that is a [`Bandit`](crate::Bandit)'s log is learned in the order of its decisions, unless
    /// the callback takes predictions.
    ///
    /// After an error, the events before the bad one may have been learned. In minibatches the learner is as it was,
    /// or as after its best pass if events are held out.
    ///
    /// ```
    /// use leveret::replicas::Bfgs;
    /// use leveret::{DataSource, FitOptions, Learner, Method};
    ///
    /// let mut learner = Learner::new("--passes 20 --holdout_off")?;
    /// let sales = DataSource::text("3 | rooms:4 north\n1 | rooms:1 south\n");
    /// learner.fit(sales, &FitOptions::new(Method::Bfgs(Bfgs::default())), &mut ())?;
    /// assert!((learner.predict("| rooms:1 south")?.value().unwrap() - 1.0).abs() < 0.01);
    /// # Ok::<(), leveret::Error>(())
    /// ```
    pub fn fit<'a>(
        &mut self,
        source: impl Into<DataSource<'a>>,
        options: &FitOptions,
        callback: &mut (impl Callback + Send),
    ) -> Result<Training, Error> {
        self.fit_in(&source.into(), options, callback, &mut Scratch::default())
    }

    /// [`Self::fit`] in the caller's `scratch`, which may hold an audit.
    #[doc(hidden)]
    pub fn fit_in(
        &mut self,
        source: &DataSource,
        options: &FitOptions,
        callback: &mut (impl Callback + Send),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        options.method.check(self.config())?;
        options.check_uses(self.config(), callback.prediction_formats())?;
        let sorted = SortedLogs::new(source, self.config(), callback.prediction_formats())?;
        let source = &sorted.source;
        self.with_engine(|learner| match (&options.method, options.parallelism) {
            (Method::Minibatch(minibatch), _) => minibatch.fit(learner, source, callback),
            #[cfg(feature = "gpu")]
            (Method::BfgsOnGpu(settings, gpu), _) => {
                let mut source = OpenSource::open(source, learner, minibatch::LOG_NEEDS)?;
                pollster::block_on(leveret_gpu::minimize(gpu, learner, *settings, &mut source, callback))
            }
            (_, Parallelism::Cluster(node)) => node.fit(learner, source, options, callback, scratch),
            (_, Parallelism::Threads(replicas)) => replicas.fit(learner, source, options, callback, scratch),
            // L-BFGS is a parallel job, even for one learner.
            (Method::Bfgs(_), Parallelism::None) => {
                Replicas::ONE.fit(learner, source, options, callback, scratch)
            }
            (Method::Online, Parallelism::None) => {
                let needs = LogNeeds { learners: 1, names: scratch.audit().is_some(), shard: None };
                let mut source = OpenSource::open(source, learner, needs)?;
                learner.fit_online(&mut source, callback, scratch)
            }
        })
    }

    /// Learns a log of any size, plain or compressed, parsing it on other threads. After an error, the events
    /// before the bad one may have been learned.
    pub fn learn_file(&mut self, path: impl AsRef<Path>) -> Result<Training, Error> {
        self.fit(path.as_ref(), &FitOptions::default(), &mut ())
    }

    /// Learns a dataset, in as many passes as the flags ask for. If a label does not suit the learner, nothing is
    /// learned.
    pub fn learn_dataset(&mut self, dataset: &Dataset) -> Result<Training, Error> {
        self.fit(dataset, &FitOptions::default(), &mut ())
    }

    /// [`Self::learn_file`] in minibatches, on all cores or on a GPU.
    pub fn learn_file_in_minibatches(
        &mut self,
        path: impl AsRef<Path>,
        minibatch: &Minibatch,
    ) -> Result<Training, Error> {
        let input = InputSpec { threads: minibatch.threads, ..InputSpec::file(path.as_ref()) };
        self.fit(input, &FitOptions::new(Method::Minibatch(minibatch.clone())), &mut ())
    }

    /// [`Self::learn_dataset`] in minibatches, on all cores or on a GPU.
    pub fn learn_dataset_in_minibatches(
        &mut self,
        dataset: &Dataset,
        minibatch: &Minibatch,
    ) -> Result<Training, Error> {
        self.fit(dataset, &FitOptions::new(Method::Minibatch(minibatch.clone())), &mut ())
    }
}

/// Learns a log online. It is short for [`Learner::fit`] with the default options.
pub fn train(
    learner: &mut Learner,
    input: &InputSpec,
    callback: &mut (impl Callback + Send),
) -> Result<Training, Error> {
    learner.fit(input.clone(), &FitOptions::default(), callback)
}
