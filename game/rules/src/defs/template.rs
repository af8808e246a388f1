//! `template.json`.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a designer decides about a land, besides its tiles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Template {
    /// The file format's version.
    pub version: u32,
    /// `land/<id>`.
    pub key: String,
    /// Nodes, by band id.
    #[serde(default)]
    pub node_counts: BTreeMap<String, u32>,
    /// Cosmetic props, by band id.
    #[serde(default)]
    pub scatter_counts: BTreeMap<String, u32>,
    /// Who lives there.
    #[serde(default)]
    pub enemies: Enemies,
    /// How it is to walk on.
    #[serde(default)]
    pub traversal: Traversal,
}

impl Template {
    /// The template of a land with nothing on it.
    pub fn new(id: &str) -> Self {
        Self {
            version: super::VERSION,
            key: format!("land/{id}"),
            node_counts: BTreeMap::new(),
            scatter_counts: BTreeMap::new(),
            enemies: Enemies::default(),
            traversal: Traversal::default(),
        }
    }
}

/// A land's enemies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Enemies {
    /// How many spawn at each docking, however many players there are.
    pub count: u32,
    /// What they are drawn from.
    pub kinds: Vec<EnemyKind>,
}

/// One kind's share of a land's enemies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    /// The kind, which is the game's to interpret.
    pub kind: String,
    /// Its share.
    pub weight: u32,
}

/// How a land is to walk on. The game applies it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Traversal {
    /// Walking speed, where 1000 is the speed at home.
    pub speed_permille: u32,
    /// Anything else that the game wants to know.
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
