//! The default policy's model on its way to being added to others. It has no blocks, and goes whole.

use alloc::boxed::Box;

use fearless_simd::Level;
use serde::de::{Deserialize, Deserializer, Error as _};
use serde::{Serialize, Serializer};

use crate::config::Config;
use crate::learner::Learner;
use crate::model::Auto;
use crate::parallel::Partition;
use crate::util::error::Error;

/// What one or more learners have learned, in a learner that has nothing else. It is sent as `.lvr`.
#[derive(Debug)]
pub struct Posterior(Box<Learner>);

impl Posterior {
    /// Adds other learners' to it.
    pub fn combine(&mut self, other: &Self) {
        if let (Some(own), Some(other)) = (self.0.learned.model.posterior_mut(), other.model()) {
            own.absorb(other);
        }
    }

    pub(super) fn model(&self) -> Option<&Auto> {
        self.0.learned.model.posterior()
    }
}

#[doc(hidden)]
impl Learner {
    /// A copy of what it has learned, if it is merged by adding that, and not by blocks.
    pub fn posterior(&self) -> Result<Option<Posterior>, Error> {
        let Some(model) = self.learned.model.posterior() else { return Ok(None) };
        let copy = Self::with_model(self.config.clone(), self.level, |_| Ok(Box::new(model.clone())))?;
        Ok(Some(Posterior(Box::new(copy))))
    }

    /// The most bytes that its posterior can take when it is sent, or 0 if it has none.
    pub fn largest_posterior(&self) -> usize {
        /// For each of `2^bits` weights, and for the regressions and the embeddings.
        const PER_WEIGHT: u64 = 64;
        const FIXED: u64 = 256 << 20;
        let bytes = self.learned.model.posterior().map_or(0, |_| FIXED + (PER_WEIGHT << self.config.bits()));
        bytes.min(usize::MAX as u64 / 2) as usize
    }

    /// Says that it learns only one in this many of a run's events, or 1 once that is over.
    pub fn set_replicas(&mut self, count: usize) {
        if let Some(model) = self.learned.model.posterior_mut() {
            model.set_replicas(count);
        }
    }

    /// Its part in the sum of several learners that all started from `base`.
    pub fn posterior_above(
        &self,
        base: &Posterior,
        partition: Partition,
    ) -> Result<Option<Posterior>, Error> {
        let mut part = self.posterior()?;
        if let Some((part, base)) =
            part.as_mut().and_then(|part| part.0.learned.model.posterior_mut()).zip(base.model())
        {
            part.discount(base, partition.index == 0, partition.count);
        }
        Ok(part)
    }

    /// Takes the sum of all the parts for its own.
    pub fn adopt_posterior(&mut self, sum: &Posterior) {
        if let (Some(own), Some(sum)) = (self.learned.model.posterior_mut(), sum.model()) {
            own.adopt(sum);
        }
    }
}

impl Serialize for Posterior {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0.snapshot())
    }
}

impl<'de> Deserialize<'de> for Posterior {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = <&[u8]>::deserialize(deserializer)?;
        let learner = Learner::load(file, &Config::default(), Level::baseline()).map_err(D::Error::custom)?;
        Ok(Self(Box::new(learner)))
    }
}
