//! [`TerrainMap`]: where the land and each terrain are, before any tile is chosen.

use crate::{
    GROUND, Meaning, Painter, Terrains,
    definition::Growth,
    grid::{Area, CellSet, FULL, cells_around, corners_of},
    noise::{length, smooth},
};
use driftlands_rules::Cell;

/// How far the width of a beach strays from its average, in cells.
const BEACH_WOBBLE: f32 = 1.0;
/// The usual distance between two patches of a terrain that grows on part of the land, in cells.
const PATCH_SPACING: f32 = 4.5;

/// One area of an island.
pub struct TerrainMap {
    pub land: CellSet,
    pub decks: CellSet,
    /// The corners of each terrain, in the order of the definition.
    pub corners: Vec<CellSet>,
}

impl TerrainMap {
    /// Open sea.
    pub fn new(terrains: &Terrains, area: Area) -> Self {
        Self {
            land: CellSet::new(area),
            decks: CellSet::new(area),
            corners: vec![CellSet::new(area.grown(1)); terrains.terrains.len()],
        }
    }

    /// What the painter's tiles show in `area`.
    pub(crate) fn read(painter: &Painter, area: Area) -> Self {
        let terrains = painter.terrains;
        let overlay_layers = terrains.overlay_layers();
        let mut map = Self::new(terrains, area);
        for cell in area.cells() {
            map.decks.set(cell, painter.is_deck(cell));
            let Some(ground) = painter.land_at(cell) else {
                continue;
            };
            map.land.set(cell, true);
            map.read_tile(terrains, GROUND, cell, ground);
            for layer in &overlay_layers {
                if let Some(meaning) = painter.meaning_at(layer, cell) {
                    map.read_tile(terrains, layer, cell, meaning);
                }
            }
        }
        map
    }

    fn read_tile(&mut self, terrains: &Terrains, layer: &str, cell: Cell, meaning: Meaning) {
        let Meaning::Terrain { index, mask } = meaning else {
            return;
        };
        if terrains.terrains[index].layer != layer {
            return;
        }
        for (bit, corner) in corners_of(cell).into_iter().enumerate() {
            if mask & (1 << bit) != 0 {
                self.corners[index].set(corner, true);
            }
        }
        for ancestor in terrains.ancestors(index) {
            self.corners[ancestor].insert_all(corners_of(cell));
        }
    }

    /// The terrain tile that `cell` of `layer` shows, if any: that of the topmost terrain.
    pub(crate) fn terrain_at(
        &self,
        terrains: &Terrains,
        layer: &str,
        cell: Cell,
    ) -> Option<Meaning> {
        for (index, terrain) in terrains.terrains.iter().enumerate().rev() {
            let mask = self.corners[index].mask(cell);
            if mask != 0 && terrain.layer == layer {
                return Some(Meaning::Terrain { index, mask });
            }
        }
        None
    }

    /// Whether there are tiles that can draw the terrain `index` at `corner`. A tile blends two
    /// terrains at most, so the four cells there must be wholly of the terrain that this lies on.
    pub fn supports(&self, terrains: &Terrains, index: usize, corner: Cell) -> bool {
        let parent = terrains.parent(index);
        let runs_under_decks = terrains.terrains[index].layer != GROUND;
        cells_around(corner).into_iter().all(|cell| match parent {
            Some(parent) => self.corners[parent].mask(cell) == FULL,
            None => self.land.contains(cell) || (runs_under_decks && self.decks.contains(cell)),
        })
    }

    /// Removes the corners that have lost their support through a change within `changed`.
    pub(crate) fn remove_unsupported(&mut self, terrains: &Terrains, changed: Area) {
        for index in 0..self.corners.len() {
            let depth = terrains.ancestors(index).count() as i32;
            for corner in changed.grown(depth + 1).cells() {
                if self.corners[index].contains(corner) && !self.supports(terrains, index, corner) {
                    self.corners[index].set(corner, false);
                }
            }
        }
    }

    /// Turns the sea cells of `area` whose corners all touch land into land, and gives them. The
    /// coast would draw them as land that cannot be walked on.
    pub(crate) fn close_gaps(&mut self, area: Area) -> Vec<Cell> {
        let land_corners = self.land.corners();
        let is_gap = |&cell: &Cell| !self.land.contains(cell) && land_corners.mask(cell) == FULL;
        let gaps: Vec<Cell> = area.cells().filter(is_gap).collect();
        self.land.insert_all(gaps.iter().copied());
        gaps
    }

    /// Whether `corner` is past a beach of uneven width, which is `width` cells on average.
    pub fn is_past_beach(&self, corner: Cell, width: f32, seed: u32) -> bool {
        // Here the middles of cells are on whole numbers.
        let x = corner.x as f32 - 0.5;
        let y = corner.y as f32 - 0.5;
        let wobble = BEACH_WOBBLE * smooth(x, y, 4.0, 64, seed);
        let width = (width + 0.5 + wobble).max(1.0);
        let mut nearby = Area::of(corner).grown(width.ceil() as i32).cells();
        nearby.all(|cell| {
            self.land.contains(cell) || length(cell.x as f32 - x, cell.y as f32 - y) > width
        })
    }

    /// Whether a terrain with this `growth` would cover `corner` by itself.
    pub(crate) fn grows_at(&self, growth: Growth, corner: Cell, seed: u32) -> bool {
        let Cell { x, y } = corner;
        let noise = smooth(x as f32, y as f32, PATCH_SPACING, 64, seed.wrapping_add(1));
        let is_in_patch = (noise + 1.0) * 50.0 <= f32::from(growth.percent);
        is_in_patch && self.is_past_beach(corner, f32::from(growth.from_coast), seed)
    }
}
