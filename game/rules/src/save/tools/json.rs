//! A JSON value that keeps the order of its fields and every digit of its numbers, which
//! `serde_json::Value` does not.

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;
use std::fmt;

/// A stored value has up to 256 levels, and a `$map` takes three of JSON's for each.
const MAX_DEPTH: usize = 800;
/// From here on, the digits that an `f32` leaves out would make an `f64` look like another number.
const SHORTENED_BELOW: f64 = 1e6;

/// A value as `lands save` shows it. Its `Display` is compact JSON.
#[derive(Clone, Debug)]
pub enum Json {
    Null,
    Bool(bool),
    Integer(i128),
    /// It is finite.
    Float(f64),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// Reads `text`. The error is the cause.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        Self::from_raw(read(text)?, 0)
    }

    fn from_raw(raw: &RawValue, depth: usize) -> Result<Self, String> {
        if depth > MAX_DEPTH {
            return Err("it is nested too deeply".into());
        }
        let text = raw.get();
        match text.chars().next() {
            Some('n') => Ok(Self::Null),
            Some('t' | 'f') => Ok(Self::Bool(read(text)?)),
            Some('"') => Ok(Self::Text(read(text)?)),
            Some('[') => {
                let mut items = Vec::new();
                for item in read::<Vec<&RawValue>>(text)? {
                    items.push(Self::from_raw(item, depth + 1)?);
                }
                Ok(Self::Array(items))
            }
            Some('{') => {
                let mut fields = Vec::new();
                for (name, field) in read::<RawFields>(text)?.0 {
                    fields.push((name, Self::from_raw(field, depth + 1)?));
                }
                Ok(Self::Object(fields))
            }
            _ => Self::from_number(text).ok_or_else(|| format!("{text} is too large")),
        }
    }

    /// `serde_json`'s own reading of a float can be one bit off.
    fn from_number(text: &str) -> Option<Self> {
        if text.contains(['.', 'e', 'E']) {
            let float: f64 = text.parse().ok()?;
            return float.is_finite().then_some(Self::Float(float));
        }
        text.parse().ok().map(Self::Integer)
    }
}

/// The number that is printed for `float`. A save does not say which floats are `f32`s, so one that
/// could be is printed as one: 0.1, and not 0.10000000149011612.
pub(super) fn shortened(float: f64) -> f64 {
    let narrow = float as f32;
    if f64::from(narrow) != float || float.abs() >= SHORTENED_BELOW {
        return float;
    }
    match narrow.to_string().parse::<f64>() {
        Ok(short) if short as f32 == narrow => short,
        _ => float,
    }
}

fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| format!("it is not JSON ({cause})"))
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Integer(value) => serializer.serialize_i128(*value),
            Self::Float(value) => serializer.serialize_f64(shortened(*value)),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(name, field)| (name, field)))
            }
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// An object's fields, in the order in which they are written.
struct RawFields<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawFields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawFields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RawFields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
