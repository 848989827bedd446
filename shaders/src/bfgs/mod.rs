//! L-BFGS with the data, the gradient and the two-loop recursion on a device.

mod algebra;
mod search;

use leveret_core::bfgs::Bfgs;
use leveret_core::minibatch::{Extent, Feed, Source, Store};
use leveret_core::{Batch, Learner, Scratch, Training};

use crate::{Error, Gpu, Table};
use search::Search;

/// The examples that must fit in one binding together. A block of many such runs is worked on at once.
const RUN: usize = 256;

/// Minimizes a regression's loss over all the data, as `--bfgs` does. If the learner knows nothing yet, the first
/// pass is learned online, on the processor. `watch` is told of each pass.
///
/// After an error, the learner has its first weights, or those of that online pass.
pub async fn minimize<E>(
    gpu: &Gpu,
    (learner, settings): (&mut Learner, Bfgs),
    mut source: impl Source<E>,
    mut watch: impl FnMut(&Training),
) -> Result<Training, E>
where
    E: From<Error>,
{
    let config = learner.config().clone();
    settings.check(&config).and_then(|()| config.check_one_regression("gpu")).map_err(Error::from)?;
    let mut training = Training::new(learner);
    if learner.weights_in_use() == 0 {
        let (mut batch, mut scratch) = (Batch::default(), Scratch::default());
        while let Some(parsed) = source(&mut batch)? {
            training.feed(learner, (&batch, parsed), &mut scratch, &mut ())?;
        }
        training.judge_pass(&config);
        watch(&training);
    }
    let mut table = Table::new(gpu, learner).await?;
    let mut search = Search::new(&table, settings, learner.initial_weight()).await?;
    let (mut training, mut range) = (training.passive(), learner.prediction_range());
    let mut feed = Feed::new(learner, RUN, table.room());
    search.clear().await?;
    loop {
        let (mut totals, mut whole) = (Vec::new(), Extent::default());
        let mut losses = Vec::new();
        loop {
            let is_streaming = !feed.is_resident();
            let Some(chunk) = feed.next((learner, &mut training), &mut source, &mut table).await? else {
                break;
            };
            table.run(&chunk.loaded, |work, extents| {
                let extent = Extent::of_all(&chunk.extents[extents]);
                work.differentiate(&extent, range);
                whole = Extent::of_all([&whole, &extent]);
            })?;
            totals.push(chunk.totals());
            if is_streaming {
                losses.extend(table.totals().await?);
            }
        }
        losses.extend(table.totals().await?);
        let widened = config.widened(range, whole.labels);
        if std::mem::replace(&mut range, widened) != widened {
            // The loss was not the function that it is from here on.
            search.clear().await?;
            continue;
        }
        totals.into_iter().zip(&losses).for_each(|(totals, sums)| training.count(totals, [sums[0], sums[1]]));
        let (is_best, has_passes) = training.judge_pass(&config);
        watch(&training);
        // If all of an event's terms move at once, their effects add up.
        let (loss, first_length) =
            (losses.iter().map(|sums| sums[2]).sum(), whole.importance[0] / whole.importance[1].max(1e-30));
        if !(search.step(loss, first_length, is_best).await? && has_passes) {
            break;
        }
    }
    learner.adopt_weights(&search.result().read().await?, range);
    feed.mark(learner);
    Ok(training)
}
