//! Which columns of a bandit's log have which role, to judge by their names and first rows.

use alloc::{string::String, vec, vec::Vec};

use super::Csv;
use super::cell::Cell;
use super::cursor::RowCursor;
use super::header::CsvHeader;
use crate::data::roles::{Role, Roles, is_called};

/// The roles that are guessed.
const GUESSED_ROLES: [Role; 4] = [Role::Reward, Role::Probability, Role::Action, Role::Group];

/// How to read a table, as far as its start shows.
pub(crate) struct TableGuess {
    pub csv: Csv,
    /// The names in the header.
    pub columns: Vec<String>,
}

/// The start of a table, whose header has been found.
struct TableStart<'a> {
    text: &'a [u8],
    is_whole: bool,
    header: CsvHeader,
}

/// How many cells of each kind the first rows have in one column.
#[derive(Clone, Default)]
struct CellCounts {
    missing: usize,
    numbers: usize,
    number_like: usize,
}

impl TableGuess {
    /// Examines the `start` of a text. Roles are guessed unless `given` has some. `None` if the text does not look
    /// like a table.
    pub fn of(start: &[u8], is_whole: bool, given: &Csv) -> Option<Self> {
        // The header is the row that has the most of the usual names.
        let mut sought = given.clone();
        sought.roles.ignored.extend(GUESSED_ROLES.into_iter().flat_map(usual_names));
        let header = CsvHeader::find(start, is_whole, &sought)?.below_titles(start, is_whole);
        let is_sought = |cell: &Vec<u8>| sought.roles.required().any(|name| is_called(cell, name));
        if header.width < 3 || (header.separator == b'|' && !header.names.iter().any(is_sought)) {
            return None;
        }
        let mut columns: Vec<String> =
            header.names.iter().map(|name| String::from_utf8_lossy(name).into()).collect();
        let table = TableStart { text: start, is_whole, header };

        let mut csv = given.clone();
        if csv.roles.required().next().is_none() {
            guess_roles(&columns, &table.cell_counts(), &mut csv.roles);
        }
        columns.retain(|name| !name.is_empty());
        Some(Self { csv, columns })
    }
}

impl TableStart<'_> {
    fn cell_counts(&self) -> Vec<CellCounts> {
        let mut columns = vec![CellCounts::default(); self.header.names.len()];
        self.for_each_row(|row| {
            for (counts, text) in columns.iter_mut().zip(row.cells()) {
                match Cell::read(text, None) {
                    Cell::Missing => counts.missing += 1,
                    Cell::Number(_) | Cell::Ambiguous => counts.numbers += 1,
                    Cell::NumberLike => counts.number_like += 1,
                    Cell::Word => {}
                }
            }
        });
        columns
    }

    fn for_each_row(&self, mut visit: impl FnMut(&RowCursor)) {
        let mut row = self.header.rows_in(self.text);
        while row.advance_to_complete_row(self.is_whole) {
            if !row.repeats_header(&self.header.names) {
                visit(&row);
            }
        }
    }
}

/// The usual names of a role's column, the surest first. Each comes with underscores, and then with spaces.
fn usual_names(role: Role) -> impl Iterator<Item = String> {
    let names: &[&str] = match role {
        Role::Reward => &["reward", "click", "clicked", "conversion", "converted", "revenue"],
        Role::Probability => &["probability", "propensity", "propensity_score", "pscore", "prob", "p"],
        Role::Action => {
            &["action", "chosen_action", "action_id", "arm", "variant", "treatment", "item", "item_id"]
        }
        Role::Group => &["group", "decision", "decision_id", "event", "event_id", "request_id"],
        Role::Label | Role::Weight | Role::Tag | Role::Actions => &[],
    };
    names.iter().flat_map(|name| [String::from(*name), name.replace('_', " ")])
}

/// Gives each guessed role to the column that has its surest name, and finds the categorical columns.
fn guess_roles(columns: &[String], counts: &[CellCounts], roles: &mut Roles) {
    // The columns that have one of a role's names, the surest first.
    let matches = |role: Role| {
        usual_names(role).filter_map(|name| columns.iter().position(|it| is_called(it.as_bytes(), &name)))
    };
    let best_match = |role: Role| matches(role).next();
    // A log with a row for each action leaves the probability empty on those that were not taken.
    let has_untaken_rows = best_match(Role::Probability).is_some_and(|column| counts[column].missing > 0);
    let is_grouped =
        best_match(Role::Group).is_some() && (has_untaken_rows || best_match(Role::Action).is_none());

    let mut named_roles = vec![None; columns.len()];
    for role in GUESSED_ROLES {
        for column in matches(role) {
            named_roles[column] = Some(role);
        }
    }
    for (column, name) in columns.iter().cloned().enumerate().filter(|(_, name)| !name.is_empty()) {
        match named_roles[column] {
            Some(Role::Action) if is_grouped => roles.categorical.push(name),
            Some(Role::Group) if !is_grouped => roles.ignored.push(name),
            Some(role) if best_match(role) == Some(column) => roles.columns.push((role, name)),
            // As a feature, a second outcome or a second name for the action would give the answer away.
            Some(_) => roles.ignored.push(name),
            None if counts[column].number_like > counts[column].numbers => roles.categorical.push(name),
            None => {}
        }
    }
}
