//! Any `serde::Serialize` value onto a [`Tape`], in the shape that its JSON would have.

use alloc::{string::ToString, vec::Vec};

use serde::ser::{self, Serialize};

use super::tape::{Tape, TapeTokenizer};
use super::tokens::{Token, Tokenizer};
use crate::format::infer::{MAX_EXACT_WHOLE, is_whole};
use crate::util::error::Fault;
use crate::util::limits::MAX_NESTING;

impl Tape {
    /// Replaces the tape's content with `value`.
    ///
    /// A struct's fields keep their order. A map's entries are sorted by key, because crosses of a
    /// namespace with itself depend on the order, and a `HashMap` has a new one in every run.
    pub fn record<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.bytes.clear();
        self.append(value)
    }

    /// As [`Self::record`], after what the tape holds.
    pub(super) fn append<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.entries.clear();
        value.serialize(Recorder { tape: self, depth: 0 })
    }

    /// Appends a string, or a key.
    #[doc(hidden)]
    #[inline]
    pub fn push_text(&mut self, text: impl AsRef<[u8]>) {
        self.push_string(Self::TEXT, text.as_ref());
    }

    /// Appends a whole number, with all its digits.
    #[doc(hidden)]
    #[inline]
    pub fn push_integer(&mut self, number: i128) {
        match i64::try_from(number) {
            Ok(small) if (small as f64).abs() < MAX_EXACT_WHOLE => self.push_number(small as f64),
            _ => self.push_string(Self::INTEGER, itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    #[inline]
    pub(super) fn push_string(&mut self, tag: u8, text: &[u8]) {
        let [first, second, third, fourth] = (text.len() as u32).to_le_bytes();
        self.bytes.extend_from_slice(&[tag, first, second, third, fourth]);
        self.bytes.extend_from_slice(text);
    }

    #[doc(hidden)]
    #[inline]
    pub fn push_number(&mut self, number: f64) {
        self.bytes.push(Self::NUMBER);
        self.bytes.extend_from_slice(&number.to_le_bytes());
    }

    /// Sorts a map's entries by key. They are those from `first` on, and reach to the end of the tape.
    fn sort_entries(&mut self, first: usize) {
        let key = |start: usize| {
            // Every entry was recorded with a key.
            TapeTokenizer::new(&self.bytes[start..]).key().ok().flatten().unwrap_or_default().bytes()
        };
        let starts = &self.entries[first..];
        // Keys often differ in their first bytes, which saves a call to compare slices.
        if !starts.iter().map(|start| key(*start)).is_sorted_by(|a, b| a.first() < b.first() || a <= b) {
            let ends = starts[1..].iter().copied().chain([self.bytes.len()]);
            let mut entries: Vec<_> = starts.iter().zip(ends).map(|(start, end)| *start..end).collect();
            entries.sort_by(|a, b| key(a.start).cmp(key(b.start)));
            let unsorted = starts[0]..self.bytes.len();
            for entry in entries {
                self.bytes.extend_from_within(entry);
            }
            self.bytes.drain(unsorted);
        }
        self.entries.truncate(first);
    }
}

impl ser::Error for Fault {
    fn custom<T: core::fmt::Display>(message: T) -> Self {
        Self::Serialize(message.to_string())
    }
}

/// A serializer that appends one value to a tape, inside `depth` objects and arrays.
struct Recorder<'t> {
    tape: &'t mut Tape,
    depth: usize,
}

/// An open array or object.
struct Container<'t> {
    tape: &'t mut Tape,
    depth: usize,
    /// For a map, where its entries start in [`Tape::entries`].
    first_entry: usize,
    /// How many `END` tags close it: two for an enum's variant, whose content is wrapped in an object, and
    /// otherwise one.
    ends: usize,
}

impl<'t> Recorder<'t> {
    #[inline]
    fn tag(self, tag: u8) -> Result<(), Fault> {
        self.tape.bytes.push(tag);
        Ok(())
    }

    #[inline]
    fn open(self, tag: u8) -> Result<Container<'t>, Fault> {
        if self.depth >= MAX_NESTING {
            return Err(Fault::TOO_DEEP);
        }
        self.tape.bytes.push(tag);
        Ok(Container {
            first_entry: self.tape.entries.len(),
            tape: self.tape,
            depth: self.depth + 1,
            ends: 1,
        })
    }

    /// Opens `{"variant": ` and the object or array that is its value.
    fn open_variant(self, variant: &str, tag: u8) -> Result<Container<'t>, Fault> {
        let wrapper = self.open(Tape::OBJECT)?;
        wrapper.tape.push_text(variant);
        let content = Recorder { tape: wrapper.tape, depth: wrapper.depth }.open(tag)?;
        Ok(Container { ends: 2, ..content })
    }
}

