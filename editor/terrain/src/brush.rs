//! The brushes: what each does to a [`TerrainMap`].

use crate::{
    BrushSize, GROUND, Meaning, Painter, TerrainMap,
    footprint::Sweep,
    grid::{Area, CellSet, FULL, cells_around, corners_of},
};
use driftlands_rules::{Cell, Point};

// The widths of the medium brushes, in cells. A terrain has its own.
const LAND_WIDTH: u8 = 5;
const BARE_WIDTH: u8 = 3;
const ERASER_WIDTH: u8 = 2;
/// A longer move is painted in pieces, so that its work grows with its length and not its area.
const PIECE_LENGTH: f32 = 12.0;
/// No land reaches this far from its origin, so a point beyond it paints nothing.
const WORLD_RADIUS: f32 = 4096.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Land,
    Water,
    /// Takes the terrains of `Ground` off the land.
    Bare,
    /// The terrain with this index.
    Terrain(usize),
    /// Takes away stamps, jetties, and the terrains that are not on `Ground`.
    Eraser,
}

impl Painter<'_> {
    /// Paints a straight part of a stroke. For a click, `from` and `to` are the same.
    pub fn stroke(&mut self, brush: Brush, size: BrushSize, from: Point, to: Point) {
        if !(from.length() < WORLD_RADIUS && to.length() < WORLD_RADIUS) {
            return;
        }
        if size == BrushSize::Fill {
            self.fill(brush, from);
            return;
        }
        let pieces = (from.distance(to) / PIECE_LENGTH).ceil().max(1.0);
        let point_at = |piece: u32| from + (to - from) * (piece as f32 / pieces);
        for piece in 0..pieces as u32 {
            let sweep = self.sweep(brush, size, point_at(piece), point_at(piece + 1));
            match brush {
                Brush::Land => self.add_land(sweep.cells()),
                Brush::Water => self.remove_land(sweep.cells()),
                Brush::Bare => self.remove_terrains(&sweep.corners(), |layer| layer == GROUND),
                Brush::Terrain(index) => self.add_terrain(index, &sweep.corners()),
                Brush::Eraser => self.erase(sweep),
            }
        }
    }

    /// The south-west corners of the unit squares that a click at `point` would cover.
    pub fn brush_outline(&self, brush: Brush, size: BrushSize, point: Point) -> Vec<Point> {
        let sweep = self.sweep(brush, size, point, point);
        match brush {
            Brush::Land | Brush::Water | Brush::Eraser => {
                sweep.cells().into_iter().map(Point::from).collect()
            }
            Brush::Bare | Brush::Terrain(_) => {
                let square_around = |corner| Point::from(corner) - Point::new(0.5, 0.5);
                sweep.corners().into_iter().map(square_around).collect()
            }
        }
    }

    fn sweep(&self, brush: Brush, size: BrushSize, from: Point, to: Point) -> Sweep {
        let width = match brush {
            Brush::Land | Brush::Water => LAND_WIDTH,
            Brush::Bare => BARE_WIDTH,
            Brush::Terrain(index) => self.terrains.terrains[index].width,
            Brush::Eraser => ERASER_WIDTH,
        };
        Sweep {
            from,
            to,
            radius: size.radius(width),
            seed: self.seed,
        }
    }

    /// Reads the map around `area`, lets `change` alter it there, and draws all that follows.
    pub(crate) fn edit(&mut self, area: Area, change: impl FnOnce(&mut Self, &mut TerrainMap)) {
        let terrains = self.terrains;
        let rings = terrains.coast.rings.len() as i32;
        let drawn = area.grown(rings.max(self.nesting() + 2));
        // Each cell that is drawn depends on the land within the rings, and on the cells beside it.
        let read = drawn.grown(rings.max(self.growth_reach() - 1).max(2));
        let mut map = TerrainMap::read(self, read);
        change(self, &mut map);
        map.remove_unsupported(terrains, area);
        self.draw(&map, drawn);
    }

    /// The most terrains that any one lies on.
    fn nesting(&self) -> i32 {
        let depth = |index| self.terrains.ancestors(index).count() as i32;
        (0..self.terrains.terrains.len())
            .map(depth)
            .max()
            .unwrap_or(0)
    }

    /// How far from a change of the coast the terrain `index` can come or go, in cells.
    fn growth_reach_of(&self, index: usize) -> i32 {
        match self.terrains.terrains[index].grows {
            Some(growth) => {
                i32::from(growth.from_coast) + 2 + self.terrains.ancestors(index).count() as i32
            }
            None => 0,
        }
    }

    fn growth_reach(&self) -> i32 {
        let reaches = (0..self.terrains.terrains.len()).map(|index| self.growth_reach_of(index));
        reaches.max().unwrap_or(0)
    }

    /// Turns `cells` into land. The terrains that grow cover it, and jetties move to the new coast.
    pub fn add_land(&mut self, mut cells: Vec<Cell>) {
        cells.retain(|&cell| !self.is_land(cell));
        let Some(area) = Area::around(cells.iter().copied()) else {
            return;
        };
        let jetties = self.jetties_near(area);
        self.edit(area.grown(self.growth_reach() + 2), |painter, map| {
            map.land.insert_all(cells.iter().copied());
            let mut added = CellSet::new(area.grown(1));
            added.insert_all(cells);
            added.insert_all(map.close_gaps(area.grown(1)));
            for index in 0..map.corners.len() {
                painter.grow_terrain(map, index, &added);
            }
        });
        self.refit_jetties(&jetties);
    }

    /// Spreads the terrain `index` near the `added` land, in whole cells so that it has no spikes.
    fn grow_terrain(&self, map: &mut TerrainMap, index: usize, added: &CellSet) {
        let Some(growth) = self.terrains.terrains[index].grows else {
            return;
        };
        let nearby = added.grown(self.growth_reach_of(index));
        let mut fertile = nearby.corners();
        let seed = self.seed.wrapping_add(index as u32);
        let rivals = self.rivals(index);
        for corner in nearby.corners().cells() {
            let touches = |&rival: &usize| {
                let cells = cells_around(corner);
                cells.iter().any(|&cell| map.corners[rival].mask(cell) != 0)
            };
            let is_fertile = map.supports(self.terrains, index, corner)
                && map.grows_at(growth, corner, seed)
                && !rivals.iter().any(touches)
                && self.has_room(index, corner);
            fertile.set(corner, is_fertile);
        }
        for cell in nearby.cells() {
            if fertile.mask(cell) == FULL {
                map.corners[index].insert_all(corners_of(cell));
            }
        }
    }

    /// Turns `cells` into sea. What stood on them goes, and the new coast gets a beach.
    pub(crate) fn remove_land(&mut self, mut cells: Vec<Cell>) {
        cells.retain(|&cell| self.is_land(cell));
        let Some(area) = Area::around(cells.iter().copied()) else {
            return;
        };
        let jetties = self.jetties_near(area);
        self.edit(area.grown(self.growth_reach() + 1), |painter, map| {
            map.land.remove_all(cells.iter().copied());
            map.close_gaps(area);
            cells.retain(|&cell| !map.land.contains(cell));
            let mut removed = CellSet::new(area);
            for cell in cells {
                removed.set(cell, true);
                painter.remove_stamps_standing_on(cell);
                if !map.decks.contains(cell) {
                    // Drawing would spare a tile that was painted by hand.
                    painter.tiles.set(GROUND, cell, None);
                    painter.remove_decals(cell);
                }
            }
            for index in 0..map.corners.len() {
                painter.shrink_terrain(map, index, &removed);
            }
        });
        self.refit_jetties(&jetties);
    }

    /// Takes the terrain `index` off the beach around the `removed` land.
    fn shrink_terrain(&self, map: &mut TerrainMap, index: usize, removed: &CellSet) {
        let Some(growth) = self.terrains.terrains[index].grows else {
            return;
        };
        let nearby = removed.grown(i32::from(growth.from_coast) + 1).corners();
        let seed = self.seed.wrapping_add(index as u32);
        for corner in nearby.cells() {
            if !map.is_past_beach(corner, f32::from(growth.from_coast), seed) {
                map.corners[index].set(corner, false);
            }
        }
        let corners = &mut map.corners[index];
        let spikes: Vec<Cell> = nearby.cells().filter(|&at| corners.is_spike(at)).collect();
        corners.remove_all(spikes);
    }

    /// Paints the terrain `index` at `corners`, with the terrains that it lies on around it.
    pub(crate) fn add_terrain(&mut self, index: usize, corners: &[Cell]) {
        let Some(area) = Area::around(corners.iter().copied()) else {
            return;
        };
        let terrains = self.terrains;
        let mut painted = CellSet::new(area);
        painted.insert_all(corners.iter().copied());
        let stack: Vec<usize> = [index]
            .into_iter()
            .chain(terrains.ancestors(index))
            .collect();
        self.edit(area.grown(stack.len() as i32), |painter, map| {
            for (margin, &terrain) in stack.iter().enumerate().rev() {
                let rivals = painter.rivals(terrain);
                for corner in painted.grown(margin as i32).cells() {
                    if !map.supports(terrains, terrain, corner)
                        || !painter.has_room(terrain, corner)
                    {
                        continue;
                    }
                    map.corners[terrain].set(corner, true);
                    for &rival in &rivals {
                        map.corners[rival].remove_all(Area::of(corner).grown(1).cells());
                    }
                }
            }
            for child in 0..map.corners.len() {
                if terrains.parent(child) == Some(index) {
                    map.corners[child].remove_all(painted.cells());
                }
            }
        });
    }

    /// The other terrains that lie where `index` does. No tile blends two of them.
    pub(crate) fn rivals(&self, index: usize) -> Vec<usize> {
        let terrains = &self.terrains.terrains;
        let is_rival = |&other: &usize| {
            other != index
                && terrains[other].layer == terrains[index].layer
                && terrains[other].on == terrains[index].on
        };
        (0..terrains.len()).filter(is_rival).collect()
    }

    /// Whether the tiles at `corner` that the terrain `index` needs are free of stamps and the like.
    pub(crate) fn has_room(&self, index: usize, corner: Cell) -> bool {
        let layer = &self.terrains.terrains[index].layer;
        let is_usable = |cell| match self.meaning_at(layer, cell) {
            None | Some(Meaning::Decal) => true,
            Some(Meaning::Terrain { index, .. }) => self.terrains.terrains[index].layer == *layer,
            Some(_) => false,
        };
        layer == GROUND || cells_around(corner).into_iter().all(is_usable)
    }

    /// Takes the terrains whose layer `is_chosen` off `corners`.
    pub(crate) fn remove_terrains(&mut self, corners: &[Cell], is_chosen: fn(&str) -> bool) {
        let Some(area) = Area::around(corners.iter().copied()) else {
            return;
        };
        self.edit(area, |painter, map| {
            for (terrain, set) in painter.terrains.terrains.iter().zip(&mut map.corners) {
                if is_chosen(&terrain.layer) {
                    set.remove_all(corners.iter().copied());
                }
            }
        });
    }

    fn erase(&mut self, sweep: Sweep) {
        for cell in sweep.cells() {
            self.remove_stamps_at(cell);
            if let Some(jetty) = self.jetty_at(cell) {
                self.remove_jetty(jetty);
            }
        }
        self.remove_terrains(&sweep.corners(), |layer| layer != GROUND);
    }
}
