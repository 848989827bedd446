//! From a table's rows to events.

use alloc::{borrow::ToOwned, collections::BTreeMap, vec::Vec};

use xxhash_rust::xxh3::xxh3_64;

use super::layout::TableLayout;
use super::{TableOptions, for_each_line};
use crate::data::roles::Role;
use crate::data::{Batch, EventHeader, Label, Outcome, ParseStats, RowHeader, Shape};
use crate::format::is_usable;
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_GROUP_SIZE;

/// The first rows of a table, which show how it is written.
pub(super) const SAMPLED_ROWS: usize = 100;
/// The fewest rows that can show that a table's groups are not together.
const MIN_ROWS_TO_JUDGE: usize = 20;

const SPLIT_GROUPS: Fault =
    Fault::Structure("the rows of each group are not next to each other; sort the table by its group column");

/// The numbers in a row that are not features: one for each [`Role`] that the row fills.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RowLabels {
    pub label: Option<f32>,
    pub weight: Option<f32>,
    /// The number of the action that was taken, from 1.
    pub action: Option<f32>,
    pub reward: Option<f32>,
    pub probability: Option<f32>,
}

/// Makes events of a table's rows. A reader adds a row's features to `batch`, calls [`Self::end_row`], and passes the
/// result of it all to [`Self::skip_or_fail`].
pub(super) struct EventBuilder<'b> {
    pub batch: &'b mut Batch,
    shape: Shape,
    skip_malformed: bool,
    stats: ParseStats,
    group: Option<OpenGroup>,
    /// What the rows of the latest group have in their group column.
    group_key: Vec<u8>,
    /// Whether each decision so far had an outcome, by the hash of its key.
    ended_groups: BTreeMap<u64, bool>,
    /// The line of a decision whose rows have turned out not to be together.
    split_group: Option<u64>,
    /// Working memory for a word.
    pub word: Vec<u8>,
}

/// A group to which more rows may be added.
#[derive(Clone, Copy)]
struct OpenGroup {
    header: EventHeader,
    rows: u32,
    /// The number of its rows plus that of its features.
    size: usize,
}

impl RowLabels {
    pub fn set(&mut self, role: Role, value: f32) {
        match role {
            Role::Label => self.label = Some(value),
            Role::Weight => self.weight = Some(value),
            Role::Action => self.action = Some(value),
            Role::Reward => self.reward = Some(value),
            Role::Probability => self.probability = Some(value),
            Role::Group | Role::Tag | Role::Actions => {}
        }
    }

    /// The position of the action that was taken, from 0.
    pub fn action_index(&self) -> Result<Option<u32>, Fault> {
        let Some(action) = self.action else { return Ok(None) };
        if action == 0.0 {
            return Err(Fault::Label(
                "actions count from 1; for a log that counts from 0, add --first_action 0",
            ));
        }
        if action as u32 as f32 != action || action >= (1 << 24) as f32 {
            return Err(Fault::Label("an action must be a whole number, from the first action up to 2^24"));
        }
        Ok(Some(action as u32 - 1))
    }

    /// The header of a decision that has a shared row, and in which the action at this position was taken.
    pub fn decision_header(&self, action: Option<u32>, line: u64) -> Result<EventHeader, Fault> {
        let weight = self.weight.unwrap_or(1.0);
        check_label_and_weight(None, weight)?;
        Ok(EventHeader {
            has_shared: true,
            label: self.outcome(action)?,
            weight,
            ..EventHeader::on_line(line)
        })
    }

    /// The outcome of the action at this position, or no label if the row has neither reward nor probability.
    fn outcome(&self, action: Option<u32>) -> Result<Label, Fault> {
        match (action, self.reward, self.probability) {
            (_, None, None) => Ok(Label::None),
            (Some(action), Some(reward), Some(probability)) => {
                let outcome = Outcome { action, cost: 0.0 - reward, probability };
                outcome.check()?;
                Ok(Label::Outcome(outcome))
            }
            (None, ..) => Err(Fault::Label("the row has an outcome and no action")),
            (_, None, _) => Err(Fault::Label("the row has a probability and no reward; write 0 for none")),
            (.., None) => Err(Fault::Label("the row has a reward and no probability")),
        }
    }
}

impl<'b> EventBuilder<'b> {
    pub fn new(batch: &'b mut Batch, shape: Shape, options: &TableOptions) -> Self {
        Self {
            batch,
            shape,
            skip_malformed: options.skip_malformed,
            stats: ParseStats::default(),
            group: None,
            group_key: Vec::new(),
            ended_groups: BTreeMap::new(),
            split_group: None,
            word: Vec::new(),
        }
    }

    /// Reads a whole text that has a row on each line. `read_row` gets each line that is not blank, without the blanks
    /// around it, and its number.
    #[inline]
    pub fn read_lines(
        mut self,
        text: &[u8],
        mut read_row: impl FnMut(&mut Self, &[u8], u64) -> Result<(), Fault>,
    ) -> Result<ParseStats, Error> {
        let lines = for_each_line(text, |row, line| {
            let result = read_row(&mut self, row, line);
            self.skip_or_fail(result, line)
        })?;
        self.finish(lines)
    }

