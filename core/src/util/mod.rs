//! What every layer uses: bytes, numbers, sorting, random draws, limits and errors.

pub(crate) mod bytes;
pub(crate) mod checksum;
pub(crate) mod container;
pub(crate) mod error;
pub mod limits;
pub(crate) mod math;
pub(crate) mod namespace;
pub(crate) mod number;
pub(crate) mod random;
pub(crate) mod sort;
pub(crate) mod word_lists;
