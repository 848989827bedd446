//! One model from many.

use alloc::vec::Vec;
use core::fmt::Display;

use serde::{Deserialize, Serialize};

use super::exchange::Exchange;
use super::known_input::KnownInput;
use super::merge_state::MergeState;
use super::posterior::Posterior;
use crate::config::{Config, Use};
use crate::learner::Learner;
use crate::parallel::{Collective, Job, JobError, Next, Partition, Progress};
use crate::util::error::{ConfigError, Error};

/// The most models in memory at once. It is fixed, so that the result does not depend on the threads.
const MOST_MAPPERS: usize = 8;

/// The average of some of the models.
type Average = Exchange<Option<Head>>;

/// What an [`Average`] has besides the weights.
#[derive(Serialize, Deserialize)]
struct Head {
    state: MergeState,
    input: KnownInput,
    posterior: Option<Posterior>,
}

/// Models that are loaded as they are needed. `E` is an error that can say which of them it is about.
pub struct Models<'a, E> {
    /// How many there are.
    pub count: usize,
    /// Loads the model that has this position.
    pub load: &'a (dyn Fn(usize) -> Result<Learner, E> + Sync),
    /// Adds to an error that it is about the model that has this position.
    pub locate: &'a (dyn Fn(usize, Error) -> E + Sync),
}

/// Averages models that have the same learner and features. They may explore or step differently. `base` is one that
/// they all started from, whose events then count once.
///
/// A weight is averaged by how much each model has learned of it. Under an update rule that keeps no such history, it
/// is averaged by the events that each has learned.
///
/// Under `--auto`, what the models have learned adds up. If they have a common start that is not given as `base`, it is
/// averaged instead.
pub fn merge<E>(
    threads: &mut impl Collective,
    models: &Models<E>,
    base: Option<&Learner>,
) -> Result<Learner, E>
where
    E: From<Error> + From<JobError> + Display + Send,
{
    if models.count == 0 {
        return Err(JobError::Incomplete("model to merge".into()).into());
    }
    let mut merged = (models.load)(0)?;
    if let Some(base) = base {
        check_alike(&merged, base).map_err(Error::from)?;
    }
    let common = common_start(&merged, models, base)?;
    let pack = |index, average: &mut Average| -> Result<(), E> {
        let mut model = (models.load)(index)?;
        let checked = check_alike(&merged, &model).and_then(|()| check_descent(&model, &merged, base));
        checked.map_err(|error| (models.locate)(index, error.into()))?;
        if let Some(base) = base {
            model.inherited = base.counts();
        }
        Ok(pack_whole(model, common.as_ref(), Partition { index, count: models.count }, average)?)
    };
    let average = average_all(threads, models.count, &pack)?;
    if let Some(Head { state, input, posterior }) = &average.head {
        merged.adopt(state)?;
        // Adopting a sum fits the priors anew, which would change a base to which nothing has been added.
        if base.is_none_or(|base| merged.totals.events > base.totals.events) {
            posterior.iter().for_each(|sum| merged.adopt_posterior(sum));
        }
        merged.adopt_input(input)?;
    }
    merged.learned.model.apply_penalties();
    for block in average.blocks() {
        merged.unpack(block);
    }
    Ok(merged)
}

fn average_all<E: From<JobError> + Display + Send>(
    threads: &mut impl Collective,
    count: usize,
    pack: &(impl Fn(usize, &mut Average) -> Result<(), E> + Sync),
) -> Result<Average, E> {
    let job = Job::builder("merge")
        .mappers(count.min(MOST_MAPPERS))
        .map(|setup| {
            let own = setup.partition.of(count);
            Ok(move |_: &(), average: &mut Average, _: &mut Progress| {
                pack(own.start, average)?;
                let mut next = Average::default();
                for index in own.clone().skip(1) {
                    pack(index, &mut next)?;
                    combine(average, &mut next);
                }
                Ok::<(), E>(())
            })
        })
        .reduce(combine)
        .update(|| {
            |average: Option<&mut Average>, _: &mut ()| match average {
                Some(average) => Ok(Next::Done(core::mem::take(average))),
                None => Ok(Next::Again),
            }
        })
        .build()?;
    Ok(threads.run(&job)?.unwrap_or_default())
}

/// The posterior that the models started from. It is unknown if they are akin and no `base` is given, and then each
/// counts as if all of it were common.
fn common_start<E: From<Error>>(
    first: &Learner,
    models: &Models<E>,
    base: Option<&Learner>,
) -> Result<Option<Posterior>, E> {
    let Some(own) = first.learned.model.posterior() else { return Ok(None) };
    if let Some(base) = base {
        return Ok(base.posterior()?);
    }
    let last = (models.load)(models.count - 1)?;
    if last.learned.model.posterior().is_some_and(|last| last.has_lineage_of(own) == Some(true)) {
        return Ok(None);
    }
    Ok(Learner::new(first.config.clone(), first.level)?.posterior()?)
}

