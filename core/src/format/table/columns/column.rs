//! A borrowed column of numbers, of any type, stride and byte order.

use alloc::vec::Vec;

use super::{Cell, Cells, Heading, Unreadable};
use crate::format::table::check_column_count;
use crate::util::error::{Error, Fault};

/// A column that is read where it lies. Its constructors check that every cell is inside the buffer.
#[derive(Debug, Clone, Copy)]
pub struct Column<'a> {
    bytes: &'a [u8],
    /// The byte at which the first row's cell starts.
    first: usize,
    /// The bytes from one row's cell to the next.
    stride: isize,
    rows: usize,
    kind: NumberKind,
    /// The bytes in a cell.
    size: usize,
    is_big_endian: bool,
    validity: Option<Validity<'a>>,
    name: Option<&'a str>,
    dictionary: Option<&'a [&'a str]>,
}

/// A mask that has a 1 for each row that is not missing.
#[derive(Debug, Clone, Copy)]
struct Validity<'a> {
    bits: &'a [u8],
    /// The bit of the first row, counting from the lowest bit of the first byte.
    first_bit: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum NumberKind {
    Boolean,
    Unsigned,
    Signed,
    Float,
}

/// A number as its column has it.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Number {
    Integer(i128),
    Float(f64),
}

/// A type of number that a [`Column`] can hold.
pub trait Element: bytemuck::Pod {
    /// The array interface's letter for it: `u`, `i` or `f`.
    const KIND: u8;
}

macro_rules! elements {
    ($($kind:literal: $($type:ty),+;)+) => {$($(
        impl Element for $type {
            const KIND: u8 = $kind;
        }
    )+)+};
}
elements! {
    b'u': u8, u16, u32, u64, usize;
    b'i': i8, i16, i32, i64, isize;
    b'f': f32, f64;
}

/// An array as NumPy's array interface describes it, with an offset into a buffer in place of an address.
#[derive(Debug, Clone, Copy)]
pub struct ArrayInterface<'a> {
    /// The dimensions: `[rows]` or `[rows, columns]`.
    pub shape: &'a [usize],
    /// The step in bytes along each dimension, which may be negative or 0. Without them the rows are packed.
    pub strides: Option<&'a [isize]>,
    /// The byte order, kind and size, such as `<f4`: `b1`, `f2` to `f8`, `i1` to `i8` or `u1` to `u8`.
    pub typestr: &'a str,
    /// The byte at which the first cell starts.
    pub offset: usize,
}

impl<'a> Column<'a> {
    /// The column that is all of a slice.
    pub fn new<T: Element>(values: &'a [T]) -> Self {
        Self {
            bytes: bytemuck::cast_slice(values),
            first: 0,
            stride: size_of::<T>() as isize,
            rows: values.len(),
            kind: NumberKind::of(T::KIND),
            size: size_of::<T>(),
            is_big_endian: cfg!(target_endian = "big"),
            validity: None,
            name: None,
            dictionary: None,
        }
    }

    /// The column `values[first]`, `values[first + step]` and so on, for `rows` rows, such as one of a matrix.
    pub fn strided<T: Element>(
        values: &'a [T],
        first: usize,
        step: isize,
        rows: usize,
    ) -> Result<Self, Error> {
        let size = size_of::<T>();
        let first = first.saturating_mul(size);
        let stride = step.saturating_mul(size as isize);
        Self { first, stride, rows, ..Self::new(values) }.checked()
    }

