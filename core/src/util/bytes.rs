//! Little-endian fields of stored files.

use alloc::vec::Vec;

use crate::util::error::{Error, FileError};

/// All that can go wrong with one field. Being of no size, it costs no code to pass on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Truncated;

impl From<Truncated> for FileError {
    fn from(_: Truncated) -> Self {
        Self::Truncated
    }
}

impl From<Truncated> for Error {
    fn from(_: Truncated) -> Self {
        FileError::Truncated.into()
    }
}

/// A number with a fixed size in a file.
pub(crate) trait Field: Sized {
    fn put(self, out: &mut Vec<u8>);
    fn take(reader: &mut ByteReader) -> Result<Self, Truncated>;
}

macro_rules! fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            #[inline]
            fn put(self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn take(reader: &mut ByteReader) -> Result<Self, Truncated> {
                reader.array().map(Self::from_le_bytes)
            }
        }
    )*};
}
fields!(u8, u16, u32, u64, f32, f64);

#[derive(Debug, Clone, Copy)]
pub(crate) struct ByteReader<'a> {
    pub rest: &'a [u8],
}

impl<'a> ByteReader<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    #[inline]
    pub fn get<T: Field>(&mut self) -> Result<T, Truncated> {
        T::take(self)
    }

    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], Truncated> {
        let Some((bytes, rest)) = self.rest.split_at_checked(length) else {
            return Err(Truncated);
        };
        self.rest = rest;
        Ok(bytes)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Truncated> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else { return Err(Truncated) };
        self.rest = rest;
        Ok(*bytes)
    }

    /// Bytes after their `u32` length.
    pub fn counted(&mut self) -> Result<&'a [u8], Truncated> {
        let length: u32 = self.get()?;
        self.bytes(length as usize)
    }
}

/// Where a file's bytes go, a piece at a time, so that saving needs no second copy in memory.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]);

#[deprecated(note = "use ByteReader, and ByteReader::new")]
pub(crate) type Reader<'a> = ByteReader<'a>;
