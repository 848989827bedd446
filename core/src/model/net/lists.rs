//! Lists of numbers, as the files of nets store them.

use alloc::vec::Vec;

use crate::util::bytes::{Field, Reader};
use crate::util::error::FileError;

pub(crate) const MISFIT: FileError = FileError::Damaged("the parts of the net do not fit together");

/// A `u32` count, then the items.
pub(crate) fn put_list<T: Field>(out: &mut Vec<u8>, items: impl IntoIterator<Item = T>) {
    let start = out.len();
    0u32.put(out);
    let count = items.into_iter().map(|item| item.put(out)).fold(0u32, |count, ()| count + 1);
    out[start..start + 4].copy_from_slice(&count.to_le_bytes());
}

pub(crate) fn get_list<T: Field>(reader: &mut Reader) -> Result<Vec<T>, FileError> {
    (0..reader.get::<u32>()?).map(|_| Ok(reader.get()?)).collect()
}

/// Replaces `items` with a list of the same length.
pub(crate) fn get_into<T: Field>(reader: &mut Reader, items: &mut Vec<T>) -> Result<(), FileError> {
    *items = Some(get_list(reader)?).filter(|list| list.len() == items.len()).ok_or(MISFIT)?;
    Ok(())
}
