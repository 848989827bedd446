//! The ways to make a model of a log.

use clap::ValueEnum;
use leveret::replicas::Replicas;
use leveret::{Error, Learner, ThreadedLearner};
use leveret_core::average::{Models, merge};
use leveret_core::parallel::OneThread;
use serde::Serialize;

use crate::log::{Log, Unweighted};

const SHARDS: usize = 8;
/// Vowpal Wabbit's estimators, for which Leveret gives its answers. They explore as little as `--auto` does.
const VW_FLAGS: &str = "--cb_explore_adf -q :: --epsilon 0.01 --cb_type";
const VW_TYPES: [&str; 3] = ["ips", "dr", "mtr"];

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Trainer {
    /// `--auto`.
    Auto,
    /// The same, on a log whose probabilities are all alike.
    Unweighted,
    /// Whichever of Vowpal Wabbit's estimators earns most.
    VwBest,
    /// `--auto --replicas 8`.
    Replicas,
    /// `--auto` on each of eight shards, and then `merge`.
    Merged,
    /// The same, from a base that has learned the first quarter of the log.
    Devices,
    /// `--auto` on one of the eight shards.
    OneShard,
}

impl Trainer {
    pub fn score(self, log: &Log) -> Result<f64, Error> {
        let events = &log.events;
        let blank = || Learner::new("--auto");
        let model = match self {
            Self::Auto => train(blank()?, events)?,
            Self::Unweighted => train(blank()?, events.iter().map(Unweighted))?,
            Self::VwBest => {
                let score = |kind| log.score(&train(Learner::new(&format!("{VW_FLAGS} {kind}"))?, events)?);
                return VW_TYPES.into_iter().try_fold(f64::MIN, |best, kind| Ok(best.max(score(kind)?)));
            }
            Self::Replicas => {
                let replicas = Replicas::new(SHARDS.try_into().expect("there are shards"));
                let threaded = ThreadedLearner::start(blank()?, replicas, None)?;
                events.iter().try_for_each(|event| threaded.learn_value(event))?;
                threaded.finish()?.0
            }
            Self::Merged => merge_shards(events, None)?,
            Self::Devices => {
                let (first, rest) = events.split_at(events.len() / 4);
                merge_shards(rest, Some(&train(blank()?, first)?))?
            }
            Self::OneShard => train(blank()?, events.iter().step_by(SHARDS))?,
        };
        log.score(&model)
    }
}

fn train(mut learner: Learner, events: impl IntoIterator<Item: Serialize>) -> Result<Learner, Error> {
    events.into_iter().try_for_each(|event| learner.learn_value(&event).map(drop))?;
    Ok(learner)
}

fn merge_shards(events: &[impl Serialize], base: Option<&Learner>) -> Result<Learner, Error> {
    let train_shard = |shard: usize| {
        let start = base.map_or_else(|| Learner::new("--auto"), |base| Learner::load(&base.save()))?;
        Ok(train(start, events.iter().skip(shard).step_by(SHARDS))?.save())
    };
    let files = (0..SHARDS).map(train_shard).collect::<Result<Vec<_>, Error>>()?;
    let load = |shard: usize| Learner::load(&files[shard]).map(Into::into);
    let models = Models { count: SHARDS, load: &load, locate: &|_, error| error };
    merge(&mut OneThread, &models, base.map(Learner::engine)).map(Into::into)
}
