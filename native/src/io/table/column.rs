//! An array of Arrow's as the engine's cells.

use std::io::Write;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal128Type, Float16Type};
use arrow_array::{
    Array, Decimal256Array, FixedSizeBinaryArray, LargeStringArray, StringArray, StringViewArray,
};
use arrow_buffer::{ArrowNativeType, BooleanBuffer, NullBuffer, OffsetBuffer, ScalarBuffer};
use arrow_schema::DataType;
use leveret_core::format::{Cell, Cells, PaddedText, Unreadable};
use leveret_core::limits::MAX_NESTING;
use leveret_core::{Error, Fault, Tape};

use super::record::Recorder;
use super::time::Clock;

/// It shares the array's memory.
#[derive(Clone)]
pub(super) struct ArrowColumn {
    nulls: Option<NullBuffer>,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Null,
    Boolean(BooleanBuffer),
    Int8(ScalarBuffer<i8>),
    Int16(ScalarBuffer<i16>),
    Int32(ScalarBuffer<i32>),
    Int64(ScalarBuffer<i64>),
    UInt8(ScalarBuffer<u8>),
    UInt16(ScalarBuffer<u16>),
    UInt32(ScalarBuffer<u32>),
    UInt64(ScalarBuffer<u64>),
    Float32(ScalarBuffer<f32>),
    Float64(ScalarBuffer<f64>),
    Utf8(StringArray),
    LargeUtf8(LargeStringArray),
    Utf8View(StringViewArray),
    Nested(Box<Nested>),
    /// Kinds that are read through another column, or are seldom met.
    Derived(Box<Derived>),
}

#[derive(Clone)]
pub(super) enum Nested {
    List { bounds: Bounds, items: ArrowColumn },
    Map { bounds: Bounds, keys: ArrowColumn, values: ArrowColumn },
    Struct(Vec<(String, ArrowColumn)>),
}

#[derive(Clone)]
enum Derived {
    Dictionary {
        keys: ArrowColumn,
        words: ArrowColumn,
    },
    /// Whole numbers that stand for so many digits after the point.
    Decimal {
        digits: ArrowColumn,
        scale: i8,
    },
    Int128(ScalarBuffer<i128>),
    Int256(Decimal256Array),
    Time {
        ticks: ArrowColumn,
        clock: Clock,
    },
    Uuid(FixedSizeBinaryArray),
    /// The text of a partition, which is a number if it spells one.
    Constant(String),
}

/// Where the items of each list are.
#[derive(Clone)]
pub(super) enum Bounds {
    Offsets(OffsetBuffer<i32>),
    LargeOffsets(OffsetBuffer<i64>),
    Length(usize),
}

impl ArrowColumn {
    /// The column of an `array`, whose cells are also missing where `nulls` says. Errors call it by `name`.
    pub fn new(name: &str, array: &dyn Array, nulls: Option<&NullBuffer>) -> Result<Self, Error> {
        let mut column =
            Self::of_array(array, 0).map_err(|kind| Fault::column_type(name, &kind.to_string()))?;
        column.nulls = NullBuffer::union(column.nulls.as_ref(), nulls);
        Ok(column)
    }

    /// A column that has this text in every row, or nothing.
    pub fn constant(text: Option<&str>) -> Self {
        Self { nulls: None, values: text.map_or(Values::Null, |text| Derived::Constant(text.into()).into()) }
    }

    /// A column of objects that have these fields.
    pub fn of_fields(fields: Vec<(String, Self)>) -> Self {
        Self { nulls: None, values: Nested::Struct(fields).into() }
    }

