//! Little-endian fields of stored files.

use alloc::vec::Vec;

use crate::util::error::{Error, FileError};

/// The error for bytes that end inside a field. It has no size, so that a read returns in registers.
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
    /// Appends the number to `out`.
    fn put(self, out: &mut Vec<u8>);

    /// Reads the number.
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

/// Reads fields from the front of a slice of bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ByteReader<'a> {
    /// The bytes that have not been read.
    pub rest: &'a [u8],
}

impl<'a> ByteReader<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// Reads a number.
    #[inline]
    pub fn get<T: Field>(&mut self) -> Result<T, Truncated> {
        T::take(self)
    }

    /// Reads `length` bytes.
    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], Truncated> {
        let (bytes, rest) = self.rest.split_at_checked(length).ok_or(Truncated)?;
        self.rest = rest;
        Ok(bytes)
    }

    /// Reads `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Truncated> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(Truncated)?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Reads a `u32` length, and then that many bytes.
    pub fn counted(&mut self) -> Result<&'a [u8], Truncated> {
        let length: u32 = self.get()?;
        self.bytes(length as usize)
    }
}

/// A callback that takes a file's bytes a piece at a time, so that saving needs no second copy in memory.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// Appends what [`ByteReader::counted`] reads.
pub(crate) fn put_counted(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u32).put(out);
    out.extend_from_slice(bytes);
}

/// Appends a number in LEB128: seven bits a byte from the lowest, with the top bit set in all but the last.
#[inline]
pub(crate) fn put_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
