//! Writing a model's fields, either as bytes or as the lines of `--readable_model`.

use alloc::{string::String, vec::Vec};

use murmur3::murmur3_32_of_slice as murmur;

use crate::util::bytes::{Field, Sink};
use crate::util::number::{push_general, push_str};

/// The significant digits of a float in text.
pub(super) const DIGITS: i32 = 6;

/// The two forms of a model's file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Binary,
    Text,
}

/// Writes each field in one [`Form`], and hashes it into the header's checksum.
pub(super) struct FieldWriter<'a> {
    pub form: Form,
    /// What has been written, and not yet handed to the sink.
    pub bytes: Vec<u8>,
    /// The hash of the last field, which was seeded with the hash before it.
    pub checksum: u32,
    sink: Sink<'a>,
}

impl<'a> FieldWriter<'a> {
    pub fn new(form: Form, sink: Sink<'a>) -> Self {
        Self { form, bytes: Vec::new(), checksum: 0, sink }
    }

    /// Writes a field that has these two forms.
    pub fn field(&mut self, binary: &[u8], text: &[&str]) {
        let start = self.bytes.len();
        match self.form {
            Form::Binary => self.bytes.extend_from_slice(binary),
            Form::Text => {
                for part in text {
                    push_str(&mut self.bytes, part);
                }
            }
        }
        if start < self.bytes.len() {
            self.checksum = murmur(&self.bytes[start..], self.checksum);
        }
    }

    /// Writes an integer. As text it is a line that starts with `title`.
    pub fn integer<T: Field + itoa::Integer>(&mut self, title: &str, value: T) {
        let mut binary = Vec::new();
        value.put(&mut binary);
        self.field(&binary, &[title, itoa::Buffer::new().format(value), "\n"]);
    }

    /// Writes a float, as [`Self::integer`] does an integer.
    pub fn float<T: Field + Into<f64> + Copy>(&mut self, title: &str, value: T) {
        let mut binary = Vec::new();
        value.put(&mut binary);
        let mut text = Vec::new();
        push_general(&mut text, value.into(), DIGITS);
        self.field(&binary, &[title, &String::from_utf8_lossy(&text), "\n"]);
    }

    /// Writes a string. In binary it is a C string after its length.
    pub fn text(&mut self, title: &str, text: &str) {
        self.field(&(text.len() as u32 + 1).to_le_bytes(), &[]);
        self.field(&[text.as_bytes(), &[0]].concat(), &[title, text, "\n"]);
    }

    /// Hands what has been written to the sink.
    pub fn flush(&mut self) {
        (self.sink)(&self.bytes);
        self.bytes.clear();
    }
}