    /// The error is the type that has no meaning as a feature.
    fn of_array(array: &dyn Array, depth: usize) -> Result<Self, DataType> {
        let kind = array.data_type();
        let inner = |array: &dyn Array| Self::of_array(array, depth + 1);
        let plain = |values| Self { nulls: None, values };
        let values = match kind {
            _ if depth > MAX_NESTING => return Err(kind.clone()),
            DataType::Null => Values::Null,
            DataType::Boolean => Values::Boolean(array.as_boolean().values().clone()),
            DataType::Int8 => Values::Int8(numbers(array)),
            DataType::Int16 => Values::Int16(numbers(array)),
            DataType::Int32 => Values::Int32(numbers(array)),
            DataType::Int64 => Values::Int64(numbers(array)),
            DataType::UInt8 => Values::UInt8(numbers(array)),
            DataType::UInt16 => Values::UInt16(numbers(array)),
            DataType::UInt32 => Values::UInt32(numbers(array)),
            DataType::UInt64 => Values::UInt64(numbers(array)),
            DataType::Float16 => Values::Float32(
                array.as_primitive::<Float16Type>().values().iter().map(|half| half.to_f32()).collect(),
            ),
            DataType::Float32 => Values::Float32(numbers(array)),
            DataType::Float64 => Values::Float64(numbers(array)),
            DataType::Utf8 => Values::Utf8(array.as_string().clone()),
            DataType::LargeUtf8 => Values::LargeUtf8(array.as_string().clone()),
            DataType::Utf8View => Values::Utf8View(array.as_string_view().clone()),
            DataType::List(_) => {
                let lists = array.as_list();
                Nested::List {
                    bounds: Bounds::Offsets(lists.offsets().clone()),
                    items: inner(lists.values())?,
                }
                .into()
            }
            DataType::LargeList(_) => {
                let lists = array.as_list();
                Nested::List {
                    bounds: Bounds::LargeOffsets(lists.offsets().clone()),
                    items: inner(lists.values())?,
                }
                .into()
            }
            DataType::FixedSizeList(_, length) => Nested::List {
                bounds: Bounds::Length(*length as usize),
                items: inner(array.as_fixed_size_list().values())?,
            }
            .into(),
            DataType::Map(..) => {
                let maps = array.as_map();
                let bounds = Bounds::Offsets(maps.offsets().clone());
                Nested::Map { bounds, keys: inner(maps.keys())?, values: inner(maps.values())? }.into()
            }
            DataType::Struct(fields) => {
                let columns = fields.iter().zip(array.as_struct().columns());
                let columns = columns.map(|(field, array)| Ok((field.name().clone(), inner(array)?)));
                Nested::Struct(columns.collect::<Result<_, DataType>>()?).into()
            }
            DataType::Dictionary(..) => {
                let dictionary = array.as_any_dictionary();
                Derived::Dictionary { keys: inner(dictionary.keys())?, words: inner(dictionary.values())? }
                    .into()
            }
            &DataType::Decimal32(_, scale) => {
                Derived::Decimal { digits: plain(Values::Int32(numbers(array))), scale }.into()
            }
            &DataType::Decimal64(_, scale) => {
                Derived::Decimal { digits: plain(Values::Int64(numbers(array))), scale }.into()
            }
            &DataType::Decimal128(_, scale) => {
                let digits = Derived::Int128(array.as_primitive::<Decimal128Type>().values().clone());
                Derived::Decimal { digits: plain(digits.into()), scale }.into()
            }
            &DataType::Decimal256(_, scale) => Derived::Decimal {
                digits: plain(Derived::Int256(array.as_primitive().clone()).into()),
                scale,
            }
            .into(),
            DataType::FixedSizeBinary(16) => Derived::Uuid(array.as_fixed_size_binary().clone()).into(),
            _ => {
                let clock = Clock::of(kind).ok_or_else(|| kind.clone())?;
                let ticks = if kind.primitive_width() == Some(4) {
                    Values::Int32(numbers(array))
                } else {
                    Values::Int64(numbers(array))
                };
                Derived::Time { ticks: plain(ticks), clock }.into()
            }
        };
        Ok(Self { nulls: array.nulls().filter(|nulls| nulls.null_count() > 0).cloned(), values })
    }

    /// About how many values the first `rows` have.
    pub fn count_values(&self, rows: usize) -> usize {
        let Values::Nested(nested) = &self.values else { return rows };
        let items =
            |bounds: &Bounds| rows.checked_sub(1).map_or(0, |last| bounds.of(last).end - bounds.of(0).start);
        match &**nested {
            Nested::List { bounds, items: column } | Nested::Map { bounds, values: column, .. } => {
                column.count_values(items(bounds))
            }
            Nested::Struct(fields) => fields.iter().map(|(_, column)| column.count_values(rows)).sum(),
        }
    }

