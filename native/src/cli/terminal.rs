//! Standard output, which has a command's result, and standard error, which has the news.

use std::io::{self, Write};

use anyhow::{Result, anyhow};

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout();
    out.write_all(text.as_ref())
        .and_then(|()| out.flush())
        .map_err(|error| anyhow!("standard output: {error}"))
}

/// Writes lines to standard error, with a line break after the last. A job does not fail because nobody hears of it.
pub fn tell(lines: &str) {
    _ = io::stderr().write_all(format!("{lines}\n").as_bytes());
}
