//! Joining two people's strokes on one island.
//!
//! A stroke also changes the edge tiles around it, so two that do not touch can still disagree about
//! a tile, or leave one that suits only one of them. So the land and the terrains are merged, and
//! the tiles are drawn again from those.

use crate::{
    Meaning, MemoryTiles, Painter, TerrainMap, Tiles,
    grid::{Area, CellSet},
};
use driftlands_rules::Cell;

/// No island reaches this far from its origin, so a stray tile cannot make the work unbounded.
const MAX_DISTANCE: u32 = 1024;

/// What [`Painter::mend_seam`] did.
#[derive(Default)]
pub struct Seam {
    /// The tiles that were chosen anew, each after its layer's name. They may be as they were.
    pub redrawn: Vec<(String, Cell)>,
    /// The corners at which only one side can have its way.
    pub contested: Vec<Cell>,
}

impl Painter<'_> {
    /// The painter's tiles must be `sides` merged cell by cell. Both came from `base`, and the first
    /// has its way where they cannot both.
    pub fn mend_seam(&mut self, mut base: MemoryTiles, mut sides: [MemoryTiles; 2]) -> Seam {
        let terrains = self.terrains;
        let reach = terrains.coast.rings.len() as i32 + 1;
        let changed = sides.each_ref().map(|side| self.changed_area(&base, side));
        let [Some(first), Some(second)] = changed else {
            return Seam::default();
        };
        let Some(area) = overlap(first.grown(reach), second.grown(reach)) else {
            return Seam::default();
        };
        let read = |tiles: &mut MemoryTiles| {
            let painter = Painter {
                terrains,
                tiles,
                seed: 0,
            };
            TerrainMap::read(&painter, area.grown(2 * reach + 4))
        };
        let old = read(&mut base);
        let maps = sides.each_mut().map(read);
        let near = maps.each_ref().map(|map| {
            let mut changed = CellSet::new(area.grown(reach));
            changed.insert_all(
                area.grown(reach)
                    .cells()
                    .filter(|&at| differs(&old, map, at)),
            );
            changed.grown(reach)
        });
        let is_on_seam = |cell: &Cell| near.iter().all(|near| near.contains(*cell));
        let mut cells = Vec::from_iter(area.cells().filter(is_on_seam));

        let mut map = TerrainMap::read(self, area.grown(2 * reach + 4));
        for cell in area.grown(reach).cells() {
            let source = &maps[usize::from(old.land.contains(cell) == maps[0].land.contains(cell))];
            map.land.set(cell, source.land.contains(cell));
            for (index, corners) in map.corners.iter_mut().enumerate() {
                let has = |map: &TerrainMap| map.corners[index].contains(cell);
                corners.set(cell, has(&maps[usize::from(has(&old) == has(&maps[0]))]));
            }
        }
        let mut contested = cells.clone();
        contested.retain(|&corner| self.is_contested(&map, &old, corner));
        let stamps = self.settle_stamps(area.grown(reach), &map, &base, &mut sides);
        contested.extend(&stamps.contested);
        cells.extend(&stamps.contested);
        self.yield_to(&maps[0], &mut map, &contested);
        for &cell in &cells {
            map.close_gaps(Area::of(cell));
        }
        for &cell in &cells {
            map.remove_unsupported(terrains, Area::of(cell));
        }

        let mut on_seam = CellSet::new(area.grown(reach));
        on_seam.insert_all(cells);
        let mut redrawn = self.redraw(&map, &on_seam.grown(reach), &base, &sides);
        redrawn.extend(stamps.redrawn);
        Seam { redrawn, contested }
    }

    /// Finds the new stamps that stand in the other side's water or overlap its work, and takes
    /// those of the second side away whole.
    fn settle_stamps(
        &mut self,
        area: Area,
        map: &TerrainMap,
        base: &MemoryTiles,
        sides: &mut [MemoryTiles; 2],
    ) -> Seam {
        let terrains = self.terrains;
        let mut seam = Seam::default();
        let first = sides[0].clone();
        for (index, tiles) in sides.iter_mut().enumerate() {
            let side = Painter {
                terrains,
                tiles,
                seed: 0,
            };
            for cell in area.cells() {
                let stamp = side.tiles_standing_on(cell);
                let is_new = |(layer, at): &(String, Cell)| {
                    side.tiles.get(layer, *at) != base.get(layer, *at)
                };
                let overlaps = |(layer, at): &(String, Cell)| {
                    let tile = first.get(layer, *at);
                    tile != base.get(layer, *at)
                        && tile != side.tiles.get(layer, *at)
                        && tile.is_some_and(|tile| terrains.meaning(tile) != Meaning::Decal)
                };
                let is_flooded = side.is_land(cell) && !map.land.contains(cell);
                if !stamp.iter().any(is_new) || !(is_flooded || stamp.iter().any(overlaps)) {
                    continue;
                }
                seam.contested.push(cell);
                if index == 1 {
                    seam.redrawn.extend(stamp);
                }
            }
        }
        for (layer, cell) in &seam.redrawn {
            self.tiles.set(layer, *cell, first.get(layer, *cell));
        }
        seam
    }

    fn changed_area(&self, base: &MemoryTiles, side: &MemoryTiles) -> Option<Area> {
        let mut cells = Vec::new();
        for layer in &self.terrains.layers {
            let painted = base.layer(layer).into_iter().chain(side.layer(layer));
            let painted = painted.map(|(cell, _)| cell);
            cells.extend(painted.filter(|&cell| base.get(layer, cell) != side.get(layer, cell)));
        }
        cells.retain(|cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) < MAX_DISTANCE);
        Area::around(cells)
    }

    /// Whether a side painted a terrain at `corner` that no tile can show beside the other's work.
    fn is_contested(&self, map: &TerrainMap, old: &TerrainMap, corner: Cell) -> bool {
        (0..map.corners.len()).any(|index| {
            let is_new =
                map.corners[index].contains(corner) && !old.corners[index].contains(corner);
            is_new
                && (!map.supports(self.terrains, index, corner)
                    || self.touches_rival(map, index, corner))
        })
    }

    pub(crate) fn touches_rival(&self, map: &TerrainMap, index: usize, corner: Cell) -> bool {
        let around = || Area::of(corner).grown(1).cells();
        let touches = |rival: usize| around().any(|at| map.corners[rival].contains(at));
        self.rivals(index).into_iter().any(touches)
    }

    /// Makes `map` as `winner` is around the `contested` corners.
    fn yield_to(&self, winner: &TerrainMap, map: &mut TerrainMap, contested: &[Cell]) {
        let around = |margin| {
            let areas = contested.iter().map(move |&at| Area::of(at).grown(margin));
            areas.flat_map(Area::cells)
        };
        for cell in around(1) {
            map.land.set(cell, winner.land.contains(cell));
            for (corners, wanted) in map.corners.iter_mut().zip(&winner.corners) {
                corners.set(cell, wanted.contains(cell));
            }
        }
        for corner in around(2) {
            for index in 0..map.corners.len() {
                if !winner.corners[index].contains(corner) && self.touches_rival(map, index, corner)
                {
                    map.corners[index].set(corner, false);
                }
            }
        }
    }

    /// Draws `map` at `cells`, and gives the tiles there that neither side placed by hand.
    fn redraw(
        &mut self,
        map: &TerrainMap,
        cells: &CellSet,
        base: &MemoryTiles,
        sides: &[MemoryTiles; 2],
    ) -> Vec<(String, Cell)> {
        let terrains = self.terrains;
        let is_drawn = |side: &MemoryTiles, layer: &str, cell| {
            matches!(
                side.get(layer, cell).map(|tile| terrains.meaning(tile)),
                None | Some(
                    Meaning::Bare
                        | Meaning::Coast { .. }
                        | Meaning::Terrain { .. }
                        | Meaning::Decal
                )
            )
        };
        let Some(area) = Area::around(cells.cells()) else {
            return Vec::new();
        };
        let mut redrawn = Vec::new();
        for cell in cells.cells() {
            let is_changed = |side: &MemoryTiles| {
                let mut layers = terrains.layers.iter();
                layers.any(|layer| side.get(layer, cell) != base.get(layer, cell))
            };
            // One side's decal may not suit the other's tile.
            if sides.iter().all(is_changed) {
                self.remove_decals(cell);
            }
            for layer in &terrains.layers {
                if sides.iter().all(|side| is_drawn(side, layer, cell)) {
                    redrawn.push((layer.clone(), cell));
                }
            }
        }
        self.draw(map, area);
        redrawn
    }
}

fn overlap(first: Area, second: Area) -> Option<Area> {
    let low = Cell::new(first.low.x.max(second.low.x), first.low.y.max(second.low.y));
    let high = Cell::new(
        first.high.x.min(second.high.x),
        first.high.y.min(second.high.y),
    );
    (low.x <= high.x && low.y <= high.y).then_some(Area { low, high })
}

fn differs(old: &TerrainMap, new: &TerrainMap, at: Cell) -> bool {
    let mut terrains = old.corners.iter().zip(&new.corners);
    old.land.contains(at) != new.land.contains(at)
        || terrains.any(|(old, new)| old.contains(at) != new.contains(at))
}
