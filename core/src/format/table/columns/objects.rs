//! A table whose rows are Vowpal Wabbit's JSON objects, as a log of those is once it has been converted.

use super::{Cells, Heading, RowRange};
use crate::config::{Config, Task};
use crate::data::{Batch, ParseStats, Roles, SourceInfo};
use crate::format::table::Wanted;
use crate::format::{Parser, Tape, check_event_size};
use crate::util::error::{Error, Fault};
use crate::util::number::round_trip_text;

/// The parser for a table's rows, if they are such objects. That is so under `--json` and `--dsjson`, and if no column has
/// been given a role, where one has the name of a part of such an event.
pub(super) fn parser_for(
    headings: &[Heading],
    roles: &Roles,
    wanted: Wanted,
    config: &Config,
    given: &Parser,
) -> Option<Parser> {
    let has = |key: &str| headings.iter().any(|heading| heading.path.iter().any(|name| name == key));
    let is_json = config.json || config.dsjson;
    let has_label = has("_label_cost") || has("_outcomes");
    let knows_roles = wanted.schema.is_some_and(|schema| !schema.roles.columns.is_empty());
    let has_rows = has("_multi") || has("_slots") || has("c") && has("a") && has("p") && has("_labelIndex");
    if !(is_json || roles.columns.is_empty() && (has_label || has_rows && !knows_roles)) {
        return None;
    }
    let mut parser = given.clone();
    // A dataset is read for no learner, so the columns show what its events are.
    if config.task() == Task::Regression && has_rows && !wanted.needs_label {
        let has_slots = has("_slots") || has("_outcomes");
        let config = Config { cb_adf: !has_slots, ccb_explore_adf: has_slots, ..config.clone() };
        parser = Parser {
            keeps_names: given.keeps_names,
            keeps_fields: given.keeps_fields,
            ..Parser::new(&config, given.level)
        };
    }
    Some(parser.joining_strings(is_json && !config.chain_hash))
}

pub(super) fn source_info(parser: &Parser) -> SourceInfo {
    SourceInfo {
        is_table: false,
        chain_hash: parser.dialect.filter(|_| !parser.infers_types).map(|_| parser.chain_hash),
        is_inferred: parser.infers_types,
        ..SourceInfo::of_table(parser.labels.rules.shape(), Some(parser.hasher))
    }
}

/// Appends the events of some rows. Their only column has each row as one object.
pub(super) fn parse<C: Cells>(
    parser: &mut Parser,
    ranges: &[RowRange<C>],
    tape: &mut Tape,
    batch: &mut Batch,
) -> Result<ParseStats, Error> {
    tape.bytes.clear();
    let rows = ranges.iter().flat_map(|range| range.rows.clone().map(|row| (&range.columns[0], row)));
    for (line, (objects, row)) in (1..).zip(rows) {
        let start = tape.bytes.len();
        objects.record(row, tape).map_err(|cell| {
            Fault::malformed(round_trip_text(cell.number as f32).as_bytes(), cell.expected).at(line)
        })?;
        check_event_size(tape.bytes.len() - start).map_err(|fault| fault.at(line))?;
    }
    parser.parse_values(tape, batch)
}
