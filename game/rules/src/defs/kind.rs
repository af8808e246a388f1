//! The types of `data/kinds/<kind>.json`: what a kind is, and which properties it has.

use super::{Property, object::hash_property};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

/// The declaration of a kind, such as `chest` or `slime`. In play, read it with
/// [`World::kind`](crate::World::kind).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Kind {
    /// The version of the file's format. See [`VERSION`](super::VERSION).
    pub version: u32,
    /// What things of this kind are.
    pub is: Role,
    /// The width and height in cells that a new object is given.
    #[serde(
        default = "super::object::one_cell",
        skip_serializing_if = "super::object::is_one_cell"
    )]
    pub size: [u32; 2],
    /// Whether a new object is solid.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solid: bool,
    /// The properties that the kind has, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<String, KindProperty>,
    /// What the tools made the prefab from. Play does not read it, and machines need not agree on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<serde_json::Value>,
}

impl Kind {
    /// A kind of one cell that is not solid and has no properties.
    pub fn new(is: Role) -> Self {
        Self {
            version: super::VERSION,
            is,
            size: super::object::one_cell(),
            solid: false,
            properties: BTreeMap::new(),
            art: None,
        }
    }

    /// The value of the property `name`, for a thing that has none of its own.
    pub fn default_of(&self, name: &str) -> Option<&Property> {
        self.properties.get(name)?.default.as_ref()
    }

    /// The default of the text property `name`, if it has one.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.default_of(name)?.as_text()
    }

    /// The default of the number property `name`, if it has one.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.default_of(name)?.as_number()
    }

    /// The default of the boolean property `name`, if it has one.
    pub fn boolean(&self, name: &str) -> Option<bool> {
        self.default_of(name)?.as_boolean()
    }

    /// All of the kind that play can depend on.
    pub(crate) fn hash(&self) -> u64 {
        let mut properties = Vec::new();
        for (name, property) in &self.properties {
            let default = property.default.as_ref();
            properties.push(super::hash(&(
                name,
                property.value_type,
                default.map(|default| hash_property(name, default)),
                &property.choices,
                &property.kind,
            )));
        }
        super::hash(&(self.is, self.size, self.solid, properties))
    }
}

/// What the things of a [`Kind`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A designer places them.
    Object,
    /// A land's template lists them.
    Enemy,
    /// They fall on a band, and are harvested.
    Node,
    /// They decorate the band that has the kind's name.
    Scatter,
    /// The game spawns them, or they are the players.
    Entity,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 5] = [
        Self::Object,
        Self::Enemy,
        Self::Node,
        Self::Scatter,
        Self::Entity,
    ];

    /// The role as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Enemy => "enemy",
            Self::Node => "node",
            Self::Scatter => "scatter",
            Self::Entity => "entity",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One property of a [`Kind`]: which values it can have, and which it has unless it is given one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KindProperty {
    /// The type of its values.
    #[serde(rename = "type")]
    pub value_type: PropertyType,
    /// The value for a thing that has none of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<Property>,
    /// All that a text may be. If there are none, it may be anything.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// The kind of the object that a link refers to. With none, it may refer to any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

impl KindProperty {
    /// A property that may have any value of this type, and has no default.
    pub fn new(value_type: PropertyType) -> Self {
        Self {
            value_type,
            default: None,
            choices: Vec::new(),
            kind: None,
        }
    }

    /// A property of the type of `default`.
    pub fn with_default(default: Property) -> Self {
        let value_type = PropertyType::of(&default);
        Self {
            default: Some(default),
            ..Self::new(value_type)
        }
    }

    /// Whether `text` is one of the choices, or there are none.
    pub fn allows_text(&self, text: &str) -> bool {
        self.choices.is_empty() || self.choices.iter().any(|choice| choice == text)
    }
}

/// The type of a [`Property`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PropertyType {
    /// [`Property::Text`].
    Text,
    /// [`Property::Number`].
    Number,
    /// [`Property::Boolean`].
    Boolean,
    /// [`Property::Object`]: a link to another object.
    Object,
}

impl PropertyType {
    /// The type that `value` has.
    pub fn of(value: &Property) -> Self {
        match value {
            Property::Text(_) => Self::Text,
            Property::Number(_) => Self::Number,
            Property::Boolean(_) => Self::Boolean,
            Property::Object { .. } => Self::Object,
        }
    }
}

/// Words that can follow "is".
impl fmt::Display for PropertyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "text",
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::Object => "a link to an object",
        })
    }
}
