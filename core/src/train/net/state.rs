//! All that changes as a run goes on, and so all that resuming it needs.

use alloc::vec::Vec;

use super::Checkup;
use super::jobs::{Sums, Tally};
use super::sampler::Sampler;
use super::setup::Plan;
use crate::model::net::adam::Adam;
use crate::model::net::lists::{MISFIT, get_into, put_list};
use crate::model::net::{Confusion, Net};
use crate::util::bytes::{Field, Reader};
use crate::util::error::FileError;

#[derive(Debug, Clone)]
pub(crate) struct State {
    /// It takes scaled inputs.
    pub net: Net,
    /// Empty under plain descent.
    pub adam: Adam,
    pub adam_rate: f32,
    pub sampler: Sampler,
    pub batches: u64,
    pub rows: u64,
    /// Since the last validation.
    pub tally: Tally,
    /// The validations that came when they were due. One at a pause does not count, or pausing would change the run.
    pub history: Vec<Checkup>,
    /// The best of those, and its net, which takes raw inputs.
    pub best: usize,
    pub best_net: Net,
    /// Validations since the last that gained anything.
    pub stale: u32,
}

impl State {
    /// Takes one step.
    pub fn learn(&mut self, sums: &Sums, plan: &Plan) {
        let share = 1.0 / sums.tally.rows as f32;
        match plan.descent {
            Some(descent) => descent.step(&mut self.net, &sums.gradient, share, self.batches),
            None => self.adam.step(&mut self.net, &sums.gradient, share, self.adam_rate, self.batches + 1),
        }
        sums.urgencies.iter().for_each(|(entry, urgency)| self.sampler.record(*entry, *urgency));
        self.tally.add(&sums.tally);
        (self.batches, self.rows) = (self.batches + 1, self.rows + sums.tally.rows);
    }

    pub fn must_pause(&self, plan: &Plan) -> bool {
        self.is_due(plan) || self.batches >= plan.limit || !self.tally.weighted_error.is_finite()
    }

    /// The first validations come sooner: whenever the rows have grown fourfold.
    pub fn is_due(&self, plan: &Plan) -> bool {
        let before = self.rows - self.tally.rows;
        self.history.is_empty()
            || self.tally.rows >= plan.interval.min((3 * before).max(plan.interval / 16)).max(1)
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        for floats in [
            &self.net.weights,
            &self.best_net.weights,
            &self.adam.means,
            &self.adam.squares,
            &self.adam.average,
        ] {
            put_list(out, floats.iter().copied());
        }
        self.sampler.write(out);
        self.adam_rate.put(out);
        [self.batches, self.rows, self.tally.rows].into_iter().for_each(|count| count.put(out));
        [self.tally.error, self.tally.weighted_error].into_iter().for_each(|sum| sum.put(out));
        put_confusion(&self.tally.confusion, out);
        [self.stale, self.best as u32, self.history.len() as u32]
            .into_iter()
            .for_each(|count| count.put(out));
        for it in &self.history {
            [it.batches, it.rows].into_iter().for_each(|count| count.put(out));
            [it.learning_rate, it.cutoff].into_iter().for_each(|float| float.put(out));
            let floats = [it.training_error, it.training_weighted_error, it.error, it.weighted_error, it.auc];
            floats.into_iter().for_each(|float| float.put(out));
            [it.training_confusion, it.confusion].iter().for_each(|confusion| put_confusion(confusion, out));
        }
    }

    /// Goes on from where a run on the same rows and options wrote its state.
    pub fn read(&mut self, state: &mut Reader) -> Result<(), FileError> {
        let Adam { means, squares, average } = &mut self.adam;
        for floats in [&mut self.net.weights, &mut self.best_net.weights, means, squares, average] {
            get_into(state, floats)?;
        }
        self.sampler.read(state)?;
        (self.adam_rate, self.batches, self.rows) = (state.get()?, get_count(state)?, get_count(state)?);
        self.tally = Tally {
            rows: get_count(state)?,
            error: state.get()?,
            weighted_error: state.get()?,
            confusion: get_confusion(state)?,
        };
        (self.stale, self.best) = (state.get()?, state.get::<u32>()? as usize);
        for _ in 0..state.get::<u32>()? {
            self.history.push(Checkup {
                batches: state.get()?,
                rows: state.get()?,
                learning_rate: state.get()?,
                cutoff: state.get()?,
                training_error: state.get()?,
                training_weighted_error: state.get()?,
                error: state.get()?,
                weighted_error: state.get()?,
                auc: state.get()?,
                training_confusion: get_confusion(state)?,
                confusion: get_confusion(state)?,
            });
        }
        if self.best < self.history.len().max(1) && self.tally.rows <= self.rows {
            Ok(())
        } else {
            Err(MISFIT)
        }
    }
}

fn put_confusion(it: &Confusion, out: &mut Vec<u8>) {
    [it.true_positives, it.false_positives, it.true_negatives, it.false_negatives]
        .into_iter()
        .for_each(|count| count.put(out));
}

fn get_confusion(state: &mut Reader) -> Result<Confusion, FileError> {
    Ok(Confusion {
        true_positives: get_count(state)?,
        false_positives: get_count(state)?,
        true_negatives: get_count(state)?,
        false_negatives: get_count(state)?,
    })
}

/// A count that is far from overflowing.
fn get_count(state: &mut Reader) -> Result<u64, FileError> {
    Some(state.get()?).filter(|count| *count < 1 << 60).ok_or(MISFIT)
}
