//! What WebAssembly builds use in place of libraries whose tables and code would add 26 KB to every download.
//! Each gives its library's results, bit for bit.

#[cfg(any(target_family = "wasm", test))]
mod crc;
#[cfg(any(target_family = "wasm", test))]
mod digits;
#[cfg(any(target_family = "wasm", test))]
mod float;

#[cfg(target_family = "wasm")]
pub(crate) use {crc::Crc, digits::Digits, float::parse_float};

#[cfg(not(target_family = "wasm"))]
pub(crate) use {crc32fast::Hasher as Crc, itoa::Buffer as Digits};

#[cfg(target_family = "wasm")]
pub(crate) fn places_from_end(byte: u8, text: &[u8]) -> impl Iterator<Item = usize> {
    (0..text.len()).rev().filter(move |at| text[*at] == byte)
}

#[cfg(not(target_family = "wasm"))]
pub(crate) use memchr::memrchr_iter as places_from_end;

#[cfg(not(target_family = "wasm"))]
#[inline]
pub(crate) fn parse_float(text: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial(text).ok()
}
