//! The best few actions of a large catalogue, for each of many contexts. `leveret-gpu` has the same for a device.

use alloc::vec::Vec;

use super::Actions;
use crate::config::Task;
use crate::data::{Batch, Event, Row};
use crate::learner::{Learner, Scratch};
use crate::model::linear::Models;
use crate::util::error::{ConfigError, Error};
use crate::util::sort::rank_of;

/// An action's position in the catalogue, and its estimated cost. Lower is better.
#[derive(Debug, Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
#[allow(missing_docs, reason = "the type documents them")]
pub struct Scored {
    pub score: f32,
    pub action: u32,
}

impl Scored {
    /// Leaves the best `count` in order. A tie goes to the earlier action.
    pub fn keep_best(all: &mut Vec<Self>, count: usize) {
        let key = |scored: &Self| u64::from(rank_of(scored.score)) << 32 | u64::from(scored.action);
        if count < all.len() {
            all.select_nth_unstable_by_key(count, key);
            all.truncate(count);
        }
        all.sort_unstable_by_key(key);
    }
}

impl Learner {
    /// For each of the contexts, which were prepared as actions are, the `count` actions with the lowest scores.
    /// Nothing is explored.
    pub fn top(
        &self,
        contexts: &Actions,
        actions: &Actions,
        count: usize,
    ) -> Result<Vec<Vec<Scored>>, Error> {
        let (contexts, actions) = (self.rows_to_score(contexts)?, self.rows_to_score(actions)?);
        let (mut scratch, mut scores, mut all) = (Scratch::default(), Vec::new(), Vec::new());
        let best_for = |(context, line): (Row, u64)| {
            let event = Event::decision(context, actions.rows());
            let mut engine = scratch.engine(&self.plan.regressor).0;
            let permutations = engine.regressor.recipe.permutations;
            engine
                .work
                .crosses
                .prepare(self.patterns(), &event, permutations)
                .map_err(|fault| fault.at(line))?;
            scores.clear();
            engine.score(
                &self.model.weights,
                &crate::features::Decision::of(&event),
                Models::one(0),
                &mut scores,
            );
            all.clear();
            all.extend(scores.iter().zip(0..).map(|(&score, action)| Scored { score, action }));
            Scored::keep_best(&mut all, count);
            Ok(all.clone())
        };
        contexts.rows().iter().zip(1..).map(best_for).collect()
    }

    /// Prepared rows after n-grams and `--ignore`, if this is a learner whose actions have one score each.
    pub fn rows_to_score(&self, prepared: &Actions) -> Result<Batch, Error> {
        let config = &self.config;
        let is_linear = !config.auto && config.net.is_none() && config.interact.is_none();
        if config.task() != Task::Actions || config.models() > 1 || !is_linear {
            let needs = "--cb_adf or --cb_explore_adf, and one linear model with no --interact";
            return Err(ConfigError::Needs { flag: "top", needs }.into());
        }
        let (all, mut scratch, mut rows) = (prepared.rows_for(self)?, Scratch::default(), Batch::default());
        for at in 0..all.len() {
            let event = Event::decision(Row::default(), all.slice(at..at + 1));
            let rewritten = self.rows_of(&event, &mut scratch).map_err(|fault| fault.at(at as u64 + 1))?;
            rows.push_row(&rewritten.0.actions.get(0));
        }
        Ok(rows)
    }
}
