//! Copies a [`Selection`], and pastes it on an island of the same art or of another.

use crate::{
    Meaning, MemoryTiles, Painter, Selection, TerrainMap, Terrains, Tiles, WholeStamp,
    definition::Stamp,
    grid::{Area, CellSet, corners_of},
};
use driftlands_rules::Cell;

/// A copy of a part of an island, in that island's grid. Its sea is clear, and covers nothing.
pub struct Piece {
    art: Terrains,
    selection: Selection,
    land: Vec<Cell>,
    /// The corners of each terrain of `art`.
    corners: Vec<CellSet>,
    /// Those of `land`, for their variants and decals.
    tiles: MemoryTiles,
}

/// What [`Painter::paste`] did.
#[derive(Debug, Default)]
pub struct Pasted {
    /// The piece, where it is now.
    pub selection: Selection,
    /// The terrains and stamps that were left out, since this art has none of their name.
    pub unmatched: Vec<String>,
    /// The stamps that were left out, since they are larger in this art and had no room.
    pub crowded: Vec<String>,
    /// How many stamps stood in its way, and are gone.
    pub replaced: usize,
}

impl WholeStamp {
    pub(crate) fn of(stamp: &Stamp, foot: Cell) -> Self {
        let (mut base, mut tiles) = (Vec::new(), Vec::new());
        for (index, part) in stamp.parts.iter().enumerate() {
            for (offset, tile) in part.tiles() {
                tiles.push((part.layer.clone(), foot + offset, tile));
                if index == 0 {
                    base.push(foot + offset);
                }
            }
        }
        Self {
            name: stamp.name.clone(),
            foot,
            base,
            tiles,
        }
    }

    fn moved(mut self, offset: Cell) -> Self {
        let tiles = self.tiles.iter_mut().map(|(_, cell, _)| cell);
        for cell in tiles.chain(&mut self.base).chain([&mut self.foot]) {
            *cell = *cell + offset;
        }
        self
    }
}

impl Piece {
    /// The index of its terrain that is called `name`.
    fn terrain_named(&self, name: &str) -> Option<usize> {
        let mut terrains = self.art.terrains.iter();
        terrains.position(|terrain| terrain.name.eq_ignore_ascii_case(name))
    }
}

