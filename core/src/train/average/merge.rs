//! One model from many.

use alloc::vec::Vec;
use core::fmt::Display;

use super::{Exchange, MergeState};
use crate::config::Config;
use crate::learner::Learner;
use crate::parallel::{Collective, Job, JobError, Next, Progress};
use crate::util::error::{ConfigError, Error};

/// It is fixed, so that the result does not depend on the threads, and bounds the models in memory at once.
const MOST_MAPPERS: usize = 8;

type Sum = Exchange<Option<MergeState>>;

impl Learner {
    /// The average of the `count` models that `load` gives, which must have the same learner and features. They may
    /// explore or step differently. `base` is one that they all started from, whose events then count once.
    ///
    /// A weight is averaged by how much each model has learned of it. Under an update rule that keeps no such
    /// history, it is averaged by the events that each has learned. `blame` says which model an error is about.
    pub fn merge<E>(
        threads: &mut impl Collective,
        (count, base): (usize, Option<&Self>),
        load: impl Fn(usize) -> Result<Self, E> + Sync,
        blame: impl Fn(usize, Error) -> E + Sync,
    ) -> Result<Self, E>
    where
        E: From<Error> + From<JobError> + Display + Send,
    {
        let mut merged =
            (count > 0).then(|| load(0)).ok_or_else(|| JobError::Incomplete("model to merge".into()))??;
        base.map_or(Ok(()), |base| merged.check_merge(base)).map_err(Error::from)?;
        let load = |index| {
            let mut model = load(index)?;
            merged.check_merge(&model).map_err(|error| blame(index, error.into()))?;
            base.iter().for_each(|base| model.inherit(Some(base)));
            Ok::<_, E>(model)
        };
        let job = Job::builder("merge")
            .mappers(count.min(MOST_MAPPERS))
            .map(|setup| {
                let (models, load) = (setup.partition.of(count), &load);
                Ok(move |_: &(), sum: &mut Sum, _: &mut Progress| {
                    let mut next = Sum::default();
                    for model in models.clone() {
                        let is_first = model == models.start;
                        load(model)?.pack_whole(if is_first { sum } else { &mut next });
                        if !is_first {
                            combine(sum, &mut next);
                        }
                    }
                    Ok::<(), E>(())
                })
            })
            .reduce(combine)
            .update(|| {
                |sum: Option<&mut Sum>, _: &mut ()| {
                    Ok(sum.map(core::mem::take).map_or(Next::Again, Next::Done))
                }
            })
            .build()?;
        let sum = threads.run(&job)?.unwrap_or_default();
        drop(job);
        sum.head.iter().try_for_each(|experience| merged.adopt(experience))?;
        merged.learned.model.apply_penalties();
        sum.blocks().iter().for_each(|block| merged.unpack(block));
        Ok(merged)
    }

    fn check_merge(&self, other: &Self) -> Result<(), ConfigError> {
        self.check_averaging()?;
        let (own, theirs) = (&self.config, &other.config);
        let policy = |config: &Config| {
            (
                config.task(),
                config.exploration(),
                config.cost_estimator(),
                config.is_legacy(),
                config.optimizer_state(),
            )
        };
        if policy(own) != policy(theirs) {
            return Err(ConfigError::OtherThanFirst);
        }
        let crosses = |config: &Config| {
            let mut crosses: Vec<Vec<u8>> = config.crosses().map(Vec::from).collect();
            crosses.sort();
            crosses
        };
        let (layout, other_layout) = (self.table().weights.layout, other.weight_table()?.weights.layout);
        // A model that has lost its history or its counts would have no say beside one that has them.
        let kept = |model: &Self| {
            (model.table().weights.time > model.config.start_time().into(), model.totals.events > 0)
        };
        let is_trained = |model: &Self| model.weights_in_use() > 1;
        let agreements = [
            ("predict_only_model", kept(self) == kept(other) || !is_trained(self) || !is_trained(other)),
            ("bit_precision", own.bits() == theirs.bits()),
            ("hash", own.hashes_numbers() == theirs.hashes_numbers()),
            ("hash_seed", own.hash_seed.unwrap_or(0) == theirs.hash_seed.unwrap_or(0)),
            ("quadratic", crosses(own) == crosses(theirs)),
            ("interact", own.interact == theirs.interact),
            ("permutations", own.permutations == theirs.permutations),
            ("noconstant", own.noconstant == theirs.noconstant),
            ("ignore", (own.ignore, own.keep) == (theirs.ignore, theirs.keep)),
            ("ignore_linear", own.ignore_linear == theirs.ignore_linear),
            ("ngram", (&own.ngram, &own.skips) == (&theirs.ngram, &theirs.skips)),
            (
                "loss_function",
                own.loss_function.zip(theirs.loss_function).is_none_or(|(a, b)| a == b)
                    && own.link == theirs.link,
            ),
            ("initial_weight", layout.initial_weight == other_layout.initial_weight),
            ("initial_t", layout == other_layout),
        ];
        agreements
            .into_iter()
            .find(|(_, agrees)| !agrees)
            .map_or(Ok(()), |(flag, _)| Err(ConfigError::DiffersFromFirst(flag)))
    }

    fn pack_whole(mut self, sum: &mut Sum) {
        let share = (self.totals.labelled_weight as f32).clamp(1.0, 1e15);
        sum.head = Some(self.experience(share));
        sum.resize(self.blocks())
            .iter_mut()
            .enumerate()
            .for_each(|(number, block)| self.pack(number, share, block));
    }
}

fn combine(sum: &mut Sum, other: &mut Sum) {
    sum.combine(other, |own, other| own.iter_mut().zip(other).for_each(|(own, other)| own.combine(other)));
}