impl Container<'_> {
    #[inline]
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        value.serialize(Recorder { tape: self.tape, depth: self.depth })
    }

    #[inline]
    fn field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result<(), Fault> {
        self.tape.push_text(key);
        self.item(value)
    }

    #[inline]
    fn close(self) -> Result<(), Fault> {
        for _ in 0..self.ends {
            self.tape.bytes.push(Tape::END);
        }
        Ok(())
    }
}

/// Implements the serializer's methods for numbers that an `f64` holds exactly.
macro_rules! numbers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result<(), Fault> {
            self.serialize_f64(value as f64)
        }
    )*};
}

/// Implements the serializer's methods for integers that an `f64` may round.
macro_rules! wide_integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result<(), Fault> {
            if (value as f64).abs() < MAX_EXACT_WHOLE {
                return self.serialize_f64(value as f64);
            }
            self.tape.push_string(Tape::INTEGER, itoa::Buffer::new().format(value).as_bytes());
            Ok(())
        }
    )*};
}

impl<'t> ser::Serializer for Recorder<'t> {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Container<'t>;
    type SerializeTuple = Container<'t>;
    type SerializeTupleStruct = Container<'t>;
    type SerializeTupleVariant = Container<'t>;
    type SerializeMap = Container<'t>;
    type SerializeStruct = Container<'t>;
    type SerializeStructVariant = Container<'t>;

    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32);
    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);
    numbers!(serialize_f32: f32);
    wide_integers!(serialize_i64: i64, serialize_i128: i128, serialize_u64: u64, serialize_u128: u128);

    #[inline]
    fn serialize_f64(self, value: f64) -> Result<(), Fault> {
        self.tape.push_number(value);
        Ok(())
    }

    fn serialize_bool(self, value: bool) -> Result<(), Fault> {
        self.tag(if value { Tape::TRUE } else { Tape::FALSE })
    }

    fn serialize_char(self, value: char) -> Result<(), Fault> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Result<(), Fault> {
        self.tape.push_text(value);
        Ok(())
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<(), Fault> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<(), Fault> {
        self.tag(Tape::NULL)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Fault> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Fault> {
        self.tag(Tape::NULL)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<(), Fault> {
        self.tag(Tape::NULL)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<(), Fault> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<(), Fault> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<(), Fault>
    where
        T: Serialize + ?Sized,
    {
        let mut object = self.open(Tape::OBJECT)?;
        object.field(variant, value)?;
        object.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Container<'t>, Fault> {
        self.open(Tape::ARRAY)
    }

    fn serialize_tuple(self, _: usize) -> Result<Container<'t>, Fault> {
        self.open(Tape::ARRAY)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Container<'t>, Fault> {
        self.open(Tape::ARRAY)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Container<'t>, Fault> {
        self.open_variant(variant, Tape::ARRAY)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Container<'t>, Fault> {
        self.open(Tape::OBJECT)
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Container<'t>, Fault> {
        self.open(Tape::OBJECT)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Container<'t>, Fault> {
        self.open_variant(variant, Tape::OBJECT)
    }
}

/// Implements serde's traits for sequences and structs, each of whose methods adds an item or a field.
macro_rules! containers {
    ($($kind:ident::$method:ident($($key:ident)?) => $add:ident),*) => {$(
        impl ser::$kind for Container<'_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<(), Fault> {
                self.$add($($key,)? value)
            }

            #[inline]
            fn end(self) -> Result<(), Fault> {
                self.close()
            }
        }
    )*};
}

containers! {
    SerializeSeq::serialize_element() => item,
    SerializeTuple::serialize_element() => item,
    SerializeTupleStruct::serialize_field() => item,
    SerializeTupleVariant::serialize_field() => item,
    SerializeStruct::serialize_field(key) => field,
    SerializeStructVariant::serialize_field(key) => field
}

impl ser::SerializeMap for Container<'_> {
    type Ok = ();
    type Error = Fault;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Fault> {
        let start = self.tape.bytes.len();
        self.tape.entries.push(start);
        self.item(key)?;
        if let Some(tag @ &mut (Tape::TEXT | Tape::INTEGER)) = self.tape.bytes.get_mut(start) {
            *tag = Tape::TEXT;
            return Ok(());
        }
        // A sparse vector is often a map from index to value.
        match TapeTokenizer::new(&self.tape.bytes[start..]).value() {
            Ok(Token::Number(key)) if key.abs() < MAX_EXACT_WHOLE && is_whole(key) => {
                self.tape.bytes.truncate(start);
                self.tape.push_text(itoa::Buffer::new().format(key as i64));
                Ok(())
            }
            _ => Err(Fault::Structure("a map's keys must be strings, or whole numbers")),
        }
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.item(value)
    }

    fn end(self) -> Result<(), Fault> {
        self.tape.sort_entries(self.first_entry);
        self.close()
    }
}
