//! The best few actions of a large catalogue, for each of many contexts. `leveret-gpu` has the same for a device.

use alloc::vec::Vec;

use super::{Actions, Learner, Scratch};
use crate::config::Use;
use crate::data::{Batch, Event, Row};
use crate::features::Decision;
use crate::model::{Heads, ModelScratch, Query};
use crate::util::error::Error;
use crate::util::sort::to_sort_key;

/// An action of a catalogue, with its score.
#[derive(Debug, Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Scored {
    /// Its estimated cost. Lower is better.
    pub score: f32,
    /// Its position in the catalogue.
    pub action: u32,
}

impl Scored {
    /// Leaves the best `count` in order. A tie goes to the earlier action.
    #[doc(hidden)]
    pub fn keep_best(all: &mut Vec<Self>, count: usize) {
        let key = |scored: &Self| u64::from(to_sort_key(scored.score)) << 32 | u64::from(scored.action);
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
        let contexts = self.rows_to_score(contexts)?;
        let actions = self.rows_to_score(actions)?;
        let mut scratch = ModelScratch::default();
        let mut costs = Vec::new();
        let mut scored = Vec::new();
        let mut best = Vec::new();
        for (context, line) in contexts.rows().iter().zip(1..) {
            let event = Event::decision(context, actions.rows());
            let crossed = scratch.crosses.prepare(&self.pipeline.patterns, &event, self.config.permutations);
            crossed.map_err(|fault| fault.at(line))?;
            costs.clear();
            self.learned.model.estimate(
                &mut Query::new(Decision::of(&event), &mut scratch),
                Heads::one(0),
                &mut costs,
            );
            scored.clear();
            scored.extend(costs.iter().zip(0..).map(|(&score, action)| Scored { score, action }));
            Scored::keep_best(&mut scored, count);
            best.push(scored.clone());
        }
        Ok(best)
    }

    /// Prepared rows after n-grams and `--ignore`, if this is a learner whose actions have one score each.
    pub fn rows_to_score(&self, prepared: &Actions) -> Result<Batch, Error> {
        self.config.check_use(Use::Top)?;
        let given = prepared.rows_for(self)?;
        let mut scratch = Scratch::default();
        let mut rows = Batch::default();
        for position in 0..given.len() {
            let event = Event::decision(Row::default(), given.slice(position..position + 1));
            let rewritten = self.pipeline.rows_of(&event, self.state, &mut scratch);
            let (decision, _) = rewritten.map_err(|fault| fault.at(position as u64 + 1))?;
            rows.push_row(&decision.actions.get(0));
        }
        Ok(rows)
    }
}
