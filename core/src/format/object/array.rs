//! A line of a JSON array of events, which may hold all of them or just one.

/// The objects of a line, without the brackets and the commas around them. Anything else comes as one last item, for its
/// reader to refuse.
pub(super) fn items(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line = line.strip_prefix(b"[").unwrap_or(line);
    line = line.strip_suffix(b"]").unwrap_or(line);
    core::iter::from_fn(move || {
        line = line.trim_ascii_start();
        let item = line.split_off(..object_length(line)).filter(|item| !item.is_empty())?;
        line = line.trim_ascii_start();
        line = line.strip_prefix(b",").unwrap_or(line);
        Some(item)
    })
}

/// The length of the object that `text` starts with, or of all of it if that has no end.
fn object_length(text: &[u8]) -> usize {
    let mut depth = 0usize;
    let mut is_in_string = false;
    let mut bytes = text.iter().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, is_in_string) {
            (b'\\', true) => _ = bytes.next(),
            (b'"', _) => is_in_string = !is_in_string,
            (b'{', false) => depth += 1,
            (b'}', false) if depth <= 1 => return at + 1,
            (b'}', false) => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
