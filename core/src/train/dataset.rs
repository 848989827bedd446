//! Training on a [`Dataset`].

use super::minibatch::Source;
use super::{Observer, Training};
use crate::config::Config;
use crate::data::{Batch, Dataset, ParseStats};
use crate::format::LabelAdapter;
use crate::learner::{Learner, Scratch};
use crate::util::error::{Error, Fault};

impl Dataset {
    /// Has `learner` learn the events, in as many passes as its flags ask for. If a label does not suit it,
    /// nothing is learned.
    pub fn train<O: Observer>(
        &self,
        learner: &mut Learner,
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<Training, O::Error> {
        if self.is_empty() {
            return Err(Fault::Empty("the dataset is empty").at(1).into());
        }
        let mut fit = LabelAdapter::new(self.reading, learner.config()).map_err(|fault| fault.at(1))?;
        fit.check(&self.batch)?;
        let (mut training, mut piece) = (Training::new(learner), Batch::default());
        loop {
            for events in self.pieces() {
                let mut parsed = ParseStats::default();
                self.copy_to(events, &mut piece);
                fit.apply(&mut piece, &mut parsed)?;
                training.feed(learner, (&piece, parsed), scratch, observer)?;
            }
            if !training.end_pass(learner)? {
                return Ok(training);
            }
        }
    }

    /// The events as a learner with this `config` takes them, pass after pass.
    pub fn source<E: From<Error>>(&self, config: &Config) -> Result<impl Source<E> + use<'_, E>, Error> {
        let mut fit = LabelAdapter::new(self.reading, config).map_err(|fault| fault.at(1))?;
        fit.check(&self.batch)?;
        let mut pieces = self.pieces();
        Ok(move |piece: &mut Batch| {
            let (Some(events), mut parsed) = (pieces.next(), ParseStats::default()) else {
                pieces = self.pieces();
                return Ok(None);
            };
            self.copy_to(events, piece);
            fit.apply(piece, &mut parsed)?;
            Ok(Some(parsed))
        })
    }
}
