//! The three-way merge of a project's files: scenes by node and cell, and JSON by key and entry.

mod json;
mod nodes;
mod parts;
mod seams;
mod sockets;

use super::{scene::Scene, visitor_tree::stable_scene};
use driftlands_terrain::Terrains;
use std::{collections::HashMap, fmt, hash::Hash};

pub use json::merge_json;

/// One of the two versions that are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The version that is merged into. In a rebase, git means the upstream branch by this.
    Ours,
    /// The version that is brought in.
    Theirs,
}

/// Something that the two sides changed in different ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// What it is, such as `the cell [3, 4] of Ground`.
    pub place: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place)
    }
}

/// A file that has the changes of both sides.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The file. At each conflict it has what the preferred side has, or ours if none was preferred.
    pub bytes: Vec<u8>,
    /// The conflicts, whether or not a side was preferred.
    pub conflicts: Vec<Conflict>,
    /// What was done so that both sides' changes fit, each as a sentence.
    pub notes: Vec<String>,
}

/// Merges two versions of a scene or a tile set, in Fyrox's text format, that both came from `base`.
///
/// For an island, [`merge_island`](crate::merge_island) also mends the edges of its terrains.
///
/// # Errors
/// If one of the three is binary or damaged.
pub fn merge_scene(
    base: &[u8],
    ours: &[u8],
    theirs: &[u8],
    prefer: Option<Side>,
) -> Result<Merged, String> {
    merge_painted_scene(Versions { base, ours, theirs }, None, prefer)
}

/// `painter` has the terrains that the scene is painted with, and the painter's seed.
pub fn merge_painted_scene(
    files: Versions<&[u8]>,
    painter: Option<(&Terrains, u32)>,
    prefer: Option<Side>,
) -> Result<Merged, String> {
    let read = |bytes, earlier, whose| {
        Scene::read(bytes, earlier)
            .map_err(|cause| format!("{whose} version cannot be merged: {cause}"))
    };
    let base = read(files.base, None, "the common")?;
    let ours = read(files.ours, Some(&base), "our")?;
    let mut theirs = read(files.theirs, Some(&base), "their")?;
    nodes::tell_new_nodes_apart(&base, &ours, &mut theirs);

    let mut merger = Merger::new(prefer);
    let scenes = Versions {
        base: &base,
        ours: &ours,
        theirs: &theirs,
    };
    let mut scene = merger.scene(scenes);
    let mut clashes = nodes::clashing_tiles(scenes);
    if let Some((terrains, seed)) = painter {
        merger.mend_seams(scenes, &mut scene, &mut clashes, terrains, seed);
    }
    for (layer, [x, y]) in clashes {
        merger.conflict(format!("the cell [{x}, {y}] of {layer}"));
    }
    let bytes = stable_scene(Some(files.ours), scene.to_text().as_bytes())
        .map_err(|damage| format!("the merged version {damage}"))?;
    Ok(merger.finish(bytes))
}

/// One thing as it was, and as each side has it.
#[derive(Clone, Copy, Debug)]
pub struct Versions<T> {
    pub base: T,
    pub ours: T,
    pub theirs: T,
}

impl<T> Versions<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Versions<U> {
        Versions {
            base: change(self.base),
            ours: change(self.ours),
            theirs: change(self.theirs),
        }
    }

    pub fn as_ref(&self) -> Versions<&T> {
        Versions {
            base: &self.base,
            ours: &self.ours,
            theirs: &self.theirs,
        }
    }

    pub fn all(self) -> [T; 3] {
        [self.base, self.ours, self.theirs]
    }

    pub fn of(self, side: Side) -> T {
        match side {
            Side::Ours => self.ours,
            Side::Theirs => self.theirs,
        }
    }
}

impl<T: PartialEq> Versions<T> {
    /// The outcome, unless the sides changed it in different ways.
    pub fn agreed(self) -> Option<T> {
        if self.ours == self.theirs || self.theirs == self.base {
            return Some(self.ours);
        }
        (self.ours == self.base).then_some(self.theirs)
    }
}

impl<T> Versions<Option<T>> {
    pub fn transpose(self) -> Option<Versions<T>> {
        Some(Versions {
            base: self.base?,
            ours: self.ours?,
            theirs: self.theirs?,
        })
    }
}

/// Gathers the conflicts of one file. Each module here adds the methods for what it merges.
struct Merger {
    side: Side,
    conflicts: Vec<Conflict>,
    notes: Vec<String>,
}

impl Merger {
    fn new(prefer: Option<Side>) -> Self {
        Self {
            side: prefer.unwrap_or(Side::Ours),
            conflicts: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn conflict(&mut self, place: String) {
        let conflict = Conflict { place };
        if self.conflicts.last() != Some(&conflict) {
            self.conflicts.push(conflict);
        }
    }

    /// Merges something that has no parts.
    fn whole<T: PartialEq + Copy>(&mut self, versions: Versions<T>, place: &str) -> T {
        versions.agreed().unwrap_or_else(|| {
            self.conflict(place.to_owned());
            versions.of(self.side)
        })
    }

    fn finish(self, bytes: Vec<u8>) -> Merged {
        Merged {
            bytes,
            conflicts: self.conflicts,
            notes: self.notes,
        }
    }
}

/// Each key of either side's list, with what it has in each version. They are in our order, unless
/// only they changed that, and then come those that the leading side lacks.
fn by_key<K: Clone + Eq + Hash, V: Copy>(
    lists: Versions<Vec<(K, V)>>,
) -> Vec<(K, Versions<Option<V>>)> {
    let maps = lists
        .as_ref()
        .map(|list| HashMap::<K, V>::from_iter(list.iter().cloned()));
    let is_in_all = |key: &&K| maps.as_ref().all().iter().all(|map| map.contains_key(key));
    let orders = lists
        .as_ref()
        .map(|list| Vec::from_iter(list.iter().map(|(key, _)| key).filter(is_in_all)));
    let (first, first_map, second) = if orders.ours == orders.base && orders.theirs != orders.base {
        (&lists.theirs, &maps.theirs, &lists.ours)
    } else {
        (&lists.ours, &maps.ours, &lists.theirs)
    };
    let others = second
        .iter()
        .filter(|(key, _)| !first_map.contains_key(key));
    let with_versions =
        |(key, _): &(K, V)| (key.clone(), maps.as_ref().map(|map| map.get(key).copied()));
    first.iter().chain(others).map(with_versions).collect()
}

/// The entries of each list with their keys, if every entry has one that no other in its list has.
fn keyed<'a, T>(
    lists: Versions<&'a [T]>,
    key_of: impl Fn(&T) -> Option<String>,
) -> Option<Versions<Vec<(String, &'a T)>>> {
    let with_keys = |list: &'a [T]| {
        let mut seen = std::collections::HashSet::new();
        let unique_key = |entry| Some((key_of(entry).filter(|it| seen.insert(it.clone()))?, entry));
        list.iter().map(unique_key).collect()
    };
    lists.map(with_keys).transpose()
}
