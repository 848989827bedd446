//! Which columns of a bandit's log have which role, to judge by their names and first rows.

use alloc::collections::BTreeSet;
use alloc::{string::String, vec, vec::Vec};

use super::cell::Cell;
use super::records::Records;
use super::{Csv, header};
use crate::format::table::roles::{Role, Roles, is_called};

/// The usual names of each role, the surest first.
const NAMES: [(Role, &str); 4] = [
    (Role::Reward, "reward click clicked conversion converted revenue"),
    (Role::Probability, "probability propensity propensity_score pscore prob p"),
    (Role::Action, "action chosen_action action_id arm variant treatment item item_id"),
    (Role::Group, "group decision decision_id event event_id request_id"),
];

/// A table, as its start shows it.
pub(crate) struct Guess {
    pub csv: Csv,
    pub columns: Vec<String>,
    /// How many there are, if a column numbers or names them.
    pub actions: Option<u32>,
}

/// What the first rows have in one column.
#[derive(Clone, Default)]
struct Cells {
    missing: usize,
    /// How many more only look like numbers than are.
    doubtful: isize,
}

impl Guess {
    /// Roles are guessed unless `given` has some. `None` if the text does not look like a table.
    pub fn of(start: &[u8], is_whole: bool, given: &Csv) -> Option<Self> {
        // The header is the row that has the most of these names.
        let mut sought = given.clone();
        sought.roles.ignored.extend(NAMES.iter().flat_map(|(_, names)| spellings(names)));
        let header = header::find(start, is_whole, &sought)?;
        let is_sought = |cell: &Vec<u8>| sought.roles.required().any(|name| is_called(cell, name));
        if header.width < 3 || header.separator == b'|' && !header.names.iter().any(is_sought) {
            return None;
        }
        let columns: Vec<String> = header.names.iter().map(|it| String::from_utf8_lossy(it).into()).collect();
        let for_each_row = |visit: &mut dyn FnMut(&Records)| {
            let mut rows = Records::new(&start[header.end..], header.separator);
            while rows.advance() && (rows.is_terminated || is_whole) {
                if !rows.cells().eq(header.names.iter().map(Vec::as_slice)) {
                    visit(&rows);
                }
            }
        };

        let mut csv = given.clone();
        if csv.roles.required().next().is_none() {
            let mut cells = vec![Cells::default(); columns.len()];
            for_each_row(&mut |row| cells.iter_mut().zip(row.cells()).for_each(|(it, text)| it.add(text)));
            guess_roles(&columns, &cells, &mut csv.roles);
        }
        let action = csv.roles.columns.iter().find(|(role, _)| *role == Role::Action);
        let action = action.and_then(|(_, name)| header.names.iter().position(|it| is_called(it, name)));
        let actions = action.map(|column| {
            let mut seen = BTreeSet::new();
            for_each_row(&mut |row| _ = seen.insert(row.cell(column).to_ascii_lowercase()));
            count_actions(&seen, &mut csv.roles)
        });
        Some(Self { csv, columns: columns.into_iter().filter(|name| !name.is_empty()).collect(), actions })
    }
}

impl Cells {
    fn add(&mut self, text: &[u8]) {
        match Cell::read(text, None) {
            Cell::Missing => self.missing += 1,
            Cell::Doubtful => self.doubtful += 1,
            Cell::Number(_) | Cell::Ambiguous => self.doubtful -= 1,
            Cell::Word => {}
        }
    }
}

/// Each name as a program would write it, and as a person would.
fn spellings(names: &str) -> impl Iterator<Item = String> {
    names.split(' ').flat_map(|name| [name.into(), name.replace('_', " ")])
}

fn guess_roles(columns: &[String], cells: &[Cells], roles: &mut Roles) {
    let [rewards, probabilities, actions, groups] = NAMES.map(|(_, names)| {
        let find = |name: String| columns.iter().position(|column| is_called(column.as_bytes(), &name));
        spellings(names).filter_map(find).collect::<Vec<_>>()
    });
    // A log with a row for each action leaves the probability empty on those that were not taken.
    let has_idle_rows = probabilities.first().is_some_and(|&at| cells[at].missing > 0);
    let is_grouped = !groups.is_empty() && (has_idle_rows || actions.is_empty());
    for (at, name) in columns.iter().cloned().enumerate().filter(|(_, name)| !name.is_empty()) {
        let mut lists = NAMES.iter().zip([&rewards, &probabilities, &actions, &groups]);
        match lists.find(|(_, list)| list.contains(&at)).map(|((role, _), list)| (*role, list[0] == at)) {
            Some((Role::Action, _)) if is_grouped => roles.categorical.push(name),
            Some((role, true)) if role != Role::Group || is_grouped => roles.columns.push((role, name)),
            // As a feature, a second outcome or a second name for the action would give the answer away.
            Some(_) => roles.ignored.push(name),
            None if cells[at].doubtful > 0 => roles.categorical.push(name),
            None => {}
        }
    }
}

/// Settles how the `seen` cells stand for actions, and returns how many there are.
fn count_actions(seen: &BTreeSet<Vec<u8>>, roles: &mut Roles) -> u32 {
    let (mut names, mut numbers) = (Vec::new(), Vec::new());
    for text in seen {
        match Cell::read(text, None) {
            Cell::Missing => continue,
            Cell::Number(number) if number as u32 as f32 == number => numbers.push(number as u32),
            _ => {}
        }
        names.push(String::from_utf8_lossy(text).into_owned());
    }
    // Numbers that are far apart are ids. A few words among numbers are slips, which the reader will name.
    let last = numbers.iter().copied().max().unwrap_or(1);
    let is_numbered = 2 * numbers.len() > names.len() && last as usize <= 4 * numbers.len() + 16;
    if roles.choices.is_empty() && !is_numbered {
        roles.choices = names;
    }
    if !roles.choices.is_empty() {
        return roles.choices.len() as u32;
    }
    roles.actions_from_zero |= numbers.contains(&0);
    last + u32::from(roles.actions_from_zero)
}
