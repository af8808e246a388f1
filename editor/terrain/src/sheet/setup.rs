//! Version 2 of a sheet's `terrain.json` as types. `docs/reference/terrain.md` describes the file.

use super::picture::{CLEAR, Picture};
use crate::Tile;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::Not};

pub const VERSION: u32 = 2;

// Lands store tile numbers, so nothing may move in the atlas when a sheet is changed. These have
// fixed places there, and each terrain and stamp keeps the place that it was given.
pub(super) const LAND_TILES: Tile = 8;
pub(super) const DECK_TILE: Tile = 8;
pub(super) const FIRST_COAST_TILE: Tile = 16;
pub(super) const FIRST_FREE_TILE: Tile = 32;

/// A tile's column and row in the picture, from the top left.
pub type Place = [u16; 2];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Setup {
    pub version: u32,
    /// The name of the PNG beside the file.
    pub picture: String,
    pub grid: Grid,
    /// The variants of the land's fill.
    pub land: Vec<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coast: Option<CoastSetup>,
    /// With none, jetties are of plain planks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub jetty: Option<Place>,
    #[serde(default)]
    pub terrains: Vec<TerrainSetup>,
    #[serde(default)]
    pub stamps: Vec<StampSetup>,
    /// The first tile of the atlas that no terrain or stamp has ever had.
    pub next_tile: Tile,
}

impl Setup {
    /// One with no tile size yet.
    pub fn new(picture: &str) -> Self {
        Self {
            version: VERSION,
            picture: picture.to_owned(),
            grid: Grid::default(),
            land: Vec::new(),
            coast: None,
            jetty: None,
            terrains: Vec::new(),
            stamps: Vec::new(),
            next_tile: FIRST_FREE_TILE,
        }
    }

    pub fn items(&self) -> Vec<Item> {
        let coast = self.coast.iter().map(|_| Item::Coast);
        let terrains = (0..self.terrains.len()).map(Item::Terrain);
        let stamps = (0..self.stamps.len()).map(Item::Stamp);
        coast.chain(terrains).chain(stamps).collect()
    }

    /// The tiles of the picture that `item` is made from.
    pub fn places_of(&self, item: Item) -> Vec<Place> {
        match item {
            Item::Coast => self.coast.iter().flat_map(|it| it.block.places()).collect(),
            Item::Terrain(index) => self.terrains[index].block.places(),
            Item::Stamp(index) => self.stamps[index].places(),
        }
    }

    /// Sets `count` tiles of the atlas aside, and gives the first.
    pub(super) fn take_tiles(&mut self, count: Tile) -> Tile {
        let first = self.next_tile;
        self.next_tile = first.saturating_add(count);
        first
    }
}

/// A part of a setup that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Coast,
    Terrain(usize),
    Stamp(usize),
}

/// How the picture is cut into tiles, in its own pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Grid {
    pub tile_size: u16,
    /// Around the picture.
    #[serde(default)]
    pub margin: u8,
    /// Between two tiles.
    #[serde(default)]
    pub spacing: u8,
    /// A colour that stands for no pixel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transparent: Option<[u8; 3]>,
}

impl Grid {
    /// From one tile to the next.
    pub fn step(self) -> u32 {
        (u32::from(self.tile_size) + u32::from(self.spacing)).max(1)
    }

    /// The top left pixel of the tile at `place`.
    pub fn corner(self, place: Place) -> [u32; 2] {
        let pixels = |tiles: u16| u32::from(tiles).saturating_mul(self.step());
        place.map(|tiles| pixels(tiles).saturating_add(self.margin.into()))
    }

    /// The columns and rows of whole tiles in `picture`.
    pub fn size(self, picture: &Picture) -> [u16; 2] {
        if self.tile_size == 0 {
            return [0, 0];
        }
        [picture.width, picture.height].map(|side| {
            let room = (side + u32::from(self.spacing)).saturating_sub(self.margin.into());
            u16::try_from(room / self.step()).unwrap_or(u16::MAX)
        })
    }

    pub fn has(self, picture: &Picture, [column, row]: Place) -> bool {
        let [columns, rows] = self.size(picture);
        column < columns && row < rows
    }

    /// The tile that is nearest to a pixel, if the picture has any.
    pub fn place_at(self, picture: &Picture, pixel: [u32; 2]) -> Option<Place> {
        let size = self.size(picture);
        let along = |axis: usize| {
            let tiles = pixel[axis].saturating_sub(self.margin.into()) / self.step();
            Some(tiles.min(size[axis].checked_sub(1)?.into()) as u16)
        };
        Some([along(0)?, along(1)?])
    }

    pub(super) fn tile(self, picture: &Picture, place: Place) -> Picture {
        let [left, top] = self.corner(place);
        let side = self.tile_size.into();
        Picture::from_fn(side, side, |x, y| {
            let pixel = picture.get(left.saturating_add(x), top.saturating_add(y));
            let is_keyed = self.transparent.is_some_and(|key| key == pixel[..3]);
            if is_keyed { CLEAR } else { pixel }
        })
    }
}

/// The tiles that show one thing's edges against another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Block {
    /// By the sum of the corners that are inside: 1 north-west, 2 north-east, 4 south-west, 8 south-east.
    Corners(BTreeMap<u8, Place>),
    /// By the sum of the neighbours that are inside: 1 north, 2 north-east, and so on clockwise.
    Blob(BTreeMap<u8, Place>),
    /// The top left of two columns and three rows.
    RpgMaker(Place),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoastSetup {
    pub block: Block,
    /// The block is of water with land around it, and not the other way about.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub lake: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct TerrainSetup {
    pub name: String,
    pub block: Block,
    /// It is clear around its edges, and so can lie over other terrains.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub overlay: bool,
    /// The earlier terrain that its edges blend into, in place of the land.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub solid: bool,
    /// The first of its 16 tiles in the atlas.
    pub first_tile: Tile,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct StampSetup {
    pub name: String,
    /// Its top left tile.
    pub at: Place,
    /// Its columns and rows.
    pub size: [u8; 2],
    /// The tiles that block walking.
    #[serde(default)]
    pub solid: Vec<Place>,
    /// It lies on the ground, and does not sort by Y.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub flat: bool,
    /// The first of its tiles in the atlas.
    pub first_tile: Tile,
}

impl StampSetup {
    /// Along its rows, from the top left.
    pub fn places(&self) -> Vec<Place> {
        rectangle(self.at, self.size.map(u16::from))
    }
}

pub(super) fn rectangle([left, top]: Place, [columns, rows]: [u16; 2]) -> Vec<Place> {
    let row = |y| (0..columns).map(move |x| [left.saturating_add(x), top.saturating_add(y)]);
    (0..rows).flat_map(row).collect()
}
