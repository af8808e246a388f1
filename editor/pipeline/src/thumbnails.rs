//! Small pictures of an island and of its art, for the editor's buttons. They need no engine.

use crate::{
    Island,
    art::{ATLAS_FILE, Art},
};
use driftlands::rules::{Cell, defs::Cells};
use driftlands_project::read_definition;
use driftlands_terrain::{
    Meaning, Terrains, Tile,
    definition::Stamp,
    grid::{Area, FULL},
};
use image::{Rgba, RgbaImage, imageops};
use std::path::{Path, PathBuf};

/// The width and the height of each picture, in pixels.
pub const SIDE: u32 = 96;
const SEA: Rgba<u8> = Rgba([40, 104, 168, 255]);
const SHALLOWS: Rgba<u8> = Rgba([66, 140, 190, 255]);
/// For an island whose tiles nothing describes.
const PLAIN_GROUND: Rgba<u8> = Rgba([150, 160, 140, 255]);
/// The least width of a biome's picture, in cells.
const BIOME_CELLS: u32 = 3;

/// Each picture is RGBA, from the top row down. It is `None` if its files cannot be read.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Thumbnails {
    /// The island's shape as it was last exported, in the colours of its art.
    pub land: Option<Vec<u8>>,
    /// Its first stamp on its ground, or its shape if nothing describes its tiles.
    pub biome: Option<Vec<u8>>,
}

impl Thumbnails {
    /// Draws those of `island`.
    pub fn of(root: &Path, island: &Island) -> Self {
        let art = Tiles::read(root, island);
        let cells = read_definition::<Cells>(root, &island.cells()).ok();
        let land = cells.map(|cells| draw_land(&cells, art.as_ref()).into_raw());
        let biome = art.map(|art| draw_biome(&art).into_raw());
        Self {
            biome: biome.or_else(|| land.clone()),
            land,
        }
    }

    /// The files that they are drawn from.
    pub fn sources(root: &Path, island: &Island) -> [PathBuf; 3] {
        let folder = root.join(island.folder());
        [
            root.join(island.cells()),
            folder.join(driftlands_terrain::FILE_NAME),
            folder.join(ATLAS_FILE),
        ]
    }
}

/// An island's art, with the size of its tiles.
struct Tiles {
    terrains: Terrains,
    atlas: RgbaImage,
    tile_pixels: u32,
}

impl Tiles {
    fn read(root: &Path, island: &Island) -> Option<Self> {
        let Art { atlas, terrains } = Art::of_island(root, island).ok()??;
        let tile_pixels = atlas.width().checked_div(terrains.columns.into())?;
        (tile_pixels > 0).then_some(Self {
            terrains,
            atlas,
            tile_pixels,
        })
    }

    fn tile(&self, tile: Tile, side: u32) -> RgbaImage {
        let (columns, pixels) = (u32::from(self.terrains.columns), self.tile_pixels);
        let x = u32::from(tile) % columns * pixels;
        let y = u32::from(tile) / columns * pixels;
        let picture = imageops::crop_imm(&self.atlas, x, y, pixels, pixels).to_image();
        if picture.is_empty() {
            return RgbaImage::new(side, side);
        }
        imageops::resize(&picture, side, side, imageops::Nearest)
    }

    /// A cell of bare land, or with `is_grown` of the terrain that grows on it.
    fn ground(&self, is_grown: bool, side: u32) -> RgbaImage {
        let mut meanings = vec![Meaning::Bare];
        let mut terrains = self.terrains.terrains.iter();
        if is_grown && let Some(index) = terrains.position(|terrain| terrain.grows.is_some()) {
            meanings.push(Meaning::Terrain { index, mask: FULL });
        }
        let mut picture = RgbaImage::from_pixel(side, side, PLAIN_GROUND);
        for meaning in meanings {
            if let Some(tile) = self.terrains.tile(meaning, 0) {
                imageops::overlay(&mut picture, &self.tile(tile, side), 0, 0);
            }
        }
        picture
    }

    fn ground_colour(&self, is_grown: bool) -> Rgba<u8> {
        imageops::thumbnail(&self.ground(is_grown, 8), 1, 1)[(0, 0)]
    }
}

fn draw_land(cells: &Cells, art: Option<&Tiles>) -> RgbaImage {
    let colour = |is_grown| art.map_or(PLAIN_GROUND, |art| art.ground_colour(is_grown));
    let (beach, inland) = (colour(false), colour(true));
    let (low, high) = (cells.drawn().low(), cells.drawn().high());
    let span = (high.x - low.x).max(high.y - low.y) as f32 + 2.0;
    let from_middle = |pixel: u32| ((pixel as f32 + 0.5) / SIDE as f32 - 0.5) * span;
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let x = ((low.x + high.x + 1) as f32 / 2.0 + from_middle(x)).floor() as i32;
        let y = ((low.y + high.y + 1) as f32 / 2.0 - from_middle(y)).floor() as i32;
        let is_walkable = |(dx, dy)| cells.walkable.contains(Cell::new(x + dx, y + dy));
        let around = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        if is_walkable((0, 0)) && around.into_iter().all(is_walkable) {
            inland
        } else if is_walkable((0, 0)) {
            beach
        } else if cells.drawn().contains(Cell::new(x, y)) {
            SHALLOWS
        } else {
            SEA
        }
    })
}

fn draw_biome(art: &Tiles) -> RgbaImage {
    let first = art.terrains.stamps.first();
    let tiles = first.map_or(Vec::new(), |stamp| stamp_tiles(&art.terrains, stamp));
    let area = Area::around(tiles.iter().map(|&(cell, _)| cell));
    let span = area.map_or(0, |area| area.width().max(area.height()) as u32);
    let side = (SIDE / span.max(BIOME_CELLS)).max(1);
    let mut picture = RgbaImage::from_pixel(SIDE, SIDE, PLAIN_GROUND);
    imageops::tile(&mut picture, &art.ground(true, side));
    if let Some(area) = area {
        let side = i64::from(side);
        let left = (i64::from(SIDE) - area.width() as i64 * side) / 2;
        let top = (i64::from(SIDE) - area.height() as i64 * side) / 2;
        for (cell, tile) in tiles {
            let x = left + i64::from(cell.x - area.low.x) * side;
            let y = top + i64::from(area.high.y - cell.y) * side;
            imageops::overlay(&mut picture, &art.tile(tile, side as u32), x, y);
        }
    }
    picture
}

/// The tiles of `stamp`, from back to front.
pub fn stamp_tiles(terrains: &Terrains, stamp: &Stamp) -> Vec<(Cell, Tile)> {
    let mut tiles = Vec::new();
    for layer in &terrains.layers {
        let parts = stamp.parts.iter().filter(|part| part.layer == *layer);
        tiles.extend(parts.flat_map(|part| part.tiles()));
    }
    tiles
}
