//! The objects of a `cells.json`, and the properties that objects and templates carry.

use crate::{Cell, Mask, Point};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, value::MapAccessDeserializer},
};
use std::{collections::BTreeMap, fmt};

/// An [`Object`] on which this property is `true` may be where no player can get to, as a lamp may.
pub const OUT_OF_REACH: &str = "outOfReach";

/// A chest, door, sign or trigger area that a designer has placed on a land or on home, as
/// `cells.json` lists it. In play, read it as a [`PlacedObject`](crate::PlacedObject).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Object {
    /// Its name, which no other object of its island has. Saves and other objects refer to it by
    /// this, so it stays the same when the object is moved.
    pub id: String,
    /// What it is, such as `chest`. The game decides what that means.
    pub kind: String,
    /// Its south-west cell, in its island's own grid.
    pub cell: Cell,
    /// Its width and height in cells.
    #[serde(default = "one_cell", skip_serializing_if = "is_one_cell")]
    pub size: [u32; 2],
    /// Whether it blocks bodies and enemies, until the host makes it passable.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solid: bool,
    /// What the designer has said about it, for the game to read.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<String, Property>,
}

pub(super) fn one_cell() -> [u32; 2] {
    [1, 1]
}

pub(super) fn is_one_cell(size: &[u32; 2]) -> bool {
    *size == one_cell()
}

impl Object {
    /// An object of one cell that is not solid and has no properties.
    pub fn new(id: impl Into<String>, kind: impl Into<String>, cell: Cell) -> Self {
        Self {
            id: id.into(),
            kind: kind.into(),
            cell,
            size: one_cell(),
            solid: false,
            properties: BTreeMap::new(),
        }
    }

    /// Its north-east cell, in its island's own grid.
    pub fn high(&self) -> Cell {
        let [width, height] = self
            .size
            .map(|cells| i32::try_from(cells).unwrap_or(i32::MAX));
        self.cell + Cell::new(width - 1, height - 1)
    }

    /// Its middle, in its island's own grid.
    pub fn middle(&self) -> Point {
        (self.cell.centre() + self.high().centre()) * 0.5
    }

    /// Whether it covers `cell` of its island's own grid.
    pub fn contains(&self, cell: Cell) -> bool {
        let high = self.high();
        (self.cell.x..=high.x).contains(&cell.x) && (self.cell.y..=high.y).contains(&cell.y)
    }

    /// Whether a player on `ground` can stand on it or at one of its sides.
    pub fn touches(&self, ground: &Mask) -> bool {
        let low = self.cell - Cell::new(1, 1);
        let high = self.high() + Cell::new(1, 1);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let is_corner = (x == low.x || x == high.x) && (y == low.y || y == high.y);
                if !is_corner && ground.contains(Cell::new(x, y)) {
                    return true;
                }
            }
        }
        false
    }

    /// All that the object is, apart from its id and its place. Fields that JSON leaves out are
    /// spelt out here, because a hash of them is in the hello.
    pub(crate) fn hash_without_place(&self) -> u64 {
        super::hash(&(
            &self.kind,
            self.size,
            self.solid,
            hash_properties(&self.properties),
        ))
    }
}

fn hash_properties(properties: &BTreeMap<String, Property>) -> u64 {
    let mut hashes = Vec::new();
    for (name, property) in properties {
        hashes.push(hash_property(name, property));
    }
    super::hash(&hashes)
}

pub(super) fn hash_property(name: &str, property: &Property) -> u64 {
    match property {
        Property::Text(text) => super::hash(&(name, 0_u8, text)),
        Property::Number(number) => super::hash(&(name, 1_u8, number)),
        Property::Boolean(boolean) => super::hash(&(name, 2_u8, boolean)),
        Property::Object { object } => super::hash(&(name, 3_u8, object)),
    }
}

/// The value of one property of an [`Object`] or a [`Template`](super::Template).
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Property {
    /// In JSON, a string.
    Text(String),
    /// In JSON, a number.
    Number(f64),
    /// In JSON, `true` or `false`.
    Boolean(bool),
    /// Another object of the same island. In JSON, `{"object": "ID"}`.
    Object {
        /// That object's id.
        object: String,
    },
}

impl Property {
    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The boolean, if it is one.
    pub fn as_boolean(&self) -> Option<bool> {
        match self {
            Self::Boolean(boolean) => Some(*boolean),
            _ => None,
        }
    }

    /// The id of the object that it refers to, if it refers to one.
    pub fn as_object(&self) -> Option<&str> {
        match self {
            Self::Object { object } => Some(object),
            _ => None,
        }
    }
}

// The derived one would first copy the whole of a wrong value, such as a long list, into memory.
impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PropertyVisitor)
    }
}

struct PropertyVisitor;

const PROPERTY_FORMS: &str = r#"a property is text, a number, true, false, or {"object": "ID"}"#;

impl<'de> de::Visitor<'de> for PropertyVisitor {
    type Value = Property;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "one value ({PROPERTY_FORMS})")
    }

    fn visit_str<E>(self, text: &str) -> Result<Property, E> {
        Ok(Property::Text(text.to_owned()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Property, E> {
        Ok(Property::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Property, E> {
        Ok(Property::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Property, E> {
        Ok(Property::Number(number as f64))
    }

    fn visit_bool<E>(self, boolean: bool) -> Result<Property, E> {
        Ok(Property::Boolean(boolean))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Property, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Link {
            object: String,
        }

        match Link::deserialize(MapAccessDeserializer::new(map)) {
            Ok(Link { object }) => Ok(Property::Object { object }),
            Err(_) => Err(de::Error::custom(PROPERTY_FORMS)),
        }
    }
}

// Numbers are compared by their bits, so that `Cells` and `Template` can be `Eq`.
impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(ours), Self::Text(theirs))
            | (Self::Object { object: ours }, Self::Object { object: theirs }) => ours == theirs,
            (Self::Number(ours), Self::Number(theirs)) => ours.to_bits() == theirs.to_bits(),
            (Self::Boolean(ours), Self::Boolean(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

impl Eq for Property {}