    /// The columns of an array of one or two dimensions that lies in `buffer`.
    ///
    /// ```
    /// use leveret_core::format::{ArrayInterface, Column};
    ///
    /// let array = ArrayInterface { shape: &[2, 3], strides: None, typestr: ">i2", offset: 0 };
    /// assert_eq!(Column::of_array(&array, &[0; 12])?.len(), 3);
    /// assert!(Column::of_array(&array, &[0; 11]).is_err());
    /// # Ok::<(), leveret_core::Error>(())
    /// ```
    pub fn of_array(array: &ArrayInterface, buffer: &'a [u8]) -> Result<Vec<Self>, Error> {
        let [order @ (b'<' | b'>' | b'|' | b'='), letter, digit] = *array.typestr.as_bytes() else {
            return Err(bad_typestr());
        };
        let size = usize::from(digit.wrapping_sub(b'0'));
        if !matches!((letter, size), (b'b', 1) | (b'f', 2 | 4 | 8) | (b'i' | b'u', 1 | 2 | 4 | 8)) {
            return Err(bad_typestr());
        }
        let is_big_endian = order == b'>' || (order != b'<' && cfg!(target_endian = "big"));
        let matrix = array.as_matrix(size)?;
        check_column_count(matrix.columns)?;

        let column_at = |position: usize| {
            let first = array.offset as i128 + position as i128 * matrix.column_stride as i128;
            let column = Self {
                first: first.try_into().unwrap_or(usize::MAX),
                stride: matrix.row_stride,
                rows: matrix.rows,
                kind: NumberKind::of(letter),
                size,
                is_big_endian,
                ..Self::new(buffer)
            };
            column.checked()
        };
        (0..matrix.columns).map(column_at).collect()
    }

    /// The same column under a name, by which it is hashed or given a role. `namespace|name` has a namespace.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The same column with a mask, as in Apache Arrow: row `r` is there if bit `first_bit + r` is 1, counting
    /// from the lowest bit of the first byte.
    pub fn with_validity(self, bits: &'a [u8], first_bit: usize) -> Result<Self, Error> {
        if first_bit.checked_add(self.rows).is_none_or(|end| end.div_ceil(8) > bits.len()) {
            return Err(Fault::Structure("the validity mask has fewer bits than the column has rows").into());
        }
        Ok(Self { validity: Some(Validity { bits, first_bit }), ..self })
    }

    /// The same column, whose numbers are positions in `words`.
    #[must_use]
    pub fn with_dictionary(self, words: &'a [&'a str]) -> Self {
        Self { dictionary: Some(words), ..self }
    }

    pub(in crate::format) fn rows(&self) -> usize {
        self.rows
    }

    pub(in crate::format) fn heading(&self) -> Heading {
        Heading { path: self.name.map(Into::into).into_iter().collect(), ..Heading::default() }
    }

    /// The number in a row, unless it is masked.
    #[inline]
    fn get(&self, row: usize) -> Option<Number> {
        if self.validity.is_some_and(|validity| !validity.has(row)) {
            return None;
        }
        let cell = &self.bytes[self.first.wrapping_add_signed(self.stride.wrapping_mul(row as isize))..];
        let bits = match self.size {
            1 => cell[0].into(),
            2 => u16::from_le_bytes(*cell.first_chunk()?).into(),
            4 => u32::from_le_bytes(*cell.first_chunk()?).into(),
            _ => u64::from_le_bytes(*cell.first_chunk()?),
        };
        let unused_bits = 64 - 8 * self.size;
        let bits = if self.is_big_endian { u64::swap_bytes(bits) >> unused_bits } else { bits };
        Some(match (self.kind, self.size) {
            (NumberKind::Boolean | NumberKind::Unsigned, _) => Number::Integer(bits.into()),
            (NumberKind::Signed, _) => Number::Integer(((bits << unused_bits) as i64 >> unused_bits).into()),
            (NumberKind::Float, 2) => Number::Float(f16_to_f32(bits as u16).into()),
            (NumberKind::Float, 4) => Number::Float(f32::from_bits(bits as u32).into()),
            (NumberKind::Float, _) => Number::Float(f64::from_bits(bits)),
        })
    }

    /// Fails unless every cell is inside the buffer.
    fn checked(self) -> Result<Self, Error> {
        let last = self.first as i128 + self.rows.saturating_sub(1) as i128 * self.stride as i128;
        let is_inside = |at: i128| at >= 0 && at + self.size as i128 <= self.bytes.len() as i128;
        if self.rows > u32::MAX as usize {
            return Err(Fault::TooLarge { what: "the number of rows", limit: u32::MAX as usize }.into());
        }
        if self.rows > 0 && !(is_inside(self.first as i128) && is_inside(last)) {
            return Err(Fault::Structure("the shape and strides reach outside the buffer").into());
        }
        Ok(self)
    }
}

