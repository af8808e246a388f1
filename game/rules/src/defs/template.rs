//! The types of `template.json`: the settings of one kind of land.

use super::Property;
use crate::{DockingId, ObjectId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The contents of a `template.json`: all that a designer decides about a land, besides its tiles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Template {
    /// The version of the file's format. See [`VERSION`](super::VERSION).
    pub version: u32,
    /// The land's key, which must be `land/` and then the name of its folder.
    pub key: String,
    /// The ids that the land has had, oldest first, by which saves follow it. `lands rename` adds each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_ids: Vec<String>,
    /// How many harvestable nodes each visit has, by [`Band::id`](super::Band::id).
    #[serde(default)]
    pub node_counts: BTreeMap<String, u32>,
    /// How many cosmetic props each visit has, by [`Band::id`](super::Band::id). They go on the
    /// band's candidate cells that the nodes leave free.
    #[serde(default)]
    pub scatter_counts: BTreeMap<String, u32>,
    /// The enemies that each visit has.
    #[serde(default)]
    pub enemies: Enemies,
    /// How the land is to walk on.
    #[serde(default)]
    pub traversal: Traversal,
    /// Whatever else the game wants to know about the land, such as its music.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<String, Property>,
}

impl Template {
    /// Settings for the land in the folder `id`, with no nodes, props or enemies.
    pub fn new(id: &str) -> Self {
        Self {
            version: super::VERSION,
            key: format!("land/{id}"),
            former_ids: Vec::new(),
            node_counts: BTreeMap::new(),
            scatter_counts: BTreeMap::new(),
            enemies: Enemies::default(),
            traversal: Traversal::default(),
            properties: BTreeMap::new(),
        }
    }

    /// The text property `name`.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.properties.get(name)?.as_text()
    }

    /// The number property `name`.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.properties.get(name)?.as_number()
    }

    /// The boolean property `name`.
    pub fn boolean(&self, name: &str) -> Option<bool> {
        self.properties.get(name)?.as_boolean()
    }

    /// The object that the property `name` refers to, on the visit `land` of this land.
    pub fn linked(&self, land: DockingId, name: &str) -> Option<ObjectId> {
        let id = self.properties.get(name)?.as_object()?;
        Some(ObjectId::new(Some(land), id))
    }
}

/// How many enemies a land has, and of which kinds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Enemies {
    /// How many enemies spawn each time the land docks, however many players there are.
    pub count: u32,
    /// The kinds that each enemy is drawn from, by weight.
    pub kinds: Vec<EnemyKind>,
}

/// One kind of enemy that a land can have, and how likely it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    /// The kind's name, such as `crab`. The game decides what it means.
    pub kind: String,
    /// The chance that an enemy is of this kind, relative to the weights of the land's other kinds.
    pub weight: u32,
}

/// How a land is to walk on. Driftlands only carries these values: the game's movement code
/// applies them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Traversal {
    /// Walking speed in thousandths of the speed at home, so 500 is half speed.
    pub speed_permille: u32,
    /// Free-form labels, such as `slippery`. The game decides what they mean.
    pub tags: Vec<String>,
}

impl Default for Traversal {
    fn default() -> Self {
        Self {
            speed_permille: 1000,
            tags: Vec::new(),
        }
    }
}
