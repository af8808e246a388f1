//! A part of an island: choosing it, and taking it away. `piece` copies and pastes it.

use crate::{
    GROUND, Jetty, Painter, Pasted, TerrainMap, Tile,
    fill::flood,
    grid::{Area, CellSet},
    stamp::Placed,
};
use driftlands_rules::Cell;

/// Whole stamps, and perhaps the ground that they stand on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The cells whose land and terrains are selected.
    pub ground: Option<Area>,
    pub stamps: Vec<WholeStamp>,
}

/// One stamp on an island, with all its tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WholeStamp {
    pub name: String,
    pub foot: Cell,
    /// The cells that need land under them.
    pub(crate) base: Vec<Cell>,
    /// Each after its layer's name.
    pub(crate) tiles: Vec<(String, Cell, Tile)>,
}

impl WholeStamp {
    /// The smallest rectangle that holds it.
    pub fn area(&self) -> Area {
        let cells = self.tiles.iter().map(|&(_, cell, _)| cell);
        Area::around(cells).unwrap_or(Area::of(self.foot))
    }
}

impl Painter<'_> {
    /// The ground of `area`, and the whole of each stamp that stands in it, even in part.
    pub fn select_area(&self, area: Area) -> Selection {
        let mut stamps: Vec<WholeStamp> = Vec::new();
        for cell in area.cells() {
            for placed in self.stamps_at(cell) {
                let is_it =
                    |it: &WholeStamp| it.foot == placed.foot && it.name == placed.stamp.name;
                if placed.by_base && !stamps.iter().rev().any(is_it) {
                    stamps.push(self.whole(&placed));
                }
            }
        }
        Selection {
            ground: Some(area),
            stamps,
        }
    }

    /// The frontmost stamp that has a tile at `cell`.
    pub fn select_stamp(&self, cell: Cell) -> Option<WholeStamp> {
        Some(self.whole(&self.stamps_at(cell).pop()?))
    }

    /// Removes the whole of the stamp that has the tile at `cell` of `layer`, if one has.
    pub fn remove_stamp_on(&mut self, layer: &str, cell: Cell) -> bool {
        let Some(placed) = self.stamp_on(layer, cell) else {
            return false;
        };
        self.lift(&self.whole(&placed));
        true
    }

    /// Takes `selection` away, with the jetties that are wholly in it, and heals what is left.
    ///
    /// Its land goes only if most of what is around it is sea. So a headland goes, and a garden
    /// leaves no hole.
    pub fn delete(&mut self, selection: &Selection) {
        for stamp in &selection.stamps {
            self.lift(stamp);
        }
        let Some(area) = selection.ground else {
            return;
        };
        for jetty in self.jetties_within(area) {
            self.remove_jetty(jetty);
        }
        let land = border(area).filter(|&cell| self.is_land(cell)).count();
        if 2 * land < border(area).count() {
            self.remove_land(area.cells().collect());
        } else {
            self.clear_terrains(area);
        }
    }

    /// Moves `selection`, with the jetties that are wholly in it. It fails as
    /// [`paste`](Self::paste) does.
    pub fn move_selection(&mut self, selection: &Selection, offset: Cell) -> Option<Pasted> {
        let piece = self.copy(selection);
        let jetties = selection.ground.map(|area| self.jetties_within(area));
        self.delete(selection);
        let pasted = self.paste(&piece, offset)?;
        for mut jetty in jetties.unwrap_or_default() {
            jetty.start = jetty.start + offset;
            // It may have come down inland, or on another jetty.
            if let Some(fitted) = self.fit_jetty(jetty.side, jetty.dock()[1])
                && self.is_clear_of_decks(fitted, None)
            {
                self.place_jetty(fitted);
            }
        }
        Some(pasted)
    }

    fn whole(&self, placed: &Placed) -> WholeStamp {
        let mut whole = WholeStamp::of(placed.stamp, placed.foot);
        let is_in_place = |(layer, cell, tile): &(String, Cell, Tile)| {
            self.tiles.get(layer, *cell) == Some(*tile)
        };
        whole.tiles.retain(is_in_place);
        whole
    }

    fn lift(&mut self, stamp: &WholeStamp) {
        for (layer, cell, tile) in &stamp.tiles {
            if self.tiles.get(layer, *cell) == Some(*tile) {
                self.tiles.set(layer, *cell, None);
            }
        }
    }

    fn jetties_within(&self, area: Area) -> Vec<Jetty> {
        let mut jetties = self.jetties_near(area);
        jetties.retain(|jetty| jetty.deck().into_iter().all(|cell| area.contains(cell)));
        jetties
    }

    /// Whether the terrain `index` is ground to build on, as grass is. A path or a pond is not.
    pub(crate) fn is_backdrop(&self, index: usize) -> bool {
        let terrain = &self.terrains.terrains[index];
        terrain.layer == GROUND && !terrain.solid
    }

    /// Cuts paths and ponds out of `area`, and makes its ground like that around it. Ground that
    /// runs on beyond it stays, so no rectangle shows.
    fn clear_terrains(&mut self, area: Area) {
        let corners = Area {
            low: area.low,
            high: area.high + Cell::new(1, 1),
        };
        self.edit(corners, |painter, map| {
            for (index, set) in map.corners.iter_mut().enumerate() {
                if painter.is_backdrop(index) {
                    set.remove_all(enclosed(set, corners, true));
                } else {
                    set.remove_all(corners.cells());
                }
            }
            for index in (0..map.corners.len()).filter(|&index| painter.is_backdrop(index)) {
                painter.close_holes(map, index, corners);
            }
        });
    }

    fn close_holes(&self, map: &mut TerrainMap, index: usize, corners: Area) {
        for corner in enclosed(&map.corners[index], corners, false) {
            if map.supports(self.terrains, index, corner) && !self.touches_rival(map, index, corner)
            {
                map.corners[index].set(corner, true);
            }
        }
    }
}

/// The ring just outside `area`.
fn border(area: Area) -> impl Iterator<Item = Cell> {
    area.grown(1).cells().filter(move |&at| !area.contains(at))
}

/// The members of `set` in `area`, or those that are not members, that are joined to none of
/// their like outside it.
fn enclosed(set: &CellSet, area: Area, is_member: bool) -> Vec<Cell> {
    let is_alike = |&at: &Cell| set.contains(at) == is_member;
    let outside = border(area).filter(is_alike);
    let joined = flood(outside, |_, to| area.contains(to) && is_alike(&to));
    let alike = area.cells().filter(is_alike);
    alike.filter(|at| !joined.contains(at)).collect()
}
