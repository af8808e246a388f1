//! Lays the pieces of a baked map out as the land's atlas and tile map layers. Y is up here.

use super::{
    bake::{BakedLayer, BakedMap, is_canopy},
    geometry::flip_y,
    pieces::{BLANK, PieceId, Pieces, PlacedPiece},
    plan::Plan,
};
use crate::scaffold::LayerPlan;
use driftlands::{
    rules::Mask,
    tooling::{GROUND, TILE_PIXELS},
};
use fyrox::core::uuid::Uuid;
use image::{Rgba, RgbaImage, imageops};
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt::Display,
};

/// Tiles along a side of the largest atlas.
const MAX_ATLAS_SIDE: usize = 64;
const MAX_ATLAS_TILES: usize = MAX_ATLAS_SIDE * MAX_ATLAS_SIDE;
/// The depth that the layers share. Actors are drawn at −0.5, in front of them all.
const LAYERS_DEPTH: f32 = 0.4;
/// How much nearer the camera a canopy is, which puts it in front of the actors.
const CANOPY_LIFT: f32 = 0.6;

/// All that an imported land draws.
pub struct Art {
    pub atlas: RgbaImage,
    /// The indices of the atlas's tiles that get a collider.
    pub solid: Vec<u16>,
    /// From back to front.
    pub layers: Vec<LayerPlan>,
}

/// A layer of the land, before its pieces have places in the atlas.
struct LandLayer {
    name: String,
    pieces: Vec<PlacedPiece>,
}

/// Why a map is refused that needs `count` tiles.
pub fn too_many_tiles(count: impl Display) -> String {
    format!(
        "it needs {count} different tiles, past the limit of {MAX_ATLAS_TILES} in one atlas. Use fewer, or put objects on the grid"
    )
}

/// Makes the atlas and the drawn layers. `tile_set` is the id that the land's tile set will have.
pub fn build(mut baked: BakedMap, plan: &Plan, tile_set: Uuid) -> Result<Art, String> {
    let planks = baked.pieces.add(pier_planks(baked.pieces.side))?;
    let layers = land_layers(&baked, plan, planks);

    let mut used = BTreeSet::new();
    for placed in layers.iter().flat_map(|layer| &layer.pieces) {
        used.insert(placed.piece);
        // A wall stays one when it is painted elsewhere, unless the same picture is also walked on.
        if plan.ground.contains(placed.cell) {
            baked.solid.remove(&placed.piece);
        }
    }
    if used.len() > MAX_ATLAS_TILES {
        return Err(too_many_tiles(used.len()));
    }
    let columns = atlas_columns(used.len());
    let atlas = draw_atlas(&baked.pieces, &used, columns);
    let mut atlas_indices = HashMap::new();
    let mut solid = Vec::new();
    for (index, piece) in (0_u16..).zip(used) {
        atlas_indices.insert(piece, index);
        if baked.solid.contains(&piece) {
            solid.push(index);
        }
    }

    let depth_step = (LAYERS_DEPTH / layers.len() as f32).min(0.01);
    let mut layer_plans = Vec::new();
    for (index, layer) in layers.into_iter().enumerate() {
        let mut z = -depth_step * index as f32;
        if is_canopy(&layer.name) {
            z -= CANOPY_LIFT;
        }
        let mut tiles = Vec::new();
        for placed in layer.pieces {
            tiles.push((placed.cell, atlas_indices[&placed.piece]));
        }
        layer_plans.push(LayerPlan {
            name: layer.name,
            z,
            tiles,
            columns: columns as u32,
            tile_set,
        });
    }
    Ok(Art {
        atlas,
        solid,
        layers: layer_plans,
    })
}

