//! Events that were read for no learner in particular, made into what one learner takes.

use super::label_builder::{LabelBuilder, check_choice};
use crate::config::{Config, Task};
use crate::data::{Batch, FeatureHasher, Label, ParseStats, Shape, SourceInfo};
use crate::util::error::{Error, Fault};

/// Turns a dataset's labels into one learner's, under the rules that its own text must meet.
#[derive(Debug, Clone)]
pub struct LabelAdapter {
    labels: LabelBuilder,
    source_info: SourceInfo,
    skip_malformed: bool,
    /// Whether the features' fields stay. Otherwise they go, so that no later step spends time on them.
    pub(crate) keeps_fields: bool,
}

impl LabelAdapter {
    /// An adapter from such a source to a learner with this `config`. It fails if the source cannot serve
    /// that learner.
    pub fn new(source_info: SourceInfo, config: &Config) -> Result<Self, Fault> {
        // The learner must hash names as the source did.
        let hasher = Some(FeatureHasher::new(config));
        let is_inferred = source_info.is_inferred && config.infers_types();
        source_info.join(SourceInfo {
            hasher,
            chain_hash: Some(config.chain_hash),
            is_inferred,
            affixes: config.affix_digest(),
            ..source_info
        })?;
        let mismatch = match (source_info.shape, config.task()) {
            (Shape::Groups | Shape::Decisions | Shape::Named, Task::Actions)
            | (Shape::Slots, Task::Slots)
            | (Shape::Slates, Task::Slates) => None,
            (Shape::Examples | Shape::Groups | Shape::Numbered, task) if !task.is_multiline() => None,
            (Shape::Examples, _) => {
                Some("this learner ranks groups of rows, and the data has no qid or --group")
            }
            (Shape::Numbered, _) => Some("the log has numbered actions, which need --cb N or --cb_explore N"),
            (Shape::Named, _) => Some("the log has named actions, which need --auto or --cb_explore_adf"),
            (Shape::Groups | Shape::Decisions, _) => {
                Some("the data has a row for each action, which needs --cb_adf or --cb_explore_adf")
            }
            (Shape::Slots, _) => Some("the log has slots, which need --ccb_explore_adf"),
            (Shape::Slates, _) => Some("the log has slates, which need --slates"),
        };
        if let Some(why) = mismatch {
            return Err(Fault::Structure(why));
        }
        let labels = LabelBuilder::new(config);
        Ok(Self {
            labels,
            source_info,
            skip_malformed: config.skip_malformed,
            keeps_fields: config.needs_fields(),
        })
    }

    /// What the events are once they have been adapted.
    pub fn source_info(&self) -> SourceInfo {
        SourceInfo {
            shape: if self.ungroups() { Shape::Examples } else { self.source_info.shape },
            ..self.source_info
        }
    }

    /// Adapts the events of `batch`. Under `--skip_malformed`, those that the learner cannot take are left
    /// out, and counted in `stats`.
    pub fn apply(&mut self, batch: &mut Batch, stats: &mut ParseStats) -> Result<(), Error> {
        if self.ungroups() {
            batch.ungroup();
        }
        if !self.keeps_fields {
            batch.drop_fields();
        }
        batch.drop_zeros();
        // Once an event has been left out, `kept` has copies of the good ones before `copied`.
        let mut kept = Batch::default();
        let mut copied = 0;
        for event in 0..batch.len() {
            let header = batch.header_mut(event);
            match self.label(header.label).map_err(|fault| fault.at(header.line)) {
                Ok(label) => header.label = label,
                Err(error) => {
                    stats.skip(error, self.skip_malformed)?;
                    kept.extend_events(batch, copied..event, 0);
                    copied = event + 1;
                }
            }
        }
        if copied > 0 {
            kept.extend_events(batch, copied..batch.len(), 0);
            *batch = kept;
        }
        Ok(())
    }

    /// The error that [`Self::apply`] would give, if any.
    pub(crate) fn check(&mut self, batch: &Batch) -> Result<(), Error> {
        if self.skip_malformed {
            return Ok(());
        }
        let ungroups = self.ungroups();
        for event in batch.events() {
            self.label(event.label).map_err(|fault| fault.at(event.line))?;
            if ungroups {
                for row in event.actions.row_headers() {
                    self.label(row.as_example().label).map_err(|fault| fault.at(row.line))?;
                }
            }
        }
        Ok(())
    }

    /// Whether each row of a group becomes an event, because the learner takes one row at a time.
    fn ungroups(&self) -> bool {
        self.source_info.shape == Shape::Groups && !self.labels.rules.task.is_multiline()
    }

    /// The label that the learner takes for one that the source has.
    #[inline]
    pub(crate) fn label(&mut self, label: Label) -> Result<Label, Fault> {
        match (label, self.labels.rules.task) {
            (Label::None | Label::SaveRequest, _) | (Label::Outcome(_), Task::Actions) => Ok(label),
            (Label::Outcome(outcome), Task::Numbered { actions }) => {
                check_choice("action", outcome.action + 1, 1, actions)?;
                Ok(label)
            }
            (Label::Outcome(_), _) => {
                Err(Fault::Label("a reward and a probability need a bandit, such as --cb_explore N"))
            }
            (Label::Value { target, initial }, Task::Regression) => {
                // A table's two classes are often 0 and 1.
                let is_negative = target == 0.0 && self.source_info.is_table && self.labels.rules.are_signs();
                let target = if is_negative { -1.0 } else { target };
                self.labels.set_target(target, initial)?;
                Ok(Label::Value { target, initial })
            }
            (Label::Class(class), Task::Regression) => {
                self.label(Label::Value { target: class as f32, initial: 0.0 })
            }
            (_, Task::Numbered { .. }) => Err(Fault::Label(
                "a bandit learns from an action, a reward and a probability; for classes, use --cbify",
            )),
            (Label::Value { target, initial: 0.0 }, _) if target as u32 as f32 == target => {
                self.label(Label::Class(target as u32))
            }
            (Label::Value { .. }, _) => Err(Fault::Label("a class must be a whole number, 0 or more")),
            (Label::Class(class), _) => {
                self.labels.set_class(class)?;
                Ok(label)
            }
        }
    }
}