/// Writes one model over `average`.
fn pack_whole(
    mut model: Learner,
    common: Option<&Posterior>,
    partition: Partition,
    average: &mut Average,
) -> Result<(), Error> {
    let share = (model.totals.labelled_weight as f32).clamp(1.0, 1e15);
    let own = if common.is_none() { model.posterior()? } else { None };
    let posterior = match common.or(own.as_ref()) {
        Some(common) => model.posterior_above(common, partition)?,
        None => None,
    };
    average.head = Some(Head { state: model.merge_state(share), input: model.known_input(), posterior });
    for (number, block) in average.resize(model.blocks()).iter_mut().enumerate() {
        model.pack(number, share, block);
    }
    Ok(())
}

fn combine(average: &mut Average, other: &mut Average) {
    average.combine(other, |own, other| {
        if let (Some(own), Some(other)) = (own, other) {
            own.state.combine(&other.state);
            own.input.combine(&other.input);
            if let (Some(own), Some(other)) = (&mut own.posterior, &other.posterior) {
                own.combine(other);
            }
        }
    });
}

/// Refuses a model whose weights do not mean what those of the `first` do.
fn check_alike(first: &Learner, other: &Learner) -> Result<(), ConfigError> {
    let own = &first.config;
    let theirs = &other.config;
    own.check_use(Use::Averaging)?;
    let is_same_learner = own.task() == theirs.task()
        && own.exploration() == theirs.exploration()
        && own.cost_estimator() == theirs.cost_estimator()
        && own.is_legacy() == theirs.is_legacy()
        && own.optimizer_state() == theirs.optimizer_state();
    if !is_same_learner {
        return Err(ConfigError::OtherThanFirst);
    }
    let agreements = [
        ("bit_precision", own.bits() == theirs.bits()),
        ("hash", own.hashes_numbers() == theirs.hashes_numbers()),
        ("hash_seed", own.hash_seed.unwrap_or(0) == theirs.hash_seed.unwrap_or(0)),
        ("quadratic", sorted_crosses(own) == sorted_crosses(theirs)),
        ("interact", own.interact == theirs.interact),
        ("permutations", own.permutations == theirs.permutations),
        ("noconstant", own.noconstant == theirs.noconstant),
        ("ignore", own.ignore == theirs.ignore && own.keep == theirs.keep),
        ("ignore_linear", own.ignore_linear == theirs.ignore_linear),
        ("redefine", own.redefine == theirs.redefine),
        ("affix", own.affixes() == theirs.affixes()),
        ("named_labels", own.named_labels == theirs.named_labels),
        ("eval", own.eval == theirs.eval),
        ("ngram", own.ngram == theirs.ngram && own.skips == theirs.skips),
        (
            "loss_function",
            own.loss_function.zip(theirs.loss_function).is_none_or(|(a, b)| a == b)
                && own.link == theirs.link,
        ),
        ("vw_features", own.vw_features == theirs.vw_features),
        ("day_first", (own.day_first, own.month_first) == (theirs.day_first, theirs.month_first)),
    ];
    match agreements
        .into_iter()
        .chain(tables_agree(first, other).into_iter().flatten())
        .find(|(_, agrees)| !agrees)
    {
        Some((flag, _)) => Err(ConfigError::DiffersFromFirst(flag)),
        None => Ok(()),
    }
}

/// If both are tables of weights, the flags that shape those, each with whether the two agree on it.
fn tables_agree(first: &Learner, other: &Learner) -> Option<[(&'static str, bool); 3]> {
    let own = &first.weight_table().ok()?.weights;
    let theirs = &other.weight_table().ok()?.weights;
    // A model that has lost its history or its counts would count for nothing beside one that has them.
    let keep_the_same = (own.time > first.config.start_time().into())
        == (theirs.time > other.config.start_time().into())
        && (first.totals.events > 0) == (other.totals.events > 0);
    let is_trained = |model: &Learner| model.weights_in_use() > 1;
    Some([
        ("predict_only_model", keep_the_same || !is_trained(first) || !is_trained(other)),
        ("initial_weight", own.layout.initial_weight == theirs.layout.initial_weight),
        ("initial_t", own.layout == theirs.layout),
    ])
}

/// Refuses a posterior that did not start from the `base`, or that has more than the merged model could hold.
fn check_descent(model: &Learner, first: &Learner, base: Option<&Learner>) -> Result<(), ConfigError> {
    let start = base.unwrap_or(first);
    let Some((model, start)) = model.learned.model.posterior().zip(start.learned.model.posterior()) else {
        return Ok(());
    };
    if model.has_other_predecessor(start) {
        Err(ConfigError::OwnPredecessor)
    } else if base.is_some() && model.has_lineage_of(start) == Some(false) {
        Err(ConfigError::NotFromBase)
    } else {
        Ok(())
    }
}

fn sorted_crosses(config: &Config) -> Vec<Vec<u8>> {
    let mut crosses: Vec<Vec<u8>> = config.crosses().map(Vec::from).collect();
    crosses.sort();
    crosses
}
