//! How a value of one of the game's types is stored: in CBOR, with the names of its fields and
//! variants, so that it outlives a change to the type.

use crate::bytes::Bytes;
use ciborium::{Value, de::Error as CborError};
use postcard::ser_flavors::Size;
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;

/// How CBOR writes both `None` and `()`.
const NULL: u8 = 0xF6;
/// Names count toward the limits only once they make a value this many times as large.
pub(crate) const MOST_GROWTH_BY_NAMES: usize = 8;

/// An encoded value. Its fields are part of the save's format and of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub bytes: Bytes,
    /// It is `false` for a value from a save of version 1 or 2, which is in postcard.
    pub has_names: bool,
    /// How many of its key's conversions it still needs, because one failed on it.
    pub missed_conversions: u32,
    /// How many of its bytes do not count toward the limits.
    pub name_bytes: u32,
}

/// A value that has been read.
pub(crate) struct Decoded<T> {
    pub value: T,
    /// The path of the first stored field that `T` has no place for.
    pub unknown_field: Option<String>,
}

impl<T> Decoded<T> {
    fn of(value: T) -> Self {
        Self {
            value,
            unknown_field: None,
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Decoded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut unknown_field = None;
        let value = serde_ignored::deserialize(deserializer, |path| {
            unknown_field.get_or_insert_with(|| path.to_string());
        })?;
        Ok(Self {
            value,
            unknown_field,
        })
    }
}

impl Stored {
    /// The value whose CBOR is `bytes`.
    pub fn named(bytes: Vec<u8>) -> Self {
        Self {
            bytes: Bytes(bytes.into()),
            has_names: true,
            missed_conversions: 0,
            name_bytes: 0,
        }
    }

    /// A `()`, which also reads as `None`.
    pub fn unit() -> Self {
        Self::named(vec![NULL])
    }

    /// The value whose postcard is `bytes`.
    pub fn unnamed(bytes: Bytes) -> Self {
        Self {
            bytes,
            has_names: false,
            missed_conversions: 0,
            name_bytes: 0,
        }
    }

    /// Encodes `value`, and proves that it can be read again. The error continues a sentence about
    /// the value.
    pub fn encode<T: Serialize + DeserializeOwned>(value: &T) -> Result<Self, String> {
        let mut bytes = Vec::new();
        ciborium::into_writer(value, &mut bytes)
            .map_err(|cause| format!("cannot be written ({cause})"))?;
        let read_back: T =
            from_cbor(&bytes).map_err(|cause| format!("could never be read back ({cause})"))?;
        let unnamed_size = postcard_size(value);
        // Postcard tells `Some(None)` from `None` by its size, where CBOR has one null for both.
        if bytes.contains(&NULL) && unnamed_size != postcard_size(&read_back) {
            return Err(
                "would be read back changed: `Some(None)` and `Some(())` are stored as `None`. Use an enum there"
                    .into(),
            );
        }
        let name_bytes = unnamed_size.map_or(0, |size| bytes.len().saturating_sub(size));
        Ok(Self {
            name_bytes: u32::try_from(name_bytes).unwrap_or(u32::MAX),
            ..Self::named(bytes)
        })
    }

    /// Reads all of it as a `T`. The error is the cause.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<Decoded<T>, String> {
        if self.missed_conversions > 0 {
            return Err("its conversion failed when the save was opened".into());
        }
        if self.has_names {
            // `serde_ignored` cannot follow a map whose keys are structs or tuples, such as cells.
            return from_cbor(&self.bytes.0).or_else(|_| from_cbor(&self.bytes.0).map(Decoded::of));
        }
        let cause = match postcard::take_from_bytes(&self.bytes.0) {
            Ok((value, [])) => return Ok(Decoded::of(value)),
            Ok(_) => "some of its bytes are left over".to_owned(),
            Err(_) if self.bytes.0.is_empty() => return Self::unit().decode(),
            Err(cause) => cause.to_string(),
        };
        Err(format!(
            "it was saved with no field names, as another type: {cause}"
        ))
    }

    /// As [`decode`](Self::decode), and slower. It also finds a field that `T` would drop from a map
    /// whose keys are structs or tuples, by writing the value again.
    pub fn decode_thoroughly<T: Serialize + DeserializeOwned>(&self) -> Result<Decoded<T>, String> {
        let mut decoded = self.decode::<T>()?;
        if self.has_names && from_cbor::<Decoded<T>>(&self.bytes.0).is_err() {
            let kept = Value::serialized(&decoded.value).map_err(|cause| cause.to_string())?;
            let stored: Value = from_cbor(&self.bytes.0)?;
            let kept_names = names_in(&kept);
            let dropped = names_in(&stored)
                .into_iter()
                .find(|name| !kept_names.contains(name));
            decoded.unknown_field = dropped.map(str::to_owned);
        }
        Ok(decoded)
    }

    /// As [`decode`](Self::decode), but a field that `T` would drop is an error.
    pub fn decode_whole<T: Serialize + DeserializeOwned>(&self) -> Result<T, String> {
        let decoded = self.decode_thoroughly()?;
        match decoded.unknown_field {
            Some(field) => Err(format!("unknown field `{field}`")),
            None => Ok(decoded.value),
        }
    }

    /// The same value, read as a `T` and stored with names.
    pub fn with_names<T: Serialize + DeserializeOwned>(&self) -> Result<Self, String> {
        Self::encode(&self.decode_whole::<T>()?)
    }

    /// What it counts for in the limits.
    pub fn size(&self) -> usize {
        let bytes = self.bytes.0.len();
        let without_names = bytes.saturating_sub(self.name_bytes as usize);
        without_names.max(bytes.div_ceil(MOST_GROWTH_BY_NAMES))
    }
}

fn from_cbor<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, String> {
    match ciborium::from_reader(&mut bytes) {
        Ok(value) if bytes.is_empty() => Ok(value),
        Ok(_) => Err("it has more items than the type has".into()),
        Err(CborError::Semantic(_, cause)) => Err(cause),
        Err(CborError::RecursionLimitExceeded) => Err("it is nested too deeply".into()),
        Err(CborError::Io(_) | CborError::Syntax(_)) => {
            Err("it has fewer items than the type has".into())
        }
    }
}

/// Every text that is the key of a map anywhere in `value`.
fn names_in(value: &Value) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    let mut unvisited = vec![value];
    while let Some(value) = unvisited.pop() {
        unvisited.extend(value.as_array().into_iter().flatten());
        for (key, field) in value.as_map().into_iter().flatten() {
            names.extend(key.as_text());
            unvisited.extend([key, field]);
        }
    }
    names
}

fn postcard_size(value: &impl Serialize) -> Option<usize> {
    postcard::serialize_with_flavor(value, Size::default()).ok()
}
