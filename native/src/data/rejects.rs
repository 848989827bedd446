//! The file in which a merge or a join lists the lines that it left out.

use std::path::Path;

use crate::Error;
use crate::io::Output;

/// Adds a line that has the reason, the file, the line number and the text that `write_text` appends, between tabs.
pub(crate) fn write_reject(
    rejects: &mut Output,
    reason: &str,
    file: &Path,
    line: u64,
    write_text: impl FnOnce(&mut Vec<u8>),
) -> Result<(), Error> {
    let mut text = Vec::new();
    write_text(&mut text);
    rejects.write_with(|out| {
        push_cell(reason.as_bytes(), b'\t', out);
        push_cell(file.as_os_str().as_encoded_bytes(), b'\t', out);
        push_cell(line.to_string().as_bytes(), b'\t', out);
        push_cell(text.trim_ascii_end(), b'\n', out);
    })
}

/// Appends text that a spreadsheet takes for one cell of text, and then its `ending`.
fn push_cell(text: &[u8], ending: u8, out: &mut Vec<u8>) {
    if matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@' | b'"', ..]) {
        out.push(b'\'');
    }
    out.extend(text.iter().map(|&byte| if byte.is_ascii_control() { b' ' } else { byte }));
    out.push(ending);
}
