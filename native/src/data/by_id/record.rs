//! A record, and its bytes in memory and on disk.

/// Where a record was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The file's position in its list.
    pub file: u32,
    /// The line in that file, from 1.
    pub line: u64,
}

/// Anything that has an id. Records order by id, then by place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record<'a> {
    /// The key by which records are grouped.
    pub id: &'a [u8],
    /// Where the record was read, which orders the records of one id.
    pub place: Place,
    /// Whatever the caller wants back. With the id, it must be under 4 GiB.
    pub bytes: &'a [u8],
}

/// Records that one thread gathers, to [`add`](super::ById::add) them all at once.
#[derive(Debug, Clone, Default)]
pub struct Records {
    /// Each record's [`Head`], id and bytes, end to end.
    pub(super) stored: Vec<u8>,
    pub(super) count: usize,
}

/// What comes before the id and the bytes of a stored record.
struct Head {
    id_length: u32,
    bytes_length: u32,
    place: Place,
}

/// A head is stored as five `u32`: the two lengths, the file, and the low and high halves of the line.
pub(super) const HEAD_LENGTH: usize = 20;

impl Records {
    /// Adds a copy of a record.
    #[inline]
    pub fn push(&mut self, Record { id, place, bytes }: Record) {
        Head { id_length: id.len() as u32, bytes_length: bytes.len() as u32, place }.write(&mut self.stored);
        self.stored.extend_from_slice(id);
        self.stored.extend_from_slice(bytes);
        self.count += 1;
    }

    /// Forgets the records and keeps the memory.
    pub fn clear(&mut self) {
        self.stored.clear();
        self.count = 0;
    }
}

impl<'a> Record<'a> {
    /// The record that `stored` starts with.
    #[inline]
    pub(super) fn read(stored: &'a [u8]) -> Self {
        let head = Head::read(stored);
        let (id, rest) = stored[HEAD_LENGTH..].split_at(head.id_length as usize);
        Self { id, place: head.place, bytes: &rest[..head.bytes_length as usize] }
    }
}

/// The length of the record that `stored` starts with, of which only the head need be there.
#[inline]
pub(super) fn stored_length(stored: &[u8]) -> usize {
    let head = Head::read(stored);
    HEAD_LENGTH + head.id_length as usize + head.bytes_length as usize
}

impl Head {
    #[inline]
    fn write(self, out: &mut Vec<u8>) {
        let Place { file, line } = self.place;
        let words = [self.id_length, self.bytes_length, file, line as u32, (line >> 32) as u32];
        out.extend_from_slice(words.map(u32::to_ne_bytes).as_flattened());
    }

    #[inline]
    fn read(stored: &[u8]) -> Self {
        let (words, _) = stored[..HEAD_LENGTH].as_chunks();
        let [id_length, bytes_length, file, low, high] =
            std::array::from_fn(|at| u32::from_ne_bytes(words[at]));
        Self { id_length, bytes_length, place: Place { file, line: u64::from(high) << 32 | u64::from(low) } }
    }
}