    /// What a [nested](Cell::Nested) cell is a row of, and which row.
    #[inline]
    pub fn nested(&self, row: usize) -> Option<(&Nested, usize)> {
        match &self.values {
            Values::Nested(nested) => Some((nested, row)),
            Values::Derived(derived) => {
                let Derived::Dictionary { keys, words } = &**derived else { return None };
                words.nested(keys.integer(row).ok()? as usize)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    /// A cell of a column of whole numbers.
    #[inline(always)]
    fn integer(&self, row: usize) -> Result<i128, Unreadable> {
        match self.cell(row, &mut Vec::new())? {
            Cell::Integer(integer) => Ok(integer),
            _ => Ok(0),
        }
    }
}

impl Cells for ArrowColumn {
    #[inline(always)]
    fn cell<'a>(&'a self, row: usize, buffer: &'a mut Vec<u8>) -> Result<Cell<'a>, Unreadable> {
        if self.is_null(row) {
            return Ok(Cell::Missing);
        }
        Ok(match &self.values {
            Values::Null => Cell::Missing,
            Values::Boolean(bits) => Cell::Boolean(bits.value(row)),
            Values::Int8(numbers) => Cell::Integer(numbers[row].into()),
            Values::Int16(numbers) => Cell::Integer(numbers[row].into()),
            Values::Int32(numbers) => Cell::Integer(numbers[row].into()),
            Values::Int64(numbers) => Cell::Integer(numbers[row].into()),
            Values::UInt8(numbers) => Cell::Integer(numbers[row].into()),
            Values::UInt16(numbers) => Cell::Integer(numbers[row].into()),
            Values::UInt32(numbers) => Cell::Integer(numbers[row].into()),
            Values::UInt64(numbers) => Cell::Integer(numbers[row].into()),
            Values::Float32(numbers) => Cell::of_float(numbers[row].into()),
            Values::Float64(numbers) => Cell::of_float(numbers[row]),
            Values::Utf8(texts) => text_at(texts.value_data(), texts.value_offsets(), row),
            Values::LargeUtf8(texts) => text_at(texts.value_data(), texts.value_offsets(), row),
            Values::Utf8View(texts) => text_in_view(texts, row),
            Values::Nested(_) => Cell::Nested,
            Values::Derived(derived) => return derived.cell(row, buffer),
        })
    }

    fn record(&self, row: usize, tape: &mut Tape) -> Result<(), Unreadable> {
        Recorder::new(tape).record_nested(self, row)
    }
}

impl Derived {
    #[inline(never)]
    fn cell<'a>(&'a self, row: usize, buffer: &'a mut Vec<u8>) -> Result<Cell<'a>, Unreadable> {
        Ok(match self {
            Self::Dictionary { keys, words } => words.cell(keys.integer(row)? as usize, buffer)?,
            Self::Decimal { digits, scale: 0 } => Cell::Integer(digits.integer(row)?),
            Self::Decimal { digits, scale } => {
                Cell::Float(digits.integer(row)? as f64 / 10f64.powi((*scale).into()))
            }
            Self::Int128(numbers) => Cell::Integer(numbers[row]),
            Self::Int256(numbers) => {
                let too_long = Unreadable { number: f64::INFINITY, expected: "a number of up to 38 digits" };
                Cell::Integer(numbers.value(row).to_i128().ok_or(too_long)?)
            }
            Self::Time { ticks, clock } => clock.cell(ticks.integer(row)? as i64, buffer)?,
            Self::Uuid(ids) => {
                buffer.clear();
                for (position, byte) in ids.value(row).iter().enumerate() {
                    _ = write!(
                        buffer,
                        "{}{byte:02x}",
                        if matches!(position, 4 | 6 | 8 | 10) { "-" } else { "" }
                    );
                }
                Cell::Text(buffer[..].into())
            }
            Self::Constant(text) => match (text.parse(), text.parse()) {
                (Ok(integer), _) if !text.starts_with(['0', '+']) || text == "0" => Cell::Integer(integer),
                (_, Ok(float)) if text.contains('.') => Cell::Float(float),
                _ => Cell::Text(text.as_bytes().into()),
            },
        })
    }
}

impl Bounds {
    #[inline]
    pub fn of(&self, row: usize) -> Range<usize> {
        match self {
            Self::Offsets(offsets) => offsets[row].as_usize()..offsets[row + 1].as_usize(),
            Self::LargeOffsets(offsets) => offsets[row].as_usize()..offsets[row + 1].as_usize(),
            Self::Length(length) => row * length..(row + 1) * length,
        }
    }
}

impl From<Nested> for Values {
    fn from(nested: Nested) -> Self {
        Self::Nested(nested.into())
    }
}

impl From<Derived> for Values {
    fn from(derived: Derived) -> Self {
        Self::Derived(derived.into())
    }
}

/// The values of an array of fixed width, whatever they stand for.
fn numbers<T: ArrowNativeType>(array: &dyn Array) -> ScalarBuffer<T> {
    let data = array.to_data();
    ScalarBuffer::new(data.buffers()[0].clone(), data.offset(), data.len())
}

#[inline(always)]
fn text_at<'a>(bytes: &'a [u8], offsets: &[impl ArrowNativeType], row: usize) -> Cell<'a> {
    let start = offsets[row].as_usize();
    Cell::Text(PaddedText::new(&bytes[start..], offsets[row + 1].as_usize() - start))
}

#[inline(always)]
fn text_in_view(texts: &StringViewArray, row: usize) -> Cell<'_> {
    /// A view is its length in four bytes, and then up to this many of its text.
    const INLINE: usize = 12;
    let length = texts.views()[row] as u32 as usize;
    match length {
        ..=INLINE => {
            Cell::Text(PaddedText::new(&texts.views().inner()[row * size_of::<u128>() + 4..], length))
        }
        _ => Cell::Text(texts.value(row).as_bytes().into()),
    }
}
