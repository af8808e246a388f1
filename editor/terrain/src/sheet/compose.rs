//! Makes a land's atlas and definition from a picture and its [`Setup`].

use super::{
    picture::{CLEAR, Picture, Pixel},
    setup::{
        Block, CoastSetup, DECK_TILE, FIRST_COAST_TILE, LAND_TILES, Place, Setup, StampSetup,
        TerrainSetup,
    },
};
use crate::{
    GROUND, Tile,
    definition::{self, Definition, Edges, JettyTiles, Ring, Stamp, StampPart, Terrain},
    grid::FULL,
    validate,
};
use driftlands_rules::Side;
use std::collections::{BTreeMap, HashSet};

/// The most pixels along a side of a land's atlas.
const MAX_SIDE: u32 = 2048;
const MAX_COLUMNS: u32 = 32;
const PLANK: Pixel = [164, 116, 70, 255];
const PLANK_GAP: Pixel = [104, 70, 44, 255];

/// The atlas has only what is set up, scaled to `tile_pixels`.
///
/// # Errors
/// What is wrong with `setup`, and how to fix it.
pub fn compose(
    setup: &Setup,
    picture: &Picture,
    tile_pixels: u32,
) -> Result<(Picture, Definition), String> {
    let size = u32::from(setup.grid.tile_size);
    if size == 0 || tile_pixels == 0 || !tile_pixels.is_multiple_of(size) {
        return Err(format!(
            "Tiles of {size} px cannot be scaled to the project's {tile_pixels} px by a whole number. Choose another size, or set `tilePixels` in the config."
        ));
    }
    if setup.land.is_empty() {
        return Err("Click a tile for the land's fill first.".into());
    }
    let columns = (MAX_SIDE / tile_pixels).clamp(1, MAX_COLUMNS);
    let mut composer = Composer {
        setup,
        picture,
        tiles: BTreeMap::new(),
        capacity: columns * (MAX_SIDE / tile_pixels),
        definition: Definition::plain(columns as u16, 0),
    };
    composer.add_land()?;
    composer.add_jetties()?;
    if let Some(coast) = &setup.coast {
        composer.add_coast(coast)?;
    }
    for terrain in &setup.terrains {
        composer.add_terrain(terrain)?;
    }
    for stamp in &setup.stamps {
        composer.add_stamp(stamp)?;
    }
    validate::meanings(&composer.definition)?;

    // A removed stamp keeps its room, since a land may still have its tiles.
    let last = composer.tiles.keys().max().copied().unwrap_or_default();
    let count = u32::from(setup.next_tile).min(composer.capacity);
    let rows = count.max(u32::from(last) + 1).div_ceil(columns);
    let scale = tile_pixels / size;
    let atlas = Picture::from_fn(columns * tile_pixels, rows * tile_pixels, |x, y| {
        let number = y / tile_pixels * columns + x / tile_pixels;
        match composer.tiles.get(&(number as Tile)) {
            Some(tile) => tile.get(x % tile_pixels / scale, y % tile_pixels / scale),
            None => CLEAR,
        }
    });
    Ok((atlas, composer.definition))
}

struct Composer<'a> {
    setup: &'a Setup,
    picture: &'a Picture,
    /// Those of the atlas, not yet scaled.
    tiles: BTreeMap<Tile, Picture>,
    capacity: u32,
    definition: Definition,
}

