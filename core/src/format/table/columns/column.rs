//! A borrowed column of numbers, of any type, stride and byte order.

use alloc::vec::Vec;

use crate::util::error::{Error, Fault};

/// A column that is read where it lies. Its constructors check that every cell is inside the buffer.
#[derive(Debug, Clone, Copy)]
pub struct Column<'a> {
    bytes: &'a [u8],
    first: usize,
    stride: isize,
    pub(super) rows: usize,
    kind: Kind,
    size: usize,
    is_big_endian: bool,
    /// The bits, and the one for the first row.
    validity: Option<(&'a [u8], usize)>,
    pub(super) name: Option<&'a str>,
    pub(super) dictionary: Option<&'a [&'a str]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Unsigned,
    Signed,
    Float,
}

/// A number as its column has it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Number {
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
    /// `[rows]` or `[rows, columns]`.
    pub shape: &'a [usize],
    /// In bytes, for each dimension; they may be negative or 0. Without them the rows are packed.
    pub strides: Option<&'a [isize]>,
    /// The byte order, kind and size, such as `<f4`: `b1`, `f2` to `f8`, `i1` to `i8` or `u1` to `u8`.
    pub typestr: &'a str,
    /// The byte at which the first cell starts.
    pub offset: usize,
}

impl<'a> Column<'a> {
    /// All of a slice.
    pub fn new<T: Element>(values: &'a [T]) -> Self {
        Self {
            bytes: bytemuck::cast_slice(values),
            first: 0,
            stride: size_of::<T>() as isize,
            rows: values.len(),
            kind: Kind::of(T::KIND),
            size: size_of::<T>(),
            is_big_endian: cfg!(target_endian = "big"),
            validity: None,
            name: None,
            dictionary: None,
        }
    }

    /// `values[first]`, `values[first + step]` and so on, for `rows` rows: a column of a matrix, for one.
    pub fn strided<T: Element>(
        values: &'a [T],
        first: usize,
        step: isize,
        rows: usize,
    ) -> Result<Self, Error> {
        let size = size_of::<T>();
        let (first, stride) = (first.saturating_mul(size), step.saturating_mul(size as isize));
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
        let field = |name: &str, expected| Fault::field(name.as_bytes(), expected).at(1);
        let (order, letter, size) = match *array.typestr.as_bytes() {
            [order @ (b'<' | b'>' | b'|' | b'='), letter, size] => (order, letter, size.wrapping_sub(b'0')),
            _ => (0, 0, 0),
        };
        if !matches!((letter, size), (b'b', 1) | (b'f', 2 | 4 | 8) | (b'i' | b'u', 1 | 2 | 4 | 8)) {
            return Err(field("typestr", "a byte order and one of b1, f2 to f8, i1 to i8 and u1 to u8"));
        }
        let size = usize::from(size);
        let (rows, columns, stride, across) = match (array.shape, array.strides) {
            (&[rows], None) => (rows, 1, size as isize, 0),
            (&[rows], Some(&[stride])) => (rows, 1, stride, 0),
            (&[rows, columns], None) => (rows, columns, columns.wrapping_mul(size) as isize, size as isize),
            (&[rows, columns], Some(&[stride, across])) => (rows, columns, stride, across),
            _ => return Err(field("shape", "of one or two dimensions, with a stride for each if any")),
        };
        super::check_width(columns).map_err(|fault| fault.at(1))?;
        let is_big_endian = order == b'>' || order != b'<' && cfg!(target_endian = "big");
        let column = |at: usize| {
            let first = array.offset as i128 + at as i128 * across as i128;
            let (first, kind) = (first.try_into().unwrap_or(usize::MAX), Kind::of(letter));
            Self { first, stride, rows, kind, size, is_big_endian, ..Self::new(buffer) }.checked()
        };
        (0..columns).map(column).collect()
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
            return Err(Fault::Structure("the validity mask has fewer bits than the column has rows").at(1));
        }
        Ok(Self { validity: Some((bits, first_bit)), ..self })
    }

    /// The same column, whose numbers are positions in `words`.
    #[must_use]
    pub fn with_dictionary(self, words: &'a [&'a str]) -> Self {
        Self { dictionary: Some(words), ..self }
    }

    /// The number in a row, unless it is masked.
    #[inline]
    pub(super) fn get(&self, row: usize) -> Option<Number> {
        if self.validity.is_some_and(|(bits, first)| bits[(first + row) / 8] >> ((first + row) % 8) & 1 == 0)
        {
            return None;
        }
        let cell = &self.bytes[self.first.wrapping_add_signed(self.stride.wrapping_mul(row as isize))..];
        let bits = match self.size {
            1 => cell[0].into(),
            2 => u16::from_le_bytes(*cell.first_chunk()?).into(),
            4 => u32::from_le_bytes(*cell.first_chunk()?).into(),
            _ => u64::from_le_bytes(*cell.first_chunk()?),
        };
        let unused = 64 - 8 * self.size;
        let bits = if self.is_big_endian { u64::swap_bytes(bits) >> unused } else { bits };
        Some(match (self.kind, self.size) {
            (Kind::Unsigned, _) => Number::Integer(bits.into()),
            (Kind::Signed, _) => Number::Integer(((bits << unused) as i64 >> unused).into()),
            (Kind::Float, 2) => Number::Float(half(bits as u16).into()),
            (Kind::Float, 4) => Number::Float(f32::from_bits(bits as u32).into()),
            (Kind::Float, _) => Number::Float(f64::from_bits(bits)),
        })
    }

    fn checked(self) -> Result<Self, Error> {
        let last = self.first as i128 + self.rows.saturating_sub(1) as i128 * self.stride as i128;
        let is_inside = |at: i128| at >= 0 && at + self.size as i128 <= self.bytes.len() as i128;
        if self.rows > u32::MAX as usize {
            return Err(Fault::TooLarge { what: "the number of rows", limit: u32::MAX as usize }.at(1));
        }
        if self.rows > 0 && !(is_inside(self.first as i128) && is_inside(last)) {
            return Err(Fault::Structure("the shape and strides reach outside the buffer").at(1));
        }
        Ok(self)
    }
}

impl Kind {
    fn of(letter: u8) -> Self {
        match letter {
            b'f' => Self::Float,
            b'i' => Self::Signed,
            _ => Self::Unsigned,
        }
    }
}

impl Number {
    #[inline]
    pub fn value(self) -> f32 {
        match self {
            Self::Integer(integer) if integer < 0 => integer as i64 as f32,
            Self::Integer(integer) => integer as u64 as f32,
            Self::Float(float) => float as f32,
        }
    }

    /// JavaScript and data frames keep whole numbers in floats.
    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Integer(integer) => Some(integer),
            Self::Float(float) => (float as i64 as f64 == float).then_some((float as i64).into()),
        }
    }
}

/// An IEEE half-precision number.
fn half(bits: u16) -> f32 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f32::from(bits & 1023));
    let magnitude = match exponent {
        0 => libm::ldexpf(fraction, -24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => libm::ldexpf(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
