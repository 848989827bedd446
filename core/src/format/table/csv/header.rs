//! Where a CSV file's header is, and what parts its cells.

use alloc::vec::Vec;

use super::Csv;
use super::records::Records;
use crate::format::table::roles::{is_called, is_default_label};
use crate::util::limits::MAX_TITLE_ROWS;

pub(super) struct Header {
    pub separator: u8,
    pub names: Vec<Vec<u8>>,
    /// The columns up to the last that has a name.
    pub width: usize,
    pub line: u64,
    /// Where the rows start.
    pub end: usize,
    /// Whether it has every column that was asked for.
    pub is_complete: bool,
}

/// The first of the rows that look most like a header: one that has the columns that were asked for, or else
/// the widest. `None` if the text has no whole row.
pub(super) fn find(start: &[u8], is_whole: bool, csv: &Csv) -> Option<Header> {
    // Excel's way to name the separator.
    let declared = match start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, b'\r' | b'\n', ..] => Some(*separator),
        _ => None,
    };
    let given = csv.separator.or(declared);
    let mut best = None;
    for &separator in given.as_ref().map_or(&b",\t;|"[..], core::slice::from_ref) {
        let mut records = Records::new(start, separator);
        for row in 0..=MAX_TITLE_ROWS {
            if !records.advance() || !(records.is_terminated || is_whole) {
                break;
            }
            let found =
                csv.roles.required().filter(|name| records.cells().any(|cell| is_called(cell, name))).count();
            let has_label = csv.roles.columns.is_empty() && records.cells().any(is_default_label);
            // A bar also parts a namespace from a name, so it is the separator only if nothing else will do.
            let is_usual = separator != b'|' || given.is_some();
            let named = records.named_width();
            let is_declaration = declared.is_some() && row == 0;
            let width = if is_usual { named } else { named.min(1) };
            let merit = (!is_declaration, found + usize::from(has_label), width, usize::MAX - records.start);
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                let names = records.cells().map(<[u8]>::to_vec).collect();
                let is_complete = found == csv.roles.required().count() && merit.1 > 0;
                best = Some((
                    merit,
                    Header {
                        separator,
                        names,
                        width: named,
                        line: records.line,
                        end: records.end,
                        is_complete,
                    },
                ));
            }
        }
    }
    best.map(|(_, header)| header)
}