impl Composer<'_> {
    fn add_land(&mut self) -> Result<(), String> {
        self.check_places(&self.setup.land, "the land")?;
        // The variants repeat, so that a land has no tile that a later change could take away.
        for (number, &place) in (0..LAND_TILES).zip(self.setup.land.iter().cycle()) {
            self.put(number, self.tile(place))?;
        }
        self.definition.land.fill = (0..LAND_TILES).collect();
        Ok(())
    }

    fn add_jetties(&mut self) -> Result<(), String> {
        self.check_places(self.setup.jetty.as_slice(), "the jetty")?;
        let side = u32::from(self.setup.grid.tile_size);
        let plank_width = (side / 4).max(2);
        for (number, sides) in [
            (DECK_TILE, [Side::North, Side::South]),
            (DECK_TILE + 1, [Side::East, Side::West]),
        ] {
            let planks = Picture::from_fn(side, side, |x, y| {
                let along = if number == DECK_TILE { y } else { x };
                if along.is_multiple_of(plank_width) {
                    PLANK_GAP
                } else {
                    PLANK
                }
            });
            let deck = self.setup.jetty.map_or(planks, |place| self.tile(place));
            self.put(number, deck)?;
            self.definition.jetties.extend(sides.map(|side| JettyTiles {
                side,
                landing: None,
                rows: vec![[number; 3]],
                rails: None,
            }));
        }
        Ok(())
    }

    fn add_coast(&mut self, coast: &CoastSetup) -> Result<(), String> {
        self.check_places(&coast.block.places(), "the coast")?;
        let land = self.tile(self.setup.land[0]);
        let mut tiles = self.corner_tiles(&coast.block);
        if coast.lake {
            tiles = tiles.iter().rev().map(|tile| tile.over(&land)).collect();
        }
        // The game draws the sea. The sheet's own would end in a square edge, a cell from the land.
        let mut water: HashSet<Pixel> = tiles[0].pixels.iter().copied().collect();
        for pixel in land.pixels.iter().chain(&tiles[usize::from(FULL)].pixels) {
            water.remove(pixel);
        }
        for pixel in tiles.iter_mut().flat_map(|tile| &mut tile.pixels) {
            if water.contains(pixel) {
                *pixel = CLEAR;
            }
        }
        let edges = vec![self.put_edges(FIRST_COAST_TILE, tiles)?];
        let decals = None;
        self.definition.coast.rings.push(Ring { edges, decals });
        Ok(())
    }

    fn add_terrain(&mut self, terrain: &TerrainSetup) -> Result<(), String> {
        let owner = format!("the terrain `{}`", terrain.name);
        self.check_places(&terrain.block.places(), &owner)?;
        let mut tiles = self.corner_tiles(&terrain.block);
        if !terrain.overlay {
            let mut terrains = self.setup.terrains.iter();
            let under = match terrains.find(|it| terrain.on.as_ref() == Some(&it.name)) {
                Some(parent) => (parent.block).corner_tile(FULL, self.picture, self.setup.grid),
                None => self.tile(self.setup.land[0]),
            };
            tiles = tiles.iter().map(|tile| tile.over(&under)).collect();
        }
        let edges = vec![self.put_edges(terrain.first_tile, tiles)?];
        self.definition.terrains.push(Terrain {
            name: terrain.name.clone(),
            layer: if terrain.overlay { "Detail" } else { GROUND }.into(),
            on: terrain.on.clone(),
            width: definition::default_width(),
            solid: terrain.solid,
            grows: None,
            edges,
            fill: Vec::new(),
            decals: None,
        });
        Ok(())
    }

    fn add_stamp(&mut self, stamp: &StampSetup) -> Result<(), String> {
        let places = stamp.places();
        self.check_places(&places, &format!("the stamp `{}`", stamp.name))?;
        let mut numbers = Vec::new();
        let mut solid = Vec::new();
        for (index, place) in (0..).zip(places) {
            let number = stamp.first_tile.saturating_add(index);
            let tile = self.tile(place);
            let is_solid = stamp.solid.contains(&place);
            numbers.push((is_solid || !tile.is_blank()).then_some(number));
            if is_solid {
                solid.push(number);
            }
            self.put(number, tile)?;
        }
        let rows = numbers.chunks(usize::from(stamp.size[0]).max(1));
        let rows: Vec<Vec<_>> = rows.map(<[_]>::to_vec).collect();
        // The upper half may hang over the sea, and over the feet of other stamps.
        let base_height = if stamp.flat {
            rows.len()
        } else {
            (rows.len() / 2).max(1)
        };
        let (top, base) = rows.split_at(rows.len().saturating_sub(base_height));
        let mut parts = Vec::new();
        for (layer, rows, bottom) in [("Props", base, 0), ("Canopy", top, base.len())] {
            let tiles: Vec<Tile> = rows.iter().flatten().flatten().copied().collect();
            if !tiles.is_empty() {
                parts.push(StampPart {
                    layer: layer.into(),
                    at: [-((stamp.size[0] / 2) as i8), bottom as i8],
                    rows: rows.to_vec(),
                    solid: tiles.into_iter().filter(|it| solid.contains(it)).collect(),
                    flat: stamp.flat,
                });
            }
        }
        let name = stamp.name.clone();
        if parts.is_empty() {
            return Err(format!(
                "The stamp `{name}` is blank. Draw it, or remove it."
            ));
        }
        self.definition.stamps.push(Stamp { name, parts });
        Ok(())
    }

    fn tile(&self, place: Place) -> Picture {
        self.setup.grid.tile(self.picture, place)
    }

    fn corner_tiles(&self, block: &Block) -> Vec<Picture> {
        let tile = |mask| block.corner_tile(mask, self.picture, self.setup.grid);
        (0..=FULL).map(tile).collect()
    }

    fn put_edges(&mut self, first: Tile, tiles: Vec<Picture>) -> Result<Edges, String> {
        let mut edges = Edges::default();
        for (mask, tile) in (0..).zip(tiles).skip(1) {
            let number = first.saturating_add(mask);
            self.put(number, tile)?;
            edges[usize::from(mask)] = Some(number);
        }
        Ok(edges)
    }

    fn put(&mut self, number: Tile, tile: Picture) -> Result<(), String> {
        if u32::from(number) >= self.capacity {
            return Err(format!(
                "A land's atlas has room for {} tiles. Put the rest in another sheet.",
                self.capacity
            ));
        }
        match self.tiles.insert(number, tile) {
            None => Ok(()),
            Some(_) => Err(format!(
                "Two things have tile {number} of the atlas. Give one the `nextTile` as its `firstTile`, and raise that."
            )),
        }
    }

    fn check_places(&self, places: &[Place], owner: &str) -> Result<(), String> {
        let is_outside = |place: &&Place| !self.setup.grid.has(self.picture, **place);
        match places.iter().find(is_outside) {
            None => Ok(()),
            Some([column, row]) => Err(format!(
                "The picture has no tile at column {column} and row {row}, which {owner} needs. Set that up again."
            )),
        }
    }
}
