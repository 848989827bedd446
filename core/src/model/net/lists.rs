//! Lists of numbers, as the files of nets store them: a `u32` count, then the items.

use alloc::vec::Vec;

use crate::util::bytes::{ByteReader, Field};
use crate::util::error::FileError;

/// The error for a file whose parts can each be read, and contradict each other.
pub(crate) const MISFIT: FileError = FileError::Damaged("the parts of the net do not fit together");

/// Appends a list to `out`.
pub(crate) fn put_list<T: Field>(out: &mut Vec<u8>, items: impl IntoIterator<Item = T>) {
    let start = out.len();
    let mut count = 0u32;
    count.put(out);
    for item in items {
        item.put(out);
        count += 1;
    }
    out[start..start + 4].copy_from_slice(&count.to_le_bytes());
}

/// Reads a list of any length.
pub(crate) fn get_list<T: Field>(reader: &mut ByteReader) -> Result<Vec<T>, FileError> {
    (0..reader.get::<u32>()?).map(|_| Ok(reader.get()?)).collect()
}

/// Replaces `items` with a list that must have the same length.
pub(crate) fn get_into<T: Field>(reader: &mut ByteReader, items: &mut Vec<T>) -> Result<(), FileError> {
    let list = get_list(reader)?;
    if list.len() != items.len() {
        return Err(MISFIT);
    }
    *items = list;
    Ok(())
}
