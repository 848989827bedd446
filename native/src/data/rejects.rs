//! The file in which a merge or a join lists the lines that it left out.

use std::io::Write;
use std::path::Path;

use crate::Error;
use crate::io::Output;

/// Adds a line that has the reason, the file, the line number and the text, between tabs. `write_text` appends the
/// text and the line break.
pub(crate) fn write_reject(
    rejects: &mut Output,
    reason: &str,
    file: &Path,
    line: u64,
    write_text: impl FnOnce(&mut Vec<u8>),
) -> Result<(), Error> {
    rejects.write_with(|out| {
        // A `Vec` takes any write.
        let _ = write!(out, "{reason}\t{}\t{line}\t", file.display());
        write_text(out);
    })
}
