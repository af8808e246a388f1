//! Paints an island again with other terrains: those of another biome, or a later version of its own.

mod matching;
mod revision;

use crate::{
    Cell, GROUND, Meaning, MemoryTiles, Painter, TerrainMap, Terrains, definition::Stamp,
    grid::Area, noise::hash, stamp::Placed,
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub use revision::revise;

/// An island in another biome.
pub struct Repainted {
    pub tiles: MemoryTiles,
    /// The name of each terrain and stamp that is in use, and that of its match.
    pub matches: BTreeSet<(String, String)>,
    /// A sentence for each thing that has no match, which says what becomes of it.
    pub losses: Vec<String>,
}

/// The island that `tiles` show with `old`, painted with `new`. No cell that could be walked on is
/// blocked, so its objects and markers stay valid.
pub fn repaint(tiles: &MemoryTiles, old: &Terrains, new: &Terrains, seed: u32) -> Repainted {
    let mut repainted = Repainted {
        tiles: MemoryTiles::default(),
        matches: BTreeSet::new(),
        losses: Vec::new(),
    };
    let Some(area) = Area::around(tiles.all().map(|(_, cell, _)| cell)) else {
        return repainted;
    };
    let area = area.grown(new.coast.rings.len() as i32 + 1);
    let source = Painter {
        terrains: old,
        tiles: &mut tiles.clone(),
        seed,
    };
    let old_map = TerrainMap::read(&source, area);
    let map = repainted.match_terrains(&old_map, old, new, area);

    let mut jetties = Vec::new();
    let mut jetty_decks = HashSet::new();
    let mut bare_decks = Vec::new();
    for cell in old_map.decks.cells() {
        if jetty_decks.contains(&cell) {
            continue;
        }
        let found = source.jetty_at(cell);
        match found.filter(|jetty| new.jetties.iter().any(|it| it.side == jetty.side)) {
            Some(jetty) => {
                jetty_decks.extend(jetty.deck());
                jetties.push(jetty);
            }
            None if map.land.contains(cell) => {}
            None => bare_decks.push(cell),
        }
    }
    if !bare_decks.is_empty() {
        let count = bare_decks.len();
        let loss = format!("Jetties: {count} of their cells become plain ground. The docks stay.");
        repainted.losses.push(loss);
    }
    if new.coast.rings.len() > old.coast.rings.len() {
        let loss = "Coast: the new one is wider, so a short jetty may need lengthening.";
        repainted.losses.push(loss.into());
    }

    let mut new_tiles = MemoryTiles::default();
    let mut target = Painter {
        terrains: new,
        tiles: &mut new_tiles,
        seed,
    };
    target.draw(&map, area);
    for jetty in jetties {
        target.lay_jetty(jetty, false);
    }
    repainted.place_stamps(&placed_stamps(&source, tiles), &mut target);
    // These get no coast, which would reach past the dock and overlap home's pier.
    for cell in bare_decks {
        let ground = new.tile(Meaning::Bare, hash(cell.x, cell.y, seed));
        target.tiles.set(GROUND, cell, ground);
    }
    repainted.tiles = new_tiles;
    repainted.note_hand_painted(tiles, old);
    repainted
}

impl Repainted {
    /// The land and the terrains of `old_map`, with no decks.
    fn match_terrains(
        &mut self,
        old_map: &TerrainMap,
        old: &Terrains,
        new: &Terrains,
        area: Area,
    ) -> TerrainMap {
        let mut map = TerrainMap::new(new, area);
        map.land.clone_from(&old_map.land);
        for (index, matched) in matching::terrains(old, new).into_iter().enumerate() {
            let corners = &old_map.corners[index];
            if corners.cells().next().is_none() {
                continue;
            }
            let name = old.terrains[index].name.clone();
            if let Some(matched) = matched {
                map.corners[matched].clone_from(corners);
                self.matches
                    .insert((name, new.terrains[matched].name.clone()));
            } else {
                self.losses
                    .push(format!("{name}: the ground under it shows."));
            }
        }
        map
    }

    fn place_stamps(&mut self, placed: &[(&Stamp, Cell)], target: &mut Painter) {
        let mut lost: BTreeMap<(&str, &str), usize> = BTreeMap::new();
        let matches = matching::stamps(placed.iter().map(|it| it.0), target.terrains);
        for &(stamp, foot) in placed {
            let choices = &matches[stamp.name.as_str()];
            if let Some(chosen) = choices.iter().find(|it| target.stamp_fits(it, foot)) {
                target.place_stamp(chosen, foot);
                self.matches
                    .insert((stamp.name.clone(), chosen.name.clone()));
            } else if choices.is_empty() {
                *lost.entry((&stamp.name, "")).or_default() += 1;
            } else {
                let reason = ", since its match has no room there";
                *lost.entry((&stamp.name, reason)).or_default() += 1;
            }
        }
        for ((name, reason), count) in lost {
            self.losses
                .push(format!("{name}: {count} taken away{reason}."));
        }
    }

    fn note_hand_painted(&mut self, tiles: &MemoryTiles, old: &Terrains) {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for (layer, _, tile) in tiles.all() {
            if old.meaning(tile) == Meaning::Foreign || !old.layers.iter().any(|it| it == layer) {
                *counts.entry(layer).or_default() += 1;
            }
        }
        for (layer, count) in counts {
            let fate = if layer == GROUND {
                "become plain ground"
            } else {
                "taken away"
            };
            self.losses
                .push(format!("Single tiles on {layer}: {count} {fate}."));
        }
    }
}

/// Each stamp that `painter`, which reads `tiles`, finds, and its foot. They are from south to north.
fn placed_stamps<'a>(painter: &Painter<'a>, tiles: &MemoryTiles) -> Vec<(&'a Stamp, Cell)> {
    let mut placed = BTreeMap::new();
    for (layer, cell, _) in tiles.all() {
        if let Some(Placed { stamp, foot, .. }) = painter.stamp_on(layer, cell) {
            placed.insert((foot.y, foot.x, &stamp.name), (stamp, foot));
        }
    }
    placed.into_values().collect()
}
