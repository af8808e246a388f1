//! Flood fill: a brush paints all that is like the spot that was clicked, and joined to it.

use crate::{
    Brush, GROUND, Painter, TerrainMap,
    grid::{Area, CellSet, cells_around},
};
use driftlands_rules::{Cell, Point, Side};
use std::collections::HashSet;

/// Water that reaches further than this from a click, in cells, is the open sea.
const MAX_LAKE_REACH: i32 = 128;

impl Painter<'_> {
    /// Paints with `brush` all that is like `point` and joined to it. The open sea is not filled.
    pub(crate) fn fill(&mut self, brush: Brush, point: Point) {
        match brush {
            Brush::Land => self.add_land(self.lake_at(point.cell())),
            Brush::Water => self.remove_land(self.land_joined_to(point.cell())),
            Brush::Bare => self.remove_terrains(&self.region_at(point), |layer| layer == GROUND),
            Brush::Terrain(index) => self.add_terrain(index, &self.region_at(point)),
            Brush::Eraser => self.remove_terrains(&self.region_at(point), |layer| layer != GROUND),
        }
    }

    fn lake_at(&self, cell: Cell) -> Vec<Cell> {
        let reach = Area::of(cell).grown(MAX_LAKE_REACH);
        let start = Some(cell).filter(|&cell| !self.is_land(cell));
        let water = flood(start, |from, to| reach.contains(from) && !self.is_land(to));
        if water.iter().any(|&cell| !reach.contains(cell)) {
            return Vec::new();
        }
        sorted(water)
    }

    fn land_joined_to(&self, cell: Cell) -> Vec<Cell> {
        let start = Some(cell).filter(|&cell| self.is_land(cell));
        sorted(flood(start, |_, to| self.is_land(to)))
    }

    /// The corners that show the same terrain as `point`, up to any unbroken row of stamps.
    fn region_at(&self, point: Point) -> Vec<Cell> {
        let land = self.land_joined_to(point.cell());
        let Some(area) = Area::around(land.iter().copied()) else {
            return Vec::new();
        };
        let map = TerrainMap::read(self, area);
        let mut built_on = CellSet::new(area);
        let has_base = |&cell: &Cell| self.stamps_at(cell).iter().any(|it| it.by_base);
        built_on.insert_all(land.into_iter().filter(has_base));
        let bases_at = |corner| {
            let cells = cells_around(corner).into_iter();
            cells.filter(|&cell| built_on.contains(cell)).count()
        };
        let on_land = map.land.corners();
        let start = (point + Point::new(0.5, 0.5)).cell();
        let shown = self.topmost_at(&map, start);
        sorted(flood([start], |from, to| {
            // It runs in under a house, but does not come out on the far side of a fence.
            let is_open = from == start || bases_at(from) == 0 || bases_at(to) == 4;
            is_open && on_land.contains(to) && self.topmost_at(&map, to) == shown
        }))
    }

    /// The index of the terrain that shows at `corner`.
    fn topmost_at(&self, map: &TerrainMap, corner: Cell) -> Option<usize> {
        let depth = |&index: &usize| {
            let layer = &self.terrains.terrains[index].layer;
            self.terrains.layers.iter().position(|it| it == layer)
        };
        let present = (0..map.corners.len()).filter(|&it| map.corners[it].contains(corner));
        present.max_by_key(depth)
    }
}

/// `starts`, and all that can be reached from them. `can_step` must keep that finite.
pub(crate) fn flood(
    starts: impl IntoIterator<Item = Cell>,
    can_step: impl Fn(Cell, Cell) -> bool,
) -> HashSet<Cell> {
    let mut pending: Vec<Cell> = starts.into_iter().collect();
    let mut reached: HashSet<Cell> = pending.iter().copied().collect();
    while let Some(from) = pending.pop() {
        for to in Side::ALL.map(|side| from.toward(side)) {
            if !reached.contains(&to) && can_step(from, to) {
                reached.insert(to);
                pending.push(to);
            }
        }
    }
    reached
}

fn sorted(cells: HashSet<Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells
}
