//! Hashes of the definitions, by which a host checks that a joining client has the same content.
//!
//! A hash covers parsed values, so art and the formatting of a file do not count.

use super::{Cells, Definitions, Dock, Template};
use crate::{Cell, Mask, TemplateId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// One hash for each part of a project that all machines of a session must agree on.
///
/// A client sends this in its hello, so its fields and their order are part of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentHashes {
    config: u64,
    home: u64,
    /// Each land, and then each declared kind. A project that declares none sends only its lands.
    templates: Vec<TemplateHash>,
}

/// What a kind's id follows in [`ContentHashes::templates`]. No land's id has a slash.
const KIND_PREFIX: &str = "kind/";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct TemplateHash {
    id: TemplateId,
    hash: u64,
}

impl ContentHashes {
    /// The names of the parts that differ, to show to a player who is turned away.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let mut names = Vec::new();
        if self.config != other.config {
            names.push("land-dock.json".to_owned());
        }
        if self.home != other.home {
            names.push("home".to_owned());
        }
        let ours = BTreeSet::from_iter(&self.templates);
        let theirs = BTreeSet::from_iter(&other.templates);
        for template in ours.symmetric_difference(&theirs) {
            names.push(match template.id.strip_prefix(KIND_PREFIX) {
                Some(kind) => format!("kind {kind}"),
                None => format!("template {}", template.id),
            });
        }
        // A template that both sides have, with different hashes, came up once for each side.
        names.dedup();
        names
    }
}

impl Definitions {
    /// Hashes all that the machines of a session must agree on.
    pub(crate) fn hashes(&self) -> ContentHashes {
        let mut templates = Vec::new();
        for (id, land) in self.lands() {
            let hashed = HashedLand {
                template: &land.template,
                cells: HashedCells::of(&land.cells),
            };
            templates.push(TemplateHash {
                id: id.clone(),
                hash: hash(&hashed),
            });
        }
        for (id, kind) in self.kinds() {
            templates.push(TemplateHash {
                id: format!("{KIND_PREFIX}{id}").into(),
                hash: kind.hash(),
            });
        }
        let mut config = self.config().clone();
        config.project_id = None;
        config.relay = None;
        // Postcard writes no name, so of the keys that may be left out it cannot tell which is there.
        let pacing = config.pacing();
        let config = if pacing.is_empty() {
            hash(&config)
        } else {
            hash(&(config, pacing))
        };
        ContentHashes {
            config,
            home: hash(&HashedCells::of(self.home())),
            templates,
        }
    }
}

/// The parts of a land that play depends on.
#[derive(Serialize)]
struct HashedLand<'a> {
    template: &'a Template,
    cells: HashedCells<'a>,
}

/// The parts of a `cells.json` that play depends on.
#[derive(Serialize)]
struct HashedCells<'a> {
    candidates: &'a BTreeMap<String, Vec<Cell>>,
    spawn_points: &'a [Cell],
    docks: &'a [Dock],
    walkable: &'a Mask,
    /// A hash of each. An empty list adds no byte, so it leaves an island's hash as it is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    objects: Vec<u64>,
}

impl<'a> HashedCells<'a> {
    fn of(cells: &'a Cells) -> Self {
        Self {
            candidates: &cells.candidates,
            spawn_points: &cells.spawn_points,
            docks: &cells.docks,
            walkable: &cells.walkable,
            objects: cells
                .objects
                .iter()
                .map(|object| hash(&(&object.id, object.cell, object.hash_without_place())))
                .collect(),
        }
    }
}

/// The first 64 bits of the BLAKE3 hash of `value`, encoded with postcard.
pub(crate) fn hash(value: &impl Serialize) -> u64 {
    let bytes = postcard::to_stdvec(value)
        .expect("postcard writes any value whose sequences know their length");
    let digest = blake3::hash(&bytes);
    let first_bytes = digest.as_bytes().first_chunk();
    u64::from_be_bytes(*first_bytes.expect("a digest has 32 bytes"))
}