/// The size and strides of an array, seen as a matrix. Strides are in bytes.
struct MatrixLayout {
    rows: usize,
    columns: usize,
    row_stride: isize,
    column_stride: isize,
}

impl ArrayInterface<'_> {
    /// The layout of an array whose cells have `size` bytes. A vector is a matrix of one column.
    fn as_matrix(&self, size: usize) -> Result<MatrixLayout, Fault> {
        let vector = |rows, row_stride| MatrixLayout { rows, columns: 1, row_stride, column_stride: 0 };
        match (self.shape, self.strides) {
            (&[rows], None) => Ok(vector(rows, size as isize)),
            (&[rows], Some(&[stride])) => Ok(vector(rows, stride)),
            (&[rows, columns], None) => {
                let row_stride = columns.wrapping_mul(size) as isize;
                Ok(MatrixLayout { rows, columns, row_stride, column_stride: size as isize })
            }
            (&[rows, columns], Some(&[row_stride, column_stride])) => {
                Ok(MatrixLayout { rows, columns, row_stride, column_stride })
            }
            _ => Err(Fault::field(b"shape", "of one or two dimensions, with a stride for each if any")),
        }
    }
}

impl Validity<'_> {
    #[inline]
    fn has(self, row: usize) -> bool {
        let bit = self.first_bit + row;
        self.bits[bit / 8] >> (bit % 8) & 1 == 1
    }
}

impl NumberKind {
    /// The kind that a letter of the array interface stands for.
    fn of(letter: u8) -> Self {
        match letter {
            b'b' => Self::Boolean,
            b'f' => Self::Float,
            b'i' => Self::Signed,
            _ => Self::Unsigned,
        }
    }
}

impl Cells for Column<'_> {
    #[inline]
    fn cell<'a>(&'a self, row: usize, _: &'a mut Vec<u8>) -> Result<Cell<'a>, Unreadable> {
        let position = match (self.get(row), self.dictionary) {
            (None, _) => return Ok(Cell::Missing),
            // A boolean without a name is an element of a vector.
            (Some(Number::Integer(flag @ 0..=1)), None)
                if self.kind == NumberKind::Boolean && self.name.is_some() =>
            {
                return Ok(Cell::Boolean(flag != 0));
            }
            (Some(Number::Integer(integer)), None) => return Ok(Cell::Integer(integer)),
            (Some(Number::Float(float)), words) if words.is_none() || float.is_nan() => {
                return Ok(Cell::of_float(float));
            }
            (Some(Number::Integer(integer)), _) => integer as f64,
            // JavaScript and data frames keep whole numbers in floats.
            (Some(Number::Float(float)), _) => float,
        };
        let word = self.dictionary.and_then(|words| words.get(position as usize));
        match word.filter(|_| position as usize as f64 == position) {
            Some(word) => Ok(Cell::Text(word.trim().as_bytes().into())),
            None => Err(Unreadable { number: position, expected: "a position in the dictionary" }),
        }
    }
}

fn bad_typestr() -> Error {
    Fault::field(b"typestr", "a byte order and one of b1, f2 to f8, i1 to i8 and u1 to u8").into()
}

/// Decodes an IEEE half-precision number: a sign, 5 bits of exponent and 10 of fraction.
fn f16_to_f32(bits: u16) -> f32 {
    let exponent = i32::from(bits >> 10 & 31);
    let fraction = f32::from(bits & 1023);
    let magnitude = match exponent {
        0 => libm::ldexpf(fraction, -24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => libm::ldexpf(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
