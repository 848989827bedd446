//! Contexts and actions, as an app's own objects.

use std::rc::Rc;

use serde::ser::{Serialize, Serializer};

/// Named values.
#[derive(Debug, Clone, Default)]
pub struct Object(pub Vec<(&'static str, Value)>);

/// The value of a field.
#[derive(Debug, Clone)]
pub enum Value {
    /// The string `vN`.
    Category(usize),
    /// A quantity.
    Number(f64),
    /// An embedding.
    Vector(Rc<[f32]>),
    /// Any string.
    Text(String),
    /// True or false.
    Flag(bool),
    /// More fields.
    Object(Object),
}

impl Object {
    /// This object with one more string.
    #[must_use]
    pub fn category(self, name: &'static str, number: usize) -> Self {
        self.with(name, Value::Category(number))
    }

    /// This object with one more number.
    #[must_use]
    pub fn number(self, name: &'static str, number: f64) -> Self {
        self.with(name, Value::Number(number))
    }

    /// This object with one more field.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: Value) -> Self {
        self.0.push((name, value));
        self
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Category(number) => serializer.serialize_str(&format!("v{number}")),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Vector(floats) => floats.serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Flag(is_true) => serializer.serialize_bool(*is_true),
            Self::Object(object) => object.serialize(serializer),
        }
    }
}