/// The land's layers from back to front, each with a name of its own and at least one piece.
fn land_layers(baked: &BakedMap, plan: &Plan, planks: PieceId) -> Vec<LandLayer> {
    let mut taken_names = HashSet::from([GROUND.to_owned()]);
    let mut layers = Vec::new();
    for (index, layer) in baked.layers.iter().enumerate() {
        let mut name = layer.name.as_str();
        let mut pieces = pieces_by_row(layer);
        if index == plan.base_layer {
            // Walkable means having a `Ground` tile, so this layer is split in two. It looks the same.
            layers.push(ground_layer(layer, &plan.ground));
            pieces.retain(|placed| !plan.ground.contains(placed.cell));
            name = "Scenery";
        }
        layers.push(LandLayer {
            name: unique_name(name, &mut taken_names),
            pieces,
        });
    }
    let mut pier = Vec::new();
    for &cell in &plan.pier {
        pier.push(PlacedPiece {
            cell,
            piece: planks,
        });
    }
    layers.push(LandLayer {
        name: unique_name("Pier", &mut taken_names),
        pieces: pier,
    });
    layers.retain(|layer| !layer.pieces.is_empty());
    layers
}

/// The pieces of `layer` in the land's grid, in an order that is the same at each import.
fn pieces_by_row(layer: &BakedLayer) -> Vec<PlacedPiece> {
    let mut pieces = Vec::new();
    for (&cell, &piece) in &layer.pieces {
        pieces.push(PlacedPiece {
            cell: flip_y(cell),
            piece,
        });
    }
    pieces.sort_by_key(|placed| (placed.cell.y, placed.cell.x));
    pieces
}

/// A piece for each walkable cell: that of `base`, or a blank where only another layer draws.
fn ground_layer(base: &BakedLayer, ground: &Mask) -> LandLayer {
    let mut pieces = Vec::new();
    for cell in ground.cells() {
        let piece = base.pieces.get(&flip_y(cell)).copied().unwrap_or(BLANK);
        pieces.push(PlacedPiece { cell, piece });
    }
    LandLayer {
        name: GROUND.to_owned(),
        pieces,
    }
}

/// The first of `name`, `name 2`, `name 3` and so on that is not yet `taken`.
fn unique_name(name: &str, taken: &mut HashSet<String>) -> String {
    let mut unique = name.to_owned();
    let mut number = 1;
    while taken.contains(&unique) {
        number += 1;
        unique = format!("{name} {number}");
    }
    taken.insert(unique.clone());
    unique
}

/// A power of two that makes the atlas roughly square.
fn atlas_columns(tile_count: usize) -> usize {
    let columns = tile_count
        .isqrt()
        .next_power_of_two()
        .clamp(8, MAX_ATLAS_SIDE);
    if tile_count.div_ceil(columns) > MAX_ATLAS_SIDE {
        MAX_ATLAS_SIDE
    } else {
        columns
    }
}

fn draw_atlas(pieces: &Pieces, used: &BTreeSet<PieceId>, columns: usize) -> RgbaImage {
    let rows = used.len().div_ceil(columns);
    let mut atlas = RgbaImage::new(columns as u32 * pieces.side, rows as u32 * pieces.side);
    for (index, &piece) in used.iter().enumerate() {
        let left = (index % columns) as i64 * i64::from(pieces.side);
        let top = (index / columns) as i64 * i64::from(pieces.side);
        imageops::replace(&mut atlas, pieces.picture(piece), left, top);
    }
    atlas
}

/// The tile of a pier that the import adds: four planks with staggered joints.
fn pier_planks(side: u32) -> RgbaImage {
    const GAP: Rgba<u8> = Rgba([112, 72, 42, 255]);
    const NAIL: Rgba<u8> = Rgba([84, 60, 48, 255]);
    const HIGHLIGHT: Rgba<u8> = Rgba([206, 156, 100, 255]);
    const LIGHT_WOOD: Rgba<u8> = Rgba([186, 134, 82, 255]);
    const DARK_WOOD: Rgba<u8> = Rgba([180, 128, 82, 255]);
    RgbaImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|pixel| pixel * TILE_PIXELS / side);
        let plank = x / 8;
        let across = x % 8;
        let along = (y + 11 * plank) % 32;
        match (across, along) {
            (0, _) | (_, 0) => GAP,
            (3 | 5, 2 | 30) => NAIL,
            (1, _) => HIGHLIGHT,
            _ if plank % 2 == 0 => LIGHT_WOOD,
            _ => DARK_WOOD,
        }
    })
}
