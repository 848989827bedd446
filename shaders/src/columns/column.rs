//! A column of numbers in a buffer of the caller's.

use std::ops::Range;

use leveret_core::Fault;
use wgpu::{BindingResource, Buffer, BufferUsages};

use crate::Error;
use crate::device::check_usage;

/// Every device can bind from a multiple of this.
pub(super) const ALIGNMENT: u64 = 256;

/// A column that is read where it lies. Its constructors check that every cell is inside the buffer.
#[derive(Debug, Clone, Copy)]
pub struct DeviceColumn<'a> {
    buffer: &'a Buffer,
    first: u64,
    pub(super) stride: u64,
    pub(super) rows: usize,
    pub(super) kind: u8,
    pub(super) size: u64,
    /// The bits, and the one for the first row.
    validity: Option<(&'a Buffer, u64)>,
    pub(super) name: Option<&'a str>,
}

impl<'a> DeviceColumn<'a> {
    /// The first `rows` numbers of a buffer, which needs `STORAGE`. `typestr` is NumPy's name for their type: `|b1`,
    /// `<f2` to `<f8`, `<i1` to `<i8` or `<u1` to `<u8`.
    pub fn new(buffer: &'a Buffer, typestr: &str, rows: usize) -> Result<Self, Error> {
        Self::strided(buffer, typestr, [0, 1], rows)
    }

    /// The numbers at `first`, `first + step` and so on: a column of a matrix, for one.
    pub fn strided(
        buffer: &'a Buffer,
        typestr: &str,
        [first, step]: [u64; 2],
        rows: usize,
    ) -> Result<Self, Error> {
        let (kind, size) = match *typestr.as_bytes() {
            [b'<' | b'|' | b'=', b'b', b'1'] => (b'u', 1),
            [b'<' | b'|' | b'=', kind @ b'f', size @ (b'2' | b'4' | b'8')]
            | [b'<' | b'|' | b'=', kind @ (b'i' | b'u'), size @ (b'1' | b'2' | b'4' | b'8')] => {
                (kind, u64::from(size - b'0'))
            }
            _ => {
                let expected = "little-endian, and one of b1, f2 to f8, i1 to i8 and u1 to u8";
                return Err(Fault::Field { field: "typestr".into(), expected }.at(1).into());
            }
        };
        let (first, stride) = (first.saturating_mul(size), step.saturating_mul(size));
        let end =
            stride.saturating_mul(rows.saturating_sub(1) as u64).saturating_add(first).saturating_add(size);
        check_reach(
            buffer,
            if rows == 0 { 0 } else { end },
            "the column reaches past the last whole word of its buffer",
        )?;
        Ok(Self { buffer, first, stride, rows, kind, size, validity: None, name: None })
    }

    /// The same column under a name, by which it is hashed or given a role. `namespace|name` has a namespace.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The same column with a mask, as in Apache Arrow: row `r` is there if bit `first_bit + r` is 1.
    pub fn with_validity(self, bits: &'a Buffer, first_bit: u64) -> Result<Self, Error> {
        let end = first_bit.saturating_add(self.rows as u64).div_ceil(8);
        check_reach(bits, end, "the validity mask has fewer bits than the column has rows")?;
        Ok(Self { validity: Some((bits, first_bit)), ..self })
    }

    /// The part of the buffer that has these rows, and the byte in it at which the first starts.
    pub(super) fn cells(&self, rows: &Range<usize>) -> (BindingResource<'a>, u32) {
        let start_of = |row: usize| self.first + self.stride * row as u64;
        window(self.buffer, start_of(rows.start)..start_of(rows.end - 1) + self.size)
    }

    /// The same for the mask, with the first row's bit.
    pub(super) fn mask(&self, rows: &Range<usize>) -> Option<(BindingResource<'a>, u32)> {
        let (buffer, first) = self.validity?;
        let bits = first + rows.start as u64..first + rows.end as u64;
        let (binding, byte) = window(buffer, bits.start / 8..bits.end.div_ceil(8));
        Some((binding, 8 * byte + (bits.start % 8) as u32))
    }
}

fn window(buffer: &Buffer, bytes: Range<u64>) -> (BindingResource<'_>, u32) {
    let offset = bytes.start / ALIGNMENT * ALIGNMENT;
    let size = wgpu::BufferSize::new(bytes.end.next_multiple_of(4) - offset);
    (BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size }), (bytes.start - offset) as u32)
}

fn check_reach(buffer: &Buffer, end: u64, fault: &'static str) -> Result<(), Error> {
    check_usage(buffer, BufferUsages::STORAGE)?;
    if end > buffer.size() / 4 * 4 { Err(Fault::Structure(fault).at(1).into()) } else { Ok(()) }
}
