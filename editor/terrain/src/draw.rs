//! Chooses the tiles that show a [`TerrainMap`].

use crate::{
    GROUND, Meaning, Painter, TerrainMap,
    grid::{Area, CellSet},
    noise::{hash, pick},
    terrains::choose,
};
use driftlands_rules::Cell;

/// The side of a square whose decals are all of one group, in cells.
const DECAL_GROUP_SIDE: i32 = 4;

impl Painter<'_> {
    /// Makes the tiles of `area` show `map`, which must reach past it by the coast's rings.
    ///
    /// A tile that is right already keeps its variant and its decal. Stamps, jetties and tiles
    /// that were painted by hand stay as they are.
    pub fn draw(&mut self, map: &TerrainMap, area: Area) {
        let terrains = self.terrains;
        let overlay_layers = terrains.overlay_layers();
        let rings = ring_corners(&map.land, terrains.coast.rings.len());
        for cell in area.cells() {
            let is_land = map.land.contains(cell);
            let is_deck = map.decks.contains(cell);
            let mut ground = None;
            let mut below = None;
            if is_land {
                let terrain = map.terrain_at(terrains, GROUND, cell);
                ground = Some(terrain.unwrap_or(Meaning::Bare));
            } else {
                below = coast_at(&rings, cell);
            }
            let mut topmost = ground.or(below);
            if is_deck {
                below = topmost.take();
                ground = None;
            }
            let mut has_changed = self.draw_tile(GROUND, cell, ground);
            has_changed |= self.draw_tile(&terrains.coast.layer, cell, below);

            for layer in &overlay_layers {
                let mut overlay = None;
                if is_land && !is_deck {
                    overlay = map.terrain_at(terrains, layer, cell);
                }
                has_changed |= self.draw_tile(layer, cell, overlay);
                topmost = overlay.or(topmost);
            }
            if has_changed {
                self.remove_decals(cell);
                if let Some(topmost) = topmost {
                    self.draw_decal(cell, topmost);
                }
            }
        }
    }

    /// Returns whether the tile changed.
    fn draw_tile(&mut self, layer: &str, cell: Cell, wanted: Option<Meaning>) -> bool {
        let current = self.meaning_at(layer, cell);
        let terrains = self.terrains;
        let is_coast_layer = layer == terrains.coast.layer;
        let may_replace = match current {
            None => true,
            Some(Meaning::Decal) => wanted.is_some() && layer != GROUND,
            Some(Meaning::Coast { .. }) => is_coast_layer,
            Some(meaning) if terrains.is_ground(meaning) => layer == GROUND || is_coast_layer,
            Some(Meaning::Terrain { index, .. }) => layer == terrains.terrains[index].layer,
            Some(_) => false,
        };
        if current == wanted || !may_replace {
            return false;
        }
        let roll = hash(cell.x, cell.y, self.seed);
        let tile = wanted.and_then(|meaning| terrains.tile(meaning, roll));
        self.tiles.set(layer, cell, tile);
        true
    }

    /// Perhaps puts a decal at `cell`, whose topmost tile has the meaning `surface`.
    fn draw_decal(&mut self, cell: Cell, surface: Meaning) {
        let Some(decals) = self.terrains.decals_on(surface) else {
            return;
        };
        let Cell { x, y } = cell;
        let is_chosen = pick(x, y, self.seed.wrapping_add(50), 100) < i32::from(decals.percent);
        if is_chosen && self.is_free(&decals.layer, cell) {
            let column = x.div_euclid(DECAL_GROUP_SIDE);
            let row = y.div_euclid(DECAL_GROUP_SIDE);
            let group = choose(&decals.groups, hash(column, row, self.seed));
            let tile = *choose(group, hash(x, y, 52));
            self.tiles.set(&decals.layer, cell, Some(tile));
        }
    }

    pub(crate) fn remove_decals(&mut self, cell: Cell) {
        for layer in &self.terrains.layers {
            if layer != GROUND && self.meaning_at(layer, cell) == Some(Meaning::Decal) {
                self.tiles.set(layer, cell, None);
            }
        }
    }
}

/// For each ring of the coast, the corners of all that is inside it.
fn ring_corners(land: &CellSet, ring_count: usize) -> Vec<CellSet> {
    let mut rings: Vec<CellSet> = Vec::new();
    for _ in 0..ring_count {
        rings.push(match rings.last() {
            Some(inner) => inner.grown(1),
            None => land.corners(),
        });
    }
    rings
}

fn coast_at(rings: &[CellSet], cell: Cell) -> Option<Meaning> {
    for (ring, corners) in rings.iter().enumerate() {
        let mask = corners.mask(cell);
        if mask != 0 {
            return Some(Meaning::Coast { ring, mask });
        }
    }
    None
}