    /// Ends the row whose features are in the batch. If the table has groups, consecutive rows with the same
    /// `group_key` are one event.
    #[inline]
    pub fn end_row(
        &mut self,
        labels: &RowLabels,
        group_key: &[u8],
        tag: &[u8],
        line: u64,
    ) -> Result<(), Fault> {
        let row = RowHeader { label: labels.label, weight: labels.weight.unwrap_or(1.0), line };
        check_label_and_weight(row.label, row.weight)?;
        let header = match self.shape {
            Shape::Examples => row.as_example(),
            Shape::Numbered => {
                EventHeader { label: labels.outcome(labels.action_index()?)?, ..row.as_example() }
            }
            _ => return self.end_row_of_group(labels, row, group_key, tag),
        };
        self.batch.end_row(tag);
        self.batch.end_event(header);
        Ok(())
    }

    /// As [`Self::end_row`], in a table of the shape [`Shape::Named`]. The action's `name` may be empty.
    pub fn end_named_row(
        &mut self,
        layout: &TableLayout,
        labels: &RowLabels,
        name: &[u8],
        tag: &[u8],
        line: u64,
    ) -> Result<(), Fault> {
        let header = labels.decision_header((!name.is_empty()).then_some(0), line)?;
        self.batch.end_row(tag);
        layout.end_action(name, &mut self.word, self.batch);
        self.batch.end_event(header);
        Ok(())
    }

    /// Takes the `result` of reading a row. A bad row is taken out of the batch, and then counted under
    /// `--skip_malformed`, or else is an error.
    #[inline]
    pub fn skip_or_fail(&mut self, result: Result<(), Fault>, line: u64) -> Result<(), Error> {
        let Err(fault) = result else { return Ok(()) };
        self.batch.abandon_row();
        let skipped = self.stats.skip(fault.at(line), self.skip_malformed);
        if skipped.is_err() {
            // This drops the rows of the open group, so that the batch holds only whole events.
            self.batch.truncate(self.batch.len());
        }
        skipped
    }

    /// Ends the last event of a text that had this many `lines`.
    pub fn finish(mut self, lines: u64) -> Result<ParseStats, Error> {
        self.end_group();
        match self.split_group {
            Some(line) => Err(SPLIT_GROUPS.at(line)),
            None => Ok(ParseStats { lines, ..self.stats }),
        }
    }

    fn end_row_of_group(
        &mut self,
        labels: &RowLabels,
        row: RowHeader,
        key: &[u8],
        tag: &[u8],
    ) -> Result<(), Fault> {
        if self.group_key != key {
            self.end_group();
            key.clone_into(&mut self.group_key);
        }
        // A copy is changed, so that a row which is refused leaves the group as it was.
        let unlabelled = EventHeader::on_line(row.line);
        let mut group = self.group.unwrap_or(OpenGroup { header: unlabelled, rows: 0, size: 0 });
        group.size += 1 + self.batch.open_features().len();
        if group.size > MAX_GROUP_SIZE {
            return Err(Fault::TooLarge { what: "the group's rows and features", limit: MAX_GROUP_SIZE });
        }
        let outcome = labels.outcome(Some(group.rows))?;
        if outcome != Label::None {
            if group.header.label != Label::None {
                return Err(Fault::Label(
                    "a second row of the group has an outcome; leave it empty for the actions not taken",
                ));
            }
            group.header.label = outcome;
            group.header.weight = row.weight;
        }
        self.batch.end_row(tag);
        if self.shape == Shape::Groups {
            self.batch.push_row_header(row);
        }
        group.rows += 1;
        self.group = Some(group);
        Ok(())
    }

    fn end_group(&mut self) {
        let Some(group) = self.group.take() else { return };
        self.batch.end_event(group.header);
        // A key may be used again, but a part with an outcome and a part without are one decision.
        let has_outcome = group.header.label != Label::None;
        if self.shape == Shape::Decisions
            && self.ended_groups.insert(xxh3_64(&self.group_key), has_outcome) == Some(!has_outcome)
        {
            self.split_group.get_or_insert(group.header.line);
        }
    }
}

#[inline]
pub(super) fn check_label_and_weight(label: Option<f32>, weight: f32) -> Result<(), Fault> {
    if !(0.0..=f32::MAX).contains(&weight) {
        return Err(Fault::Label("the weight must be finite and not negative"));
    }
    if !label.is_none_or(is_usable) {
        return Err(Fault::Label("the label is not finite, or too large to square"));
    }
    Ok(())
}

/// Fails if nearly every one of a table's first rows starts a group, and those are to be ranked. `next_key` gives each
/// row's cell in the group column.
pub(super) fn check_first_groups(
    layout: &TableLayout,
    mut next_key: impl FnMut(usize) -> Option<Vec<u8>>,
) -> Result<(), Fault> {
    let is_ranked = layout.shape == Shape::Decisions || layout.options.names_actions;
    let Some(column) = layout.column_of(Role::Group).filter(|_| is_ranked) else { return Ok(()) };
    let keys: Vec<Vec<u8>> = core::iter::from_fn(|| next_key(column)).take(SAMPLED_ROWS).collect();
    let groups = keys.chunk_by(|key, next| key == next).count();
    if keys.len() >= MIN_ROWS_TO_JUDGE && 10 * groups > 9 * keys.len() { Err(SPLIT_GROUPS) } else { Ok(()) }
}

#[inline]
pub(super) fn checked_tag(tag: &[u8]) -> Result<&[u8], Fault> {
    if tag.contains(&b'\n') { Err(Fault::malformed(tag, "a tag, which is one line")) } else { Ok(tag) }
}
