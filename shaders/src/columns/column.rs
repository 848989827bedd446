//! A column of numbers in a buffer of the caller's.

use std::ops::Range;

use leveret_core::{Error, Fault};
use wgpu::{BindingResource, Buffer, BufferUsages};

use crate::device::check_usage;

/// Every device can bind a buffer from a multiple of this many bytes.
pub(super) const ALIGNMENT: u64 = 256;

/// A column that is read where it lies. Its constructors check that every cell is inside the buffer.
#[derive(Debug, Clone, Copy)]
pub struct DeviceColumn<'a> {
    buffer: &'a Buffer,
    /// The byte at which the first cell starts.
    first: u64,
    /// The bytes from one cell's start to the next one's.
    pub(super) stride: u64,
    pub(super) rows: usize,
    /// NumPy's letter for the kind of number: `f`, `i` or `u`.
    pub(super) kind: u8,
    /// The bytes of a cell.
    pub(super) size: u64,
    validity: Option<Validity<'a>>,
    pub(super) name: Option<&'a str>,
}

/// A bit for each row, which is 1 if the row has a value.
#[derive(Debug, Clone, Copy)]
struct Validity<'a> {
    bits: &'a Buffer,
    first_bit: u64,
}

/// The aligned part of a buffer that has some rows.
pub(super) struct Window<'a> {
    pub binding: BindingResource<'a>,
    /// Where the first row is in the binding: a byte among cells, or a bit in a mask.
    pub first: u32,
}

impl<'a> DeviceColumn<'a> {
    /// Takes the first `rows` numbers of a buffer, which needs `STORAGE`. `typestr` is NumPy's name for their type:
    /// `|b1`, `<f2` to `<f8`, `<i1` to `<i8` or `<u1` to `<u8`.
    pub fn new(buffer: &'a Buffer, typestr: &str, rows: usize) -> Result<Self, Error> {
        Self::strided(buffer, typestr, 0, 1, rows)
    }

    /// Takes the numbers at `first`, `first + step` and so on, such as a column of a matrix.
    pub fn strided(
        buffer: &'a Buffer,
        typestr: &str,
        first: u64,
        step: u64,
        rows: usize,
    ) -> Result<Self, Error> {
        let (kind, digit) = match *typestr.as_bytes() {
            [b'<' | b'|' | b'=', b'b', b'1'] => (b'u', b'1'),
            [b'<' | b'|' | b'=', kind @ b'f', digit @ (b'2' | b'4' | b'8')]
            | [b'<' | b'|' | b'=', kind @ (b'i' | b'u'), digit @ (b'1' | b'2' | b'4' | b'8')] => {
                (kind, digit)
            }
            _ => {
                let expected = "little-endian, and one of b1, f2 to f8, i1 to i8 and u1 to u8";
                return Err(Fault::Field { field: "typestr".into(), expected }.into());
            }
        };
        let size = u64::from(digit - b'0');
        let first = first.saturating_mul(size);
        let stride = step.saturating_mul(size);
        let end = match rows.checked_sub(1) {
            Some(last) => stride.saturating_mul(last as u64).saturating_add(first).saturating_add(size),
            None => 0,
        };
        check_readable(buffer, end, "the column reaches past the last whole word of its buffer")?;
        Ok(Self { buffer, first, stride, rows, kind, size, validity: None, name: None })
    }

    /// Gives the column a name, by which it is hashed or given a role. `namespace|name` has a namespace.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Gives the column a mask, as in Apache Arrow: row `r` is there if bit `first_bit + r` is 1.
    pub fn with_validity(self, bits: &'a Buffer, first_bit: u64) -> Result<Self, Error> {
        let end = first_bit.saturating_add(self.rows as u64).div_ceil(8);
        check_readable(bits, end, "the validity mask has fewer bits than the column has rows")?;
        Ok(Self { validity: Some(Validity { bits, first_bit }), ..self })
    }

    /// Returns the part of the buffer that has these rows' cells.
    pub(super) fn cells(&self, rows: &Range<usize>) -> Window<'a> {
        let start_of = |row: usize| self.first + self.stride * row as u64;
        Window::around(self.buffer, start_of(rows.start)..start_of(rows.end - 1) + self.size)
    }

    /// Returns the part of the mask that has these rows' bits, if there is a mask.
    pub(super) fn mask(&self, rows: &Range<usize>) -> Option<Window<'a>> {
        let Validity { bits, first_bit } = self.validity?;
        let start = first_bit + rows.start as u64;
        let end = first_bit + rows.end as u64;
        let bytes = Window::around(bits, start / 8..end.div_ceil(8));
        Some(Window { binding: bytes.binding, first: 8 * bytes.first + (start % 8) as u32 })
    }
}

impl<'a> Window<'a> {
    fn around(buffer: &'a Buffer, bytes: Range<u64>) -> Self {
        let offset = bytes.start / ALIGNMENT * ALIGNMENT;
        let size = wgpu::BufferSize::new(bytes.end.next_multiple_of(4) - offset);
        let binding = BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size });
        Self { binding, first: (bytes.start - offset) as u32 }
    }
}

/// Refuses a buffer of which a kernel cannot read the bytes up to `end`. Kernels read whole words.
fn check_readable(buffer: &Buffer, end: u64, too_short: &'static str) -> Result<(), Error> {
    check_usage(buffer, BufferUsages::STORAGE)?;
    if end > buffer.size() / 4 * 4 { Err(Fault::Structure(too_short).into()) } else { Ok(()) }
}
