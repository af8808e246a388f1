//! Which terrain or stamp of one biome stands for which of another.

use crate::{Cell, GROUND, Terrains, definition::Stamp};
use std::collections::{HashMap, HashSet};

/// For each terrain of `old`, the index of its match in `new`. That plays the same part: it is as
/// solid, and lies on the same thing. One of the same name comes first, and none is used twice.
pub fn terrains(old: &Terrains, new: &Terrains) -> Vec<Option<usize>> {
    let mut matches: Vec<Option<usize>> = Vec::new();
    for (index, terrain) in old.terrains.iter().enumerate() {
        let is_alike = |&other: &usize| {
            let candidate = &new.terrains[other];
            let lies_on_the_same = match (old.parent(index), new.parent(other)) {
                (Some(parent), Some(other_parent)) => matches[parent] == Some(other_parent),
                (parent, other_parent) => parent == other_parent,
            };
            lies_on_the_same
                && candidate.solid == terrain.solid
                && (candidate.layer == GROUND) == (terrain.layer == GROUND)
                && !matches.contains(&Some(other))
        };
        // One that has the name of a later terrain is left for that.
        let rank = |&other: &usize| {
            let is_named = |name: &str| new.terrains[other].name.eq_ignore_ascii_case(name);
            let is_spoken_for = old.terrains.iter().any(|it| is_named(&it.name));
            (!is_named(&terrain.name), is_spoken_for)
        };
        let best = (0..new.terrains.len()).filter(is_alike).min_by_key(rank);
        matches.push(best);
    }
    matches
}

/// By name, the stamps of `new` that can stand for each of `used`, the best first.
///
/// One of the same name will do if it blocks no other cell. Any other must block the same cells, and
/// be tall if the old one is. Different stamps stay different while there are enough of them.
pub fn stamps<'a, 'b>(
    used: impl Iterator<Item = &'a Stamp>,
    new: &'b Terrains,
) -> HashMap<&'a str, Vec<&'b Stamp>> {
    let mut used: Vec<&Stamp> = used.collect();
    let has_namesake = |stamp: &Stamp| new.stamps.iter().any(|it| is_namesake(it, stamp));
    used.sort_by_cached_key(|stamp| (!has_namesake(stamp), stamp.name.clone()));
    used.dedup_by_key(|stamp| stamp.name.clone());

    let mut taken = HashSet::new();
    let mut matches = HashMap::new();
    for stamp in used {
        let blocked = solid_cells(stamp);
        let mut choices: Vec<&Stamp> = new.stamps.iter().collect();
        choices.retain(|choice| {
            if is_namesake(choice, stamp) {
                return solid_cells(choice).is_subset(&blocked);
            }
            solid_cells(choice) == blocked && (height(choice) > 1) == (height(stamp) > 1)
        });
        choices.sort_by_key(|choice| {
            (
                !is_namesake(choice, stamp),
                tile_count(choice).abs_diff(tile_count(stamp)) * 2 > tile_count(stamp),
                taken.contains(&choice.name),
            )
        });
        taken.extend(choices.first().map(|best| &best.name));
        matches.insert(stamp.name.as_str(), choices);
    }
    matches
}

fn is_namesake(a: &Stamp, b: &Stamp) -> bool {
    a.name.eq_ignore_ascii_case(&b.name)
}

fn solid_cells(stamp: &Stamp) -> HashSet<Cell> {
    let mut cells = HashSet::new();
    for part in &stamp.parts {
        for (cell, tile) in part.tiles() {
            if part.solid.contains(&tile) {
                cells.insert(cell);
            }
        }
    }
    cells
}

fn height(stamp: &Stamp) -> i32 {
    let tiles = stamp.parts.iter().flat_map(|part| part.tiles());
    tiles.map(|(cell, _)| cell.y + 1).max().unwrap_or(0)
}

fn tile_count(stamp: &Stamp) -> usize {
    stamp.parts.iter().map(|part| part.tiles().len()).sum()
}
