//! A record, and its bytes in memory and on disk.

/// Where a record was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The file's position in its list.
    pub file: u32,
    /// Counts from 1.
    pub line: u64,
}

/// Anything that has an id. Records order by id, then by place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record<'a> {
    /// Records with the same id come together.
    pub id: &'a [u8],
    /// The order among those.
    pub place: Place,
    /// Whatever the caller wants back. With the id, under 4 GiB.
    pub bytes: &'a [u8],
}

/// The lengths of the id and the bytes, the file, and the line in two halves. The id and the bytes follow.
type Head = [u32; 5];
pub(super) const HEAD: usize = size_of::<Head>();

impl<'a> Record<'a> {
    /// The record that `stored` starts with.
    #[inline]
    pub(super) fn at(stored: &'a [u8]) -> Self {
        let [id_length, length, file, low, high] = head(stored);
        let (id, rest) = stored[HEAD..].split_at(id_length as usize);
        let line = u64::from(high) << 32 | u64::from(low);
        Self { id, place: Place { file, line }, bytes: &rest[..length as usize] }
    }
}

/// The length of the record that `stored` starts with, of which only the head need be there.
#[inline]
pub(super) fn stored_length(stored: &[u8]) -> usize {
    let [id_length, length, ..] = head(stored);
    HEAD + id_length as usize + length as usize
}

#[inline]
fn head(stored: &[u8]) -> Head {
    let (words, _) = stored[..HEAD].as_chunks();
    std::array::from_fn(|at| u32::from_ne_bytes(words[at]))
}

/// Records that one thread gathers, to [`add`](super::ById::add) them all at once.
#[derive(Debug, Clone, Default)]
pub struct Records {
    pub(super) stored: Vec<u8>,
    pub(super) count: usize,
}

impl Records {
    /// Adds a copy of a record.
    #[inline]
    pub fn push(&mut self, Record { id, place, bytes }: Record) {
        let head: Head =
            [id.len() as u32, bytes.len() as u32, place.file, place.line as u32, (place.line >> 32) as u32];
        for part in [head.map(u32::to_ne_bytes).as_flattened(), id, bytes] {
            self.stored.extend_from_slice(part);
        }
        self.count += 1;
    }

    /// Forgets the records and keeps the memory.
    pub fn clear(&mut self) {
        self.stored.clear();
        self.count = 0;
    }
}