impl Painter<'_> {
    pub fn copy(&self, selection: &Selection) -> Piece {
        let mut piece = Piece {
            art: self.terrains.clone(),
            selection: selection.clone(),
            land: Vec::new(),
            corners: Vec::new(),
            tiles: MemoryTiles::default(),
        };
        if let Some(area) = selection.ground {
            let map = TerrainMap::read(self, area);
            piece.land = map.land.cells().collect();
            piece.corners = map.corners;
        }
        for &cell in &piece.land {
            for layer in &self.terrains.layers {
                piece.tiles.set(layer, cell, self.tiles.get(layer, cell));
            }
        }
        piece
    }

    /// Puts `piece` down, `offset` from where it was copied. A piece with ground replaces what is
    /// there, and a stamp alone needs room.
    ///
    /// It gives `None` if a stamp has no room. The caller must then take back what it has changed.
    pub fn paste(&mut self, piece: &Piece, offset: Cell) -> Option<Pasted> {
        let is_same_art = piece.art == *self.terrains;
        let ground = piece.selection.ground;
        let mut pasted = Pasted::default();
        let mut stamps = Vec::new();
        for stamp in &piece.selection.stamps {
            let mut own = self.terrains.stamps.iter();
            if is_same_art {
                stamps.push(stamp.clone().moved(offset));
            } else if let Some(own) = own.find(|own| own.name.eq_ignore_ascii_case(&stamp.name)) {
                stamps.push(WholeStamp::of(own, stamp.foot + offset));
            } else {
                add_name(&mut pasted.unmatched, &stamp.name);
            }
        }
        if ground.is_some() {
            pasted.unmatched.extend(self.unmatched_terrains(piece));
            pasted.replaced = self.make_room(piece, offset, &stamps);
            self.paste_terrains(piece, offset, &stamps);
        }
        if is_same_art {
            for &cell in &piece.land {
                self.paste_variants(piece, cell, cell + offset);
            }
        }
        for stamp in stamps {
            if self.put_down(&stamp) {
                pasted.selection.stamps.push(stamp);
            } else if is_same_art || ground.is_none() {
                return None;
            } else {
                add_name(&mut pasted.crowded, &stamp.name);
            }
        }
        if let Some(area) = ground {
            pasted.selection = self.select_area(area.moved(offset));
        }
        Some(pasted)
    }

    fn unmatched_terrains(&self, piece: &Piece) -> Vec<String> {
        let own = self.terrains.terrains.iter();
        let matched: Vec<usize> = own.filter_map(|it| piece.terrain_named(&it.name)).collect();
        let mut names = Vec::new();
        for (index, corners) in piece.corners.iter().enumerate() {
            if !matched.contains(&index) && corners.cells().next().is_some() {
                names.push(piece.art.terrains[index].name.clone());
            }
        }
        names
    }

    /// Adds the land that `piece` and its `stamps` need, and gives how many stamps had to go.
    fn make_room(&mut self, piece: &Piece, offset: Cell, stamps: &[WholeStamp]) -> usize {
        let mut land: Vec<Cell> = piece.land.iter().map(|&cell| cell + offset).collect();
        let mut replaced = 0;
        for &cell in &land {
            replaced += self.stamps_at(cell).iter().filter(|it| it.by_base).count();
            self.remove_stamps_standing_on(cell);
        }
        for stamp in stamps {
            land.extend(&stamp.base);
            for (layer, cell, _) in &stamp.tiles {
                replaced += usize::from(self.remove_stamp_on(layer, *cell));
            }
        }
        self.add_land(land);
        replaced
    }

    fn paste_terrains(&mut self, piece: &Piece, offset: Cell, stamps: &[WholeStamp]) {
        let land = || piece.land.iter().map(|&cell| cell + offset);
        let stamped = || stamps.iter().flat_map(|stamp| &stamp.tiles);
        let Some(area) = Area::around(land().chain(stamped().map(|&(_, cell, _)| cell))) else {
            return;
        };
        let mut covered = CellSet::new(area);
        covered.insert_all(land());
        let covered = covered.corners();
        let terrains = &self.terrains.terrains;
        self.edit(area.grown(2), |painter, map| {
            for (index, terrain) in terrains.iter().enumerate() {
                let source = piece.terrain_named(&terrain.name);
                // Where this art calls its grass something else, that stays.
                if source.is_some() || !painter.is_backdrop(index) {
                    map.corners[index].remove_all(covered.cells());
                }
                let rivals = painter.rivals(index);
                let corners = source.iter().flat_map(|&it| piece.corners[it].cells());
                for corner in corners.map(|corner| corner + offset) {
                    map.corners[index].set(corner, painter.has_room(index, corner));
                    for &rival in &rivals {
                        map.corners[rival].remove_all(Area::of(corner).grown(1).cells());
                    }
                }
                for (_, cell, _) in stamped().filter(|(layer, ..)| *layer == terrain.layer) {
                    map.corners[index].remove_all(corners_of(*cell));
                }
            }
        });
    }

    /// Gives the cell `to` the very tiles of the piece's cell `from`, unless its edges differ.
    fn paste_variants(&mut self, piece: &Piece, from: Cell, to: Cell) {
        let terrains = self.terrains;
        let drawn = |tile: Option<_>| {
            let meaning = tile.map(|tile| terrains.meaning(tile));
            meaning.filter(|it| matches!(it, Meaning::Bare | Meaning::Terrain { .. }))
        };
        let is_alike = |layer: &String| {
            drawn(piece.tiles.get(layer, from)) == drawn(self.tiles.get(layer, to))
        };
        if !terrains.layers.iter().all(is_alike) || self.is_deck(to) {
            return;
        }
        self.remove_decals(to);
        for layer in &terrains.layers {
            let tile = piece.tiles.get(layer, from);
            let is_decal = tile.is_some_and(|tile| terrains.meaning(tile) == Meaning::Decal);
            if drawn(tile).is_some() || (is_decal && self.is_free(layer, to)) {
                self.tiles.set(layer, to, tile);
            }
        }
    }

    /// Returns whether it had room.
    fn put_down(&mut self, stamp: &WholeStamp) -> bool {
        let is_supported = |&cell: &Cell| self.is_land(cell) && !self.is_deck(cell);
        let mut tiles = stamp.tiles.iter();
        if !stamp.base.iter().all(is_supported) || !tiles.all(|it| self.is_free(&it.0, it.1)) {
            return false;
        }
        for &cell in &stamp.base {
            self.remove_decals(cell);
        }
        for (layer, cell, tile) in &stamp.tiles {
            self.tiles.set(layer, *cell, Some(*tile));
        }
        true
    }
}

fn add_name(names: &mut Vec<String>, name: &str) {
    if !names.iter().any(|other| other == name) {
        names.push(name.to_owned());
    }
}
