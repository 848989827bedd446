//! The one loop over the passes of a run.

use core::ops::ControlFlow;

use super::callback::{Callback, PassInfo};
use super::source::BatchSource;
use super::training::{PassVerdict, Training};
use crate::learner::Learner;
use crate::util::error::Error;

/// A way to learn from a pass: online, in minibatches, or by a step of L-BFGS. Its calls are async because a GPU's are.
#[allow(async_fn_in_trait, reason = "in a browser, no future of a device is `Send`")]
pub trait TrainingMethod {
    /// Whether it works on the learner's own weights, and not on a copy that it puts back.
    const TRAINS_IN_PLACE: bool;

    /// Goes through the data once, and counts it in `training`. It breaks if the callback does.
    async fn run_pass(
        &mut self,
        learner: &mut Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<ControlFlow<()>, Error>;

    /// Acts on the verdict on that pass, and returns whether to make another. If not, the learner has the result.
    async fn end_pass(
        &mut self,
        learner: &mut Learner,
        training: &mut Training,
        verdict: PassVerdict,
    ) -> Result<bool, Error>;

    /// Leaves what has been learned so far in the learner, because the callback has stopped the run.
    async fn stop(&mut self, learner: &mut Learner) -> Result<(), Error>;
}

/// Trains `learner` by `method` until the passes are used up, the holdout loss has stopped improving, the method has
/// converged, or the callback stops the run. `training` is the run, as [`Training::new`] makes it.
#[inline]
pub async fn fit<M: TrainingMethod>(
    method: &mut M,
    learner: &mut Learner,
    training: &mut Training,
    source: &mut (impl BatchSource + ?Sized),
    callback: &mut (impl Callback + ?Sized),
) -> Result<(), Error> {
    loop {
        training.begin_pass();
        let flow = method.run_pass(learner, training, source, callback).await;
        if flow.map_err(|error| source.locate(error))?.is_break() {
            break;
        }
        if training.pass_events() == 0 {
            source.check_empty_pass(&training.input)?;
        }
        let verdict = training.judge_pass(learner.config());
        let goes_on = method.end_pass(learner, training, verdict).await?;
        let flow = callback.on_pass_end(&PassInfo::new(training, M::TRAINS_IN_PLACE.then_some(learner)))?;
        if !goes_on {
            return Ok(());
        }
        if flow.is_break() {
            break;
        }
    }
    method.stop(learner).await?;
    training.stop(learner);
    Ok(())
}
